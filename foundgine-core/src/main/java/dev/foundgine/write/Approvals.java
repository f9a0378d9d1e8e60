package dev.foundgine.write;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Problem;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.Transaction;
import dev.foundgine.ledger.Approval;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.model.WriteGrant;
import dev.foundgine.read.Reads;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes that wait for another actor: asking for a decision, listing those, and deciding. */
public record Approvals(Reads reads, Writes writes) {
  private static final int MOST_PENDING = 100;

  /** Kept beside the preview where the sender may see less, as that of a command may. */
  private static final String SENDERS_PREVIEW = "sendersPreview";

  /** Those that the caller asked for, and those that are its role's to decide. */
  public CompletionStage<Answer> list(Call call) {
    if (!reads.model().hasApprovals()) {
      return CompletableFuture.completedFuture(
          Answer.of(Status.OK, Map.of("approvals", List.of())));
    }
    return writes.transact(
        call,
        0,
        () -> {
          try (var transaction = begin(reads, call)) {
            reads.gate().confirm(reads.model(), call);
            int most = reads.model().limits().get(Limit.DEFAULT_ROWS);
            var open = transaction.ledger().openApprovals(call.caller(), call.now(), most + 1);
            var shown = new ArrayList<Object>();
            long room = reads.model().limits().get(Limit.ANSWER_BYTES);
            for (var approval : open.subList(0, Math.min(most, open.size()))) {
              room -= approval.details().length();
              if (room >= 0 || shown.isEmpty()) {
                shown.add(shownTo(call, approval));
              }
            }
            return Answer.of(
                Status.OK,
                Json.object("approvals", shown, "more", shown.size() < open.size() ? true : null));
          }
        });
  }

  public CompletionStage<Answer> decide(
      Call call, String id, Map<String, ? extends @Nullable Object> body) {
    var state =
        switch (new Clauses(body, List.of("decision"))
            .required("decision", "\"approve\"")
            .toString()
            .toLowerCase(Locale.ROOT)) {
          case "approve" -> Approval.State.APPROVED;
          case "reject" -> Approval.State.REJECTED;
          default ->
              throw Refusal.invalid(
                  "bad_value", "decision", "A decision is \"approve\" or \"reject\".", null);
        };
    if (call.claims().readOnly()) {
      throw Refusal.denied(
          "read_only",
          "claims.scope",
          "The request claims to be read-only, but a decision is not.",
          null);
    }
    if (!reads.model().hasApprovals()
        || !id.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
      throw missing();
    }
    return writes.transact(
        call,
        id.hashCode(),
        () -> {
          try (var transaction = begin(reads, call)) {
            var approval =
                transaction
                    .ledger()
                    .approval(UUID.fromString(id))
                    .filter(found -> Objects.equals(found.tenant(), call.caller().tenant()))
                    .orElseThrow(Approvals::missing);
            var decided = decided(call, approval, state);
            transaction.ledger().update(decided);
            reads.gate().confirm(reads.model(), call);
            transaction.commit();
            return Answer.of(Status.OK, Map.of("approval", summary(decided)));
          }
        });
  }

  private static Approval decided(Call call, Approval approval, Approval.State state) {
    var decider = call.caller().id();
    if (approval.actor().equals(decider)) {
      throw Refusal.denied(
          "own_request",
          "",
          "Nobody can decide their own request.",
          "Another actor has to, in one of the roles: " + Names.list(approval.approvers()) + ".");
    }
    if (!approval.approvers().contains(call.role().name())) {
      throw Refusal.denied("not_an_approver", "", "This role may not decide that request.", null);
    }
    if (!call.now().isBefore(approval.expiresAt())) {
      throw Refusal.conflict(
          "approval_expired", "", "That request has expired.", "Its sender has to send it again.");
    }
    // An approval can be withdrawn until it is used, and the same decision can be sent again.
    boolean withdrawn =
        approval.state() == Approval.State.APPROVED
            && state == Approval.State.REJECTED
            && decider.equals(approval.decidedBy());
    if (approval.state() != Approval.State.PENDING
        && !withdrawn
        && !(approval.state() == state && decider.equals(approval.decidedBy()))) {
      throw Refusal.conflict(
          "already_decided", "", "That request is already " + approval.state() + ".", null);
    }
    return approval.moved(state, decider);
  }

