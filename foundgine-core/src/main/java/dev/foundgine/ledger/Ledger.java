package dev.foundgine.ledger;

import dev.foundgine.model.Caller;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Receipts and approvals, within one transaction. Where another transaction has got there first, a
 * method fails with a {@code Contention}.
 */
public interface Ledger {

  /**
   * The committed write that used up {@code idempotencyKey}, as of now: it is read outside the
   * transaction, and before that begins.
   */
  Optional<Receipt> receipt(Caller caller, String idempotencyKey);

  /** The caller's approval for {@code subject}, unless it has been used or has expired. */
  Optional<Approval> approvalFor(Caller caller, String subject, Instant now);

  Optional<Approval> approval(UUID id);

  /**
   * The unused, unexpired approvals that are the caller's own or its role's to decide, oldest
   * first.
   */
  List<Approval> openApprovals(Caller caller, Instant now, int most);

  /** How many of the caller's own approvals are waiting for a decision. */
  int pendingApprovals(Caller caller, Instant now);

  void add(Approval approval);

  /** Stores an approval's new state. */
  void update(Approval approval);
}
