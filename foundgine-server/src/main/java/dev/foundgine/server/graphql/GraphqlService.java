package dev.foundgine.server.graphql;

import dev.foundgine.answer.Refusal;
import dev.foundgine.capacity.Budget;
import dev.foundgine.capacity.Heap;
import dev.foundgine.capacity.Overload;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.server.graphql.document.DocumentException;
import dev.foundgine.server.graphql.document.Operation;
import dev.foundgine.server.graphql.document.Step;
import dev.foundgine.server.graphql.response.GraphqlError;
import dev.foundgine.server.graphql.response.Response;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers requests as the GraphQL over HTTP specification describes. */
public final class GraphqlService {
  private static final String GRAPHQL_RESPONSE = "application/graphql-response+json";
  private static final CharSequence NEW_TYPE = mediaType(GRAPHQL_RESPONSE);
  private static final CharSequence OLD_TYPE = mediaType("application/json");

  /** The parser makes several objects of every token, even of white space. */
  private static final int MEMORY_A_CHARACTER = 200;

  private static final Budget PARSING = new Budget(Heap.PARSING.bytes(), 128 << 10);

  /** The status and the body of a response. Its headers have been set. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Reply(int httpStatus, byte[] json) {}

  private final Engine engine;
  private volatile @Nullable Edition latest;

  public GraphqlService(Engine engine) {
    this.engine = engine;
  }

  /** Call it on the request's event loop. Cancelling the result cancels the request. */
  public CompletionStage<Reply> handle(Caller caller, HttpServerRequest request, byte[] body) {
    var exchange = new Exchange(caller, request, Objects.requireNonNull(Vertx.currentContext()));
    exchange.start(body);
    return exchange.reply;
  }

  private synchronized Edition edition() {
    var model = engine.model();
    var edition = latest;
    if (edition == null || !edition.isOf(model)) {
      edition = new Edition(model, engine);
      latest = edition;
    }
    return edition;
  }

  private static CharSequence mediaType(String name) {
    return HttpHeaders.createOptimized(name + "; charset=utf-8");
  }

  /** One request. Only work that it shares with no earlier one leaves the event loop. */
  private final class Exchange {
    private final CompletableFuture<Reply> reply = new CompletableFuture<>();
    private final Caller caller;
    private final HttpServerRequest http;
    private final Context context;
    private final boolean isPost;
    private final boolean hasNewType;

    Exchange(Caller caller, HttpServerRequest http, Context context) {
      this.caller = caller;
      this.http = http;
      this.context = context;
      this.isPost = http.method().equals(HttpMethod.POST);
      this.hasNewType =
          String.join(",", http.headers().getAll(HttpHeaders.ACCEPT)).contains(GRAPHQL_RESPONSE);
    }

    void start(byte[] body) {
      // A browser's fetch calls a body of no type text. What curl calls one is taken as JSON.
      var type = http.getHeader(HttpHeaders.CONTENT_TYPE);
      if (isPost && (type == null || type.startsWith("text/plain"))) {
        refuse(
            415,
            Refusal.invalid(
                "malformed_request",
                "",
                "The request does not say that it is JSON.",
                "Send Content-Type: application/json."));
        return;
      }
      Parameters request;
      try {
        request = isPost ? Parameters.ofBody(body) : Parameters.ofUrl(http.params());
      } catch (Refusal refusal) {
        refuse(400, refusal);
        return;
      }
      var edition = latest;
      var known = edition != null && edition.isOf(engine.model()) ? edition.known(request) : null;
      if (edition != null && known != null) {
        attempt(() -> bind(edition, known, request));
      } else {
        aside(
            request,
            () -> {
              var current = edition();
              var operation = current.learn(request, caller);
              return () -> bind(current, operation, request);
            });
      }
    }

    private void bind(Edition edition, Operation operation, Parameters request) {
      if (operation.isMutation() && !isPost) {
        http.response().putHeader(HttpHeaders.ALLOW, HttpMethod.POST.name());
        refuse(
            405,
            Refusal.invalid("wrong_method", "", "A mutation cannot be sent by GET.", "POST it."));
        return;
      }
      var variables = operation.variables(request.variables());
      Consumer<List<Step>> run =
          steps ->
              run(
                  edition,
                  new Execution.Ready(
                      operation.isMutation(), steps, variables, request.extensions()));
      var translated = operation.translated(variables);
      if (translated != null) {
        run.accept(translated);
      } else {
        aside(
            request,
            () -> {
              var steps = operation.translate(variables);
              return () -> run.accept(steps);
            });
      }
    }

    private void run(Edition edition, Execution.Ready ready) {
      var execution = new Execution(engine, edition, caller, context, ready);
      var unused =
          reply.exceptionally(
              cause -> {
                execution.cancel();
                return null;
              });
      execution.run().thenAccept(json -> send(200, json)).exceptionally(this::fail);
    }

    /** Runs {@code slow} on a worker, and then what it returns on the event loop. */
    private void aside(Parameters request, Supplier<Runnable> slow) {
      var memory = PARSING.lease(caller.who());
      Future.fromCompletionStage(
              memory.await((long) MEMORY_A_CHARACTER * request.query().length()), context)
          .compose(
              granted ->
                  granted && !reply.isDone()
                      ? context.executeBlocking(slow::get, false)
                      : Future.<Runnable>failedFuture(Overload.ofMemory("a new document")))
          .onComplete(done -> memory.close())
          .onSuccess(this::attempt)
          .onFailure(this::fail);
    }

    private void attempt(Runnable action) {
      try {
        if (!reply.isDone()) {
          action.run();
        }
      } catch (RuntimeException failure) {
        fail(failure);
      }
    }

    /** Older clients take any status but 200 for a fault of the transport. */
    private @Nullable Void fail(Throwable failure) {
      int status = hasNewType ? 400 : 200;
      switch (failure) {
        case Refusal refusal -> refuse(status, refusal);
        case DocumentException faults -> refuse(status, faults.errors());
        default -> reply.completeExceptionally(failure);
      }
      return null;
    }

    private void refuse(int status, Refusal refusal) {
      refuse(status, List.of(new GraphqlError(refusal, List.of())));
    }

    private void refuse(int status, List<GraphqlError> errors) {
      var first = errors.getFirst();
      engine.refused(caller.arrival(), caller, first.status(), first.problem().code());
      send(status, Response.refusing(errors));
    }

    private void send(int status, byte[] json) {
      if (!reply.isDone()) {
        http.response().putHeader(HttpHeaders.CONTENT_TYPE, hasNewType ? NEW_TYPE : OLD_TYPE);
        reply.complete(new Reply(status, json));
      }
    }
  }
}
