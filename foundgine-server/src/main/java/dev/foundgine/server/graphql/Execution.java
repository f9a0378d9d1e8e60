package dev.foundgine.server.graphql;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.capacity.Budget;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Limit;
import dev.foundgine.result.PageWriter;
import dev.foundgine.server.graphql.document.Step;
import dev.foundgine.server.graphql.document.Variables;
import dev.foundgine.server.graphql.response.Response;
import dev.foundgine.server.graphql.schema.FieldDef;
import dev.foundgine.server.graphql.schema.Use;
import dev.foundgine.syntax.Json;
import io.vertx.core.Context;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs the root fields of one request in turn, so that it takes one connection at a time. */
final class Execution {
  /** What a request's {@code extensions} may add to each of its intents. */
  private static final List<String> EXTENSIONS = List.of("claims", "explain");

  private final Engine engine;
  private final Edition edition;
  private final Caller caller;
  private final Context context;
  private final boolean isMutation;
  private final Budget.Lease memory;
  private final Response response;
  private final long deadline;
  private final Introspector.Budget introspection = new Introspector.Budget();
  private final List<Map.Entry<Step, Map<String, @Nullable Object>>> work = new ArrayList<>();
  private volatile @Nullable CompletableFuture<Answer> running;
  private volatile boolean cancelled;

  /** Fills in every intent first, so that a bad variable is refused before anything is written. */
  Execution(Engine engine, Edition edition, Caller caller, Context context, Ready ready) {
    this.engine = engine;
    this.edition = edition;
    this.caller = caller;
    this.context = context;
    this.isMutation = ready.isMutation();
    this.memory = PageWriter.MEMORY.lease(caller.who());
    this.response = new Response(edition.limits(), ready.steps().size(), memory);
    this.deadline =
        System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(edition.limits().get(Limit.TIMEOUT));
    ready.steps().forEach(step -> work.add(Map.entry(step, input(step, ready))));
  }

  /** An operation with all that it needs to run. */
  record Ready(
      boolean isMutation,
      List<Step> steps,
      Variables variables,
      Map<String, @Nullable Object> extensions) {}

  CompletionStage<byte[]> run() {
    CompletionStage<?> done = CompletableFuture.completedFuture(null);
    for (var each : work) {
      done = done.thenCompose(earlier -> run(each.getKey(), each.getValue()));
    }
    return done.thenApply(last -> response.finish(isMutation))
        .whenComplete((json, failure) -> memory.close());
  }

  void cancel() {
    cancelled = true;
    var current = running;
    if (current != null) {
      current.cancel(true);
    }
  }

  private static Map<String, @Nullable Object> input(Step step, Ready ready) {
    return switch (step) {
      case Step.TypeName name -> new HashMap<>();
      case Step.Introspection question -> ready.variables().only(question.variables());
      case Step.Call call -> {
        var request = call.request(ready.variables());
        for (var name : EXTENSIONS) {
          if (ready.extensions().get(name) != null) {
            request.put(name, ready.extensions().get(name));
          }
        }
        yield request;
      }
    };
  }

  private CompletionStage<Void> run(Step step, Map<String, @Nullable Object> input) {
    if (cancelled || System.nanoTime() - deadline > 0) {
      var late =
          edition
              .limits()
              .exceeded(
                  Limit.TIMEOUT,
                  "",
                  "This field was not run: those before it took longer",
                  "Ask for fewer root fields at once.");
      refuse(step, late);
      return CompletableFuture.completedFuture(null);
    }
    return switch (step) {
      case Step.TypeName(var root, var name) -> {
        response.value(root, Json.bytes(name));
        yield CompletableFuture.completedFuture(null);
      }
      case Step.Introspection question ->
          context
              .<Void>executeBlocking(() -> introspect(question, input), false)
              .toCompletionStage();
      case Step.Call call -> {
        var answer = ask(call.field(), input).toCompletableFuture();
        running = answer;
        yield answer.thenAccept(done -> record(call, done));
      }
    };
  }

  private CompletionStage<Answer> ask(FieldDef field, Map<String, @Nullable Object> request) {
    if (field.use() == Use.DISCOVERY) {
      return CompletableFuture.completedFuture(
          engine.capabilities(caller, (String) request.get("entity"), Channel.HTTP));
    }
    if (field.use() == Use.CAPABILITY) {
      return engine.invoke(caller, field.key(), request, Channel.HTTP);
    }
    return isMutation
        ? engine.mutate(caller, request, Channel.HTTP)
        : engine.query(caller, request, Channel.HTTP);
  }

  private void record(Step.Call call, Answer answer) {
    var use = call.field().use();
    if (use == Use.DISCOVERY && answer.status() == Status.OK) {
      response.value(call.root(), answer.json());
    } else {
      response.answer(call.root(), answer, call.form(), use == Use.ROW_BY_KEY);
    }
  }

  private void refuse(Step step, Refusal refusal) {
    engine.refused(caller.arrival(), caller, refusal.status(), refusal.problem().code());
    response.refuse(step.root(), refusal.answer());
  }

  private @Nullable Void introspect(
      Step.Introspection step, Map<String, @Nullable Object> variables) {
    try {
      var role = edition.roleOf(caller);
      response.value(
          step.root(), edition.introspector().answer(role, step, variables, introspection));
    } catch (Refusal refusal) {
      refuse(step, refusal);
    }
    return null;
  }
}