  /**
   * The approval that {@code journal} needs: one decision, by a role that each of its rules names.
   */
  static Approval request(Call call, Model model, String subject, Journal journal) {
    var approvers =
        model.roles().all().stream()
            .map(Role::name)
            .filter(
                role ->
                    journal.approvals().stream()
                        .allMatch(
                            rule ->
                                rule.by().stream()
                                    .map(Names::normalize)
                                    .anyMatch(Names.normalize(role)::equals)))
            .toList();
    if (approvers.isEmpty()) {
      throw Refusal.denied(
          "no_approver",
          "",
          "The parts of this write need the approval of different roles.",
          "Send them as separate requests.");
    }
    var life =
        Collections.min(journal.approvals().stream().map(WriteGrant.Approval::expires).toList());
    var details =
        Json.text(
            Json.object(
                "claims",
                call.claims().forTheRecord(),
                "preview",
                journal.preview(),
                SENDERS_PREVIEW,
                journal.sendersPreview().equals(journal.preview())
                    ? null
                    : journal.sendersPreview()));
    var caller = call.caller();
    var now = call.now().truncatedTo(ChronoUnit.MILLIS);
    return new Approval(
        UUID.randomUUID(),
        caller.tenant(),
        caller.id(),
        caller.role(),
        subject,
        approvers,
        details,
        Approval.State.PENDING,
        null,
        now,
        now.plus(life));
  }

  /** Stores a new approval, in a transaction of its own, since the write's has been rolled back. */
  static Answer file(Reads reads, Call call, Approval approval) {
    try (var transaction = begin(reads, call)) {
      if (transaction.ledger().pendingApprovals(call.caller(), call.now()) >= MOST_PENDING) {
        throw Refusal.limit(
            "pendingApprovals",
            "",
            "This actor already has " + MOST_PENDING + " requests that wait for approval.",
            "Wait until some are decided, or expire.");
      }
      transaction.ledger().add(approval);
      reads.gate().confirm(reads.model(), call);
      transaction.commit();
      return awaiting(approval);
    }
  }

  /** The answer to a write whose approval is pending or rejected. */
  static Answer awaiting(Approval approval) {
    if (approval.state() == Approval.State.REJECTED) {
      throw Refusal.denied(
          "approval_rejected",
          "",
          "This write was rejected by " + Names.quote(String.valueOf(approval.decidedBy())) + ".",
          null);
    }
    return Answer.of(
        Status.APPROVAL_REQUIRED,
        Json.object(
            "message",
                "Nothing has been written. Once another actor has approved it, send the same request again, with the same idempotencyKey.",
            "approval", summary(approval),
            "preview", details(approval, true).get("preview")));
  }

  private static Map<String, Object> summary(Approval approval) {
    return Json.object(
        "id",
        approval.id(),
        "status",
        approval.state(),
        "actor",
        approval.actor(),
        "role",
        approval.role(),
        "by",
        approval.approvers(),
        "decidedBy",
        approval.decidedBy(),
        "requestedAt",
        approval.requestedAt(),
        "expiresAt",
        approval.expiresAt());
  }

  /** The preview was made for the sender's eyes; whoever looks now sees only its own fields. */
  private Map<String, Object> shownTo(Call call, Approval approval) {
    var shown = summary(approval);
    boolean own = approval.actor().equals(call.caller().id());
    shown.put("mayDecide", !own && approval.state() == Approval.State.PENDING);
    var details = details(approval, own);
    for (var each : Json.asArray(details.get("preview"))) {
      var change = Json.asObject(each);
      var entity = reads.model().entities().declared(String.valueOf(change.get("resource")));
      var hidden = new TreeSet<String>();
      Stream.of(change.get("before"), change.get("after"))
          .filter(Objects::nonNull)
          .map(Json::asObject)
          .forEach(
              row -> {
                row.keySet().stream()
                    .filter(
                        name -> entity.filter(known -> shows(call.role(), known, name)).isEmpty())
                    .forEach(hidden::add);
                row.keySet().removeAll(hidden);
              });
      if (!hidden.isEmpty()) {
        change.put("hiddenFields", hidden);
      }
    }
    details.forEach((name, value) -> shown.put(name, Objects.requireNonNull(value)));
    return shown;
  }

  private static boolean shows(Role role, Entity entity, String name) {
    return entity
        .members()
        .declared(name)
        .filter(
            member ->
                member instanceof Member.Stored field
                    && role.mayRead(entity, field)
                    && role.condition(entity, field).isEmpty())
        .isPresent();
  }

  private static Map<String, @Nullable Object> details(Approval approval, boolean forSender) {
    var details = Json.asObject(Json.parse(approval.details()));
    var senders = details.remove(SENDERS_PREVIEW);
    if (forSender && senders != null) {
      details.put("preview", senders);
    }
    return details;
  }

  private static Transaction begin(Reads reads, Call call) {
    var transaction = reads.provider().begin(call);
    transaction.relyOnConstraints();
    return transaction;
  }

  private static Refusal missing() {
    return new Refusal(
        Status.NOT_FOUND,
        new Problem("unknown_approval", "id", "There is no such approval.", null));
  }
}
