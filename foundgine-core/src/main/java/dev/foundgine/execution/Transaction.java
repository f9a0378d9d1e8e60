package dev.foundgine.execution;

import dev.foundgine.ledger.Ledger;
import dev.foundgine.ledger.Receipt;

/**
 * One database transaction, which commits only if it and the others could have run one after
 * another. It begins with its first statement. Its methods block, and fail with a {@code Refusal}
 * or a {@link Contention}.
 */
public interface Transaction extends AutoCloseable {

  Ledger ledger();

  /**
   * Says, before the first statement, that nothing it reads needs more guarding than the database's
   * row locks and constraints give.
   */
  void relyOnConstraints();

  /** Fails with a {@link Contention} if a change of the schema has hidden rows from its reads. */
  default void confirmReads() {}

  /** Tests now whatever the database would otherwise test only at the commit. */
  void checkDeferredConstraints();

  /** Fails with the code {@code outcome_unknown} if it cannot tell whether it committed. */
  void commit();

  /** Stores a write's receipt and commits. A receipt for the same key is a {@link Contention}. */
  void commit(Receipt receipt);

  /** Rolls back, unless it has committed. */
  @Override
  void close();
}
