package dev.foundgine.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.authorization.AuthorizationBinding;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.Transaction;
import dev.foundgine.ledger.Approval;
import dev.foundgine.ledger.Receipt;
import dev.foundgine.read.Evidence;
import dev.foundgine.read.Reads;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One request to write, which can be tried again: each try is one transaction. */
final class Attempt {
  /** How long a replay still gets the first answer, and not just its receipt. */
  private static final Duration ANSWER_LIFE = Duration.ofDays(30);

  /** How a transaction ended. */
  private sealed interface Ending {
    record Answered(Answer answer) implements Ending {}

    record WantsPreview() implements Ending {}

    record AwaitsApproval(Approval approval) implements Ending {}

    record WantsApproval(Approval approval) implements Ending {}
  }

  private final Reads reads;
  private final ChangePlans plans;
  private final Call call;
  private final WriteRequest request;
  private final String key;
  private final String canonical;
  private final String digest;
  private final String authority;

  /** A preview costs reads, so none is made until the write turns out to need one. */
  private boolean previewing;

  /**
   * Nearly every key is new, so a first try skips the look-up unless this server has seen the key.
   * If it was used after all, the receipt's unique key rolls the try back.
   */
  private boolean maybeUsed;

  Attempt(Reads reads, ChangePlans plans, RecentKeys recent, Call call, WriteRequest request) {
    this.reads = reads;
    this.plans = plans;
    this.call = call;
    this.request = request;
    this.key = request.key(reads.model().limits());
    this.maybeUsed = recent.see(call.caller(), key);
    this.previewing = request.dryRun();
    this.canonical = request.canonical();
    this.digest = Digests.sha256(canonical);
    this.authority =
        AuthorizationBinding.digest(reads.model().version(), call.caller(), call.claims());
  }

  Answer run() {
    var replay = maybeUsed ? replayed() : Optional.<Answer>empty();
    maybeUsed = true;
    return replay.orElseGet(this::fresh);
  }

  /** A copy of the request may commit meanwhile, and its effect must not be taken for a refusal. */
  private Answer fresh() {
    try {
      return switch (transact()) {
        case Ending.Answered(var answer) -> answer;
        case Ending.WantsPreview() -> {
          previewing = true;
          yield fresh();
        }
        case Ending.AwaitsApproval(var approval) ->
            replayed().orElseGet(() -> fitted(Approvals.awaiting(approval)));
        case Ending.WantsApproval(var approval) ->
            replayed().orElseGet(() -> fitted(Approvals.file(reads, call, approval)));
      };
    } catch (SuspectReferences suspect) {
      return replayed().orElseThrow(() -> suspect.refusal(reads));
    } catch (Refusal refusal) {
      if (refusal.status() == Status.UNAVAILABLE) {
        throw refusal;
      }
      return replayed().orElseThrow(() -> refusal);
    }
  }

  private Optional<Answer> replayed() {
    reads.gate().confirm(reads.model(), call);
    if (request.dryRun()) {
      return Optional.empty();
    }
    try (var transaction = reads.provider().begin(call)) {
      return transaction.ledger().receipt(call.caller(), key).map(this::replay);
    }
  }

  private Ending transact() {
    reads.gate().confirm(reads.model(), call);
    try (var transaction = reads.provider().begin(call);
        var returned = new ReturnedRows(reads.model().limits(), call.caller())) {
      var unit = new Unit(reads, plans, call.in(transaction), returned, previewing);
      var answer = confirmed(transaction, unit);
      var journal = unit.journal();
      if (!request.dryRun() && journal.approvals().isEmpty()) {
        return new Ending.Answered(commit(transaction, journal, answer, null));
      }
      if (!previewing) {
        return new Ending.WantsPreview();
      }
      transaction.checkDeferredConstraints();
      return request.dryRun()
          ? new Ending.Answered(
              fitted(
                  answer
                      .with("dryRun", true)
                      .with("affected", journal.affected())
                      .with("approvalRequired", !journal.approvals().isEmpty())
                      .with("preview", journal.sendersPreview())))
          : commitIfApproved(transaction, journal, answer);
    }
  }

