package dev.foundgine.cli.policy;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Location;
import dev.foundgine.modelfile.Cases;
import dev.foundgine.postgres.connection.DatabaseException;
import dev.foundgine.postgres.rehearsal.Rehearsal;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Runs one case, and undoes it. */
public final class CaseRunner {

  /** Why a case failed: what differs at its first step that went wrong. */
  public record Failure(Location at, List<String> differences, @Nullable Answer answer) {}

  private record Sent(Caller caller, Cases.Action action) {}

  private final Engine engine;

  /** As for a real caller, a request keeps its key until it has committed. */
  private final Map<Sent, String> keys = new HashMap<>();

  private @Nullable String approval;

  private CaseRunner(Engine engine) {
    this.engine = engine;
  }

  /** {@code engine} has to be built on {@code rehearsal}. */
  public static Optional<Failure> run(Cases.Case test, Engine engine, Rehearsal rehearsal) {
    try {
      for (var setup : test.setup()) {
        try {
          rehearsal.setUp(setup.sql());
        } catch (DatabaseException | Refusal e) {
          return Optional.of(
              new Failure(setup.at(), List.of("The setup failed: " + e.getMessage()), null));
        }
      }
      var runner = new CaseRunner(engine);
      for (var step : test.steps()) {
        var failure = runner.step(step);
        if (failure.isPresent()) {
          return failure;
        }
      }
      return Optional.empty();
    } finally {
      rehearsal.undo();
    }
  }

  private Optional<Failure> step(Cases.Step step) {
    if (step.action() instanceof Cases.Decide && approval == null) {
      return Optional.of(
          new Failure(step.at(), List.of("No earlier step has asked for an approval."), null));
    }
    var sent = new Sent(step.caller(), step.action());
    var answer = send(sent).toCompletableFuture().join();
    if (answer.status() == Status.OK) {
      keys.remove(sent);
    } else if (answer.status() == Status.APPROVAL_REQUIRED) {
      approval = String.valueOf(Json.asObject(answer.toMap().get("approval")).get("id"));
    }
    var differences = Differences.between(step.expected(), answer);
    return differences.isEmpty()
        ? Optional.empty()
        : Optional.of(new Failure(step.expected().at(), differences, answer));
  }

  private CompletionStage<Answer> send(Sent sent) {
    var caller = sent.caller();
    return switch (sent.action()) {
      case Cases.Execute(var intent) ->
          engine.execute(caller, Json.bytes(keyed(intent, sent)), Channel.HTTP);
      case Cases.Invoke(var capability, var arguments) ->
          engine.invoke(caller, capability.name(), keyed(arguments, sent), Channel.HTTP);
      case Cases.Decide(var decision) ->
          engine.decide(caller, String.valueOf(approval), Map.of("decision", decision));
    };
  }

  /** A read ignores its key. */
  private Map<String, @Nullable Object> keyed(Map<String, @Nullable Object> request, Sent sent) {
    var keyed = new LinkedHashMap<String, @Nullable Object>(request);
    if (request.keySet().stream().map(Names::normalize).noneMatch("idempotencykey"::equals)) {
      keyed.put(
          "idempotencyKey", keys.computeIfAbsent(sent, first -> UUID.randomUUID().toString()));
    }
    return keyed;
  }
}
