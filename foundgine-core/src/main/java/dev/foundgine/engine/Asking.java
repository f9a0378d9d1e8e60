package dev.foundgine.engine;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Failures;
import dev.foundgine.answer.Refusal;
import dev.foundgine.capability.Capabilities;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.Cancellation;
import dev.foundgine.grounding.Lookups;
import dev.foundgine.intent.Envelope;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Limit;
import dev.foundgine.observation.Recorder;
import dev.foundgine.observation.Stage;
import dev.foundgine.syntax.Names;
import dev.foundgine.trace.Trace;
import dev.foundgine.write.Approvals;
import dev.foundgine.write.Unit;
import dev.foundgine.write.WriteRequest;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One admitted request: takes off its envelope, and sends it down the stages that it needs. */
final class Asking {
  private final Deployment deployment;
  private final Pipeline.Settings settings;
  private final Caller caller;
  private final Channel channel;
  private final Cancellation cancellation;
  private final Recorder recorder;
  private final Deployment.Seat seat;

  Asking(
      Deployment deployment,
      Pipeline.Settings settings,
      Caller caller,
      Channel channel,
      Cancellation cancellation,
      Recorder recorder) {
    this.deployment = deployment;
    this.settings = settings;
    this.caller = caller;
    this.channel = channel;
    this.cancellation = cancellation;
    this.recorder = recorder;
    this.seat = deployment.seatOf(caller);
  }

  CompletionStage<Answer> execute(
      Map<String, ? extends @Nullable Object> intent, boolean reads, boolean writes) {
    recorder.intent(intent);
    var envelope = Envelope.open(intent, Set.of());
    var call = call(envelope, seat.role().requires());
    if (reads && !envelope.isWrite()) {
      return read(call, envelope);
    }
    if (!seat.mayWrite()
        && !(envelope.isWrite()
            && envelope.idempotencyKey() != null
            && writes
            && deployment.model().grantsWrites())) {
      // With a key it goes on, since it may be the replay of a write from when the role could.
      throw unlessMalformed(envelope);
    }
    if (!writes || !envelope.isWrite()) {
      throw Refusal.invalid(
          "wrong_operation",
          "operation",
          writes ? "Only writes are taken here." : "Only reads are taken here.",
          writes
              ? "Give an 'operation': create, update, delete, upsert or batch."
              : "Send a write to foundgine_mutate.");
    }
    return write(
        call,
        envelope,
        new Capabilities.Writing(
            envelope.body(), seat.role(), unit -> unit.write(seat.role(), envelope.body())));
  }

  /** The refusal of a write by a role that has none, or of an operation that does not exist. */
  private Refusal unlessMalformed(Envelope envelope) {
    if (envelope.isWrite()) {
      Unit.check(deployment.model(), deployment.reads().view(seat.role()), envelope.body());
    }
    return Refusal.denied(
        "write_denied", "", "This role may not write.", "The capabilities list what it may do.");
  }

  CompletionStage<Answer> invoke(String name, Map<String, ? extends @Nullable Object> arguments) {
    recorder.capability(name);
    var offer = deployment.capabilities().find(seat.role(), name);
    var envelope =
        Envelope.open(
            arguments,
            offer.arguments().stream()
                .map(argument -> Names.normalize(argument.name()))
                .collect(Collectors.toSet()));
    var required = new TreeSet<>(seat.role().requires());
    required.addAll(offer.requires());
    var call = call(envelope, required);
    return switch (deployment.capabilities().invocation(call, offer, envelope.body())) {
      case Capabilities.Reading(var intent) -> read(call, envelope.withBody(intent));
      case Capabilities.Writing writing -> write(call, envelope, writing);
    };
  }

  CompletionStage<Answer> ground(Map<String, ? extends @Nullable Object> request) {
    var envelope = Envelope.open(request, Set.of());
    var call = call(envelope, seat.role().requires());
    if (envelope.body().size() != 1
        || !(envelope.body().get("text") instanceof String text)
        || text.isBlank()) {
      throw Refusal.invalid(
          "wrong_shape",
          "text",
          "Grounding takes one 'text', and nothing else.",
          "For example: {\"text\": \"orders from last month\"}.");
    }
    var reads = deployment.reads();
    var lookups =
        new Lookups() {
          @Override
          public CompletionStage<Answer> read(Map<String, Object> intent) {
            // A cap on the answer's rows must not hide a second meaning from the search.
            return CompletableFuture.completedFuture(intent)
                .thenCompose(
                    lookup -> reads.answer(call.unpaged(), lookup, Integer.MAX_VALUE, null))
                .exceptionally(Failures::answer);
          }

          @Override
          public Optional<Answer> refusal(Map<String, Object> intent) {
            try {
              reads.prepare(call, reads.split(intent).shape(), false);
              return Optional.empty();
            } catch (Refusal refusal) {
              return Optional.of(refusal.answer());
            }
          }

          @Override
          public boolean isCancelled() {
            return cancellation.isCancelled();
          }
        };
    recorder.stage(Stage.GROUND);
    reads.gate().confirm(reads.model(), call);
    return seat.grounder()
        .ground(text, LocalDate.ofInstant(call.now(), reads.model().timeZone()), lookups);
  }

  CompletionStage<Answer> approvals() {
    recorder.stage(Stage.TRANSACTION);
    return new Approvals(deployment.reads(), deployment.writes())
        .list(call(Envelope.open(Map.of(), Set.of()), Set.of()));
  }

  CompletionStage<Answer> decide(String approval, Map<String, ? extends @Nullable Object> request) {
    var envelope = Envelope.open(request, Set.of());
    if (envelope.dryRun()) {
      throw Refusal.invalid("unknown_key", "dryRun", "A decision has no dry run.", null);
    }
    recorder.stage(Stage.TRANSACTION);
    return new Approvals(deployment.reads(), deployment.writes())
        .decide(call(envelope, Set.of()), approval, envelope.body());
  }

  private CompletionStage<Answer> read(Call call, Envelope envelope) {
    boolean traced =
        envelope.explain() && (settings.explainToEveryRole() || seat.role().mayExplain());
    var tracing =
        traced
            ? new Trace.Opening(
                channel.name().toLowerCase(Locale.ROOT), seat.discovery().capabilities())
            : null;
    var answer =
        deployment
            .reads()
            .answer(call, envelope.body(), deployment.mostCharacters(channel), tracing, recorder);
    return envelope.explain() && !traced
        ? answer.thenApply(plain -> plain.with("note", "This role may not use 'explain'."))
        : answer;
  }

  private CompletionStage<Answer> write(
      Call call, Envelope envelope, Capabilities.Writing writing) {
    recorder.stage(Stage.TRANSACTION);
    return deployment
        .writes()
        .run(
            call,
            new WriteRequest(
                writing.request(),
                envelope.idempotencyKey(),
                envelope.dryRun(),
                writing.role(),
                writing.work(),
                deployment.mostCharacters(channel)));
  }

  private Call call(Envelope envelope, Set<String> requiredClaims) {
    var actor = envelope.actor();
    if (actor != null && !actor.equals(caller.id())) {
      throw Envelope.identityInRequest("actor");
    }
    long deadline =
        System.nanoTime()
            + TimeUnit.MILLISECONDS.toNanos(deployment.model().limits().get(Limit.TIMEOUT));
    return new Call(
        caller,
        seat.role(),
        deployment.claims().read(envelope.claims(), requiredClaims),
        settings.clock().instant(),
        deadline,
        cancellation,
        null);
  }
}
