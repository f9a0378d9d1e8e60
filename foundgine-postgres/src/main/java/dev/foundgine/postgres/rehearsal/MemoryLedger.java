package dev.foundgine.postgres.rehearsal;

import dev.foundgine.execution.Contention;
import dev.foundgine.ledger.Approval;
import dev.foundgine.ledger.Ledger;
import dev.foundgine.ledger.Receipt;
import dev.foundgine.model.Caller;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A ledger that starts empty, so that a rehearsal neither needs nor sees the real one. */
final class MemoryLedger implements Ledger {
  private record Key(@Nullable String tenant, String actor, String idempotencyKey) {}

  private final Map<Key, Receipt> receipts = new HashMap<>();
  private final Map<UUID, Approval> approvals = new LinkedHashMap<>();

  MemoryLedger copy() {
    var copy = new MemoryLedger();
    copy.receipts.putAll(receipts);
    copy.approvals.putAll(approvals);
    return copy;
  }

  @Override
  public Optional<Receipt> receipt(Caller caller, String idempotencyKey) {
    return Optional.ofNullable(receipts.get(new Key(caller.tenant(), caller.id(), idempotencyKey)));
  }

  void record(Receipt receipt) {
    var key = new Key(receipt.tenant(), receipt.actor(), receipt.idempotencyKey());
    if (receipts.putIfAbsent(key, receipt) != null) {
      throw new Contention(false);
    }
  }

  @Override
  public Optional<Approval> approvalFor(Caller caller, String subject, Instant now) {
    return open(caller, now)
        .filter(each -> each.actor().equals(caller.id()) && each.subject().equals(subject))
        .findFirst();
  }

  @Override
  public Optional<Approval> approval(UUID id) {
    return Optional.ofNullable(approvals.get(id));
  }

  @Override
  public List<Approval> openApprovals(Caller caller, Instant now, int most) {
    return open(caller, now)
        .filter(
            each -> each.actor().equals(caller.id()) || each.approvers().contains(caller.role()))
        .limit(most)
        .toList();
  }

  @Override
  public int pendingApprovals(Caller caller, Instant now) {
    return (int)
        open(caller, now)
            .filter(
                each -> each.actor().equals(caller.id()) && each.state() == Approval.State.PENDING)
            .count();
  }

  @Override
  public void add(Approval approval) {
    approvals.put(approval.id(), approval);
  }

  @Override
  public void update(Approval approval) {
    add(approval);
  }

  private Stream<Approval> open(Caller caller, Instant now) {
    return approvals.values().stream()
        .filter(each -> Objects.equals(each.tenant(), caller.tenant()))
        .filter(each -> each.state() != Approval.State.USED && each.expiresAt().isAfter(now));
  }
}