  private Ending commitIfApproved(Transaction transaction, Journal journal, Answer answer) {
    var subject = Digests.sha256(String.join("\n", key, digest, authority, journal.meaning()));
    var approval =
        transaction.ledger().approvalFor(call.caller(), subject, call.now()).orElse(null);
    if (approval == null) {
      return new Ending.WantsApproval(Approvals.request(call, reads.model(), subject, journal));
    }
    if (approval.state() != Approval.State.APPROVED) {
      return new Ending.AwaitsApproval(approval);
    }
    transaction.ledger().update(approval.moved(Approval.State.USED, approval.decidedBy()));
    return new Ending.Answered(commit(transaction, journal, answer, approval.decidedBy()));
  }

  /** A refusal rests on what was read as much as an answer does. */
  private Answer confirmed(Transaction transaction, Unit unit) {
    Answer answer;
    try {
      answer = work(unit);
    } catch (Refusal | SuspectReferences refused) {
      transaction.confirmReads();
      throw refused;
    }
    transaction.confirmReads();
    return answer;
  }

  private Answer work(Unit unit) {
    Object data;
    try {
      data = request.work().apply(unit);
    } catch (RuntimeException e) {
      unit.requireWhole(); // What went wrong first, whatever a command made of it.
      throw e;
    }
    unit.finish();
    var plan = unit.journal().planFingerprint();
    var evidence =
        Evidence.of(
            reads.provider().name(),
            unit.finder().deniedFields(),
            plan,
            binding(plan),
            unit.finder().picks());
    evidence.put("rowCount", unit.journal().affected());
    return Answer.of(Status.OK, Json.object("data", data, "evidence", evidence));
  }

  private Answer commit(
      Transaction transaction, Journal journal, Answer answer, @Nullable String approvedBy) {
    var caller = call.caller();
    var plan = journal.planFingerprint();
    var receipt =
        new Receipt(
            UUID.randomUUID(),
            call.now(),
            caller.tenant(),
            caller.id(),
            caller.role(),
            key,
            canonical,
            digest,
            Json.text(call.claims().forTheRecord()),
            authority,
            plan,
            binding(plan),
            journal.affected(),
            Json.text(journal.rows()),
            approvedBy,
            answer.text());
    reads.gate().confirm(reads.model(), call);
    transaction.commit(receipt);
    return withReceipt(answer, receipt, false);
  }

  private Answer replay(Receipt receipt) {
    if (!receipt.requestDigest().equals(digest)) {
      throw Refusal.conflict(
          "idempotency_key_reused",
          "idempotencyKey",
          "This key was used for another request, which was written.",
          "Use a new key for a new write.");
    }
    boolean stillShown =
        receipt.authority().equals(authority)
            && call.now().isBefore(receipt.at().plus(ANSWER_LIFE));
    return withReceipt(
        stillShown
            ? new Answer(Status.OK, receipt.answer().getBytes(UTF_8))
            : Answer.of(Status.OK, Map.of()),
        receipt,
        true);
  }

  private Answer withReceipt(Answer answer, Receipt receipt, boolean replayed) {
    return fitted(answer)
        .with(
            "receipt",
            Json.object(
                "id",
                receipt.id(),
                "idempotencyKey",
                receipt.idempotencyKey(),
                "replayed",
                replayed,
                "affected",
                receipt.affected(),
                "planFingerprint",
                receipt.planFingerprint(),
                "approvedBy",
                receipt.approvedBy()));
  }

  /** A write has no next page, so what is too long for its door is left out, and said to be. */
  private Answer fitted(Answer answer) {
    if (answer.json().length <= request.mostCharacters()) {
      return answer;
    }
    var members = answer.toMap();
    members.keySet().removeAll(List.of("status", "data", "preview"));
    members.put(
        "note",
        "The rows are left out: they are longer than the limit 'mcpCharacters' allows. Select fewer fields, or write fewer rows at once.");
    return Answer.of(answer.status(), members);
  }

  private String binding(String plan) {
    return "auth:" + AuthorizationBinding.digest(plan, call.caller(), call.claims());
  }
}
