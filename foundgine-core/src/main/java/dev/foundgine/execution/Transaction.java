package dev.foundgine.execution;

import dev.foundgine.ledger.Ledger;

/**
 * One database transaction, in which everything that is read comes from one snapshot. Its methods
 * block, and fail with a {@code Refusal} or a {@link Contention}.
 */
public interface Transaction extends AutoCloseable {

  Ledger ledger();

  /** Tests now whatever the database would otherwise test only at the commit. */
  void checkDeferredConstraints();

  /** Fails with the code {@code outcome_unknown} if it cannot tell whether it committed. */
  void commit();

  /** Rolls back, unless it has committed. */
  @Override
  void close();
}
