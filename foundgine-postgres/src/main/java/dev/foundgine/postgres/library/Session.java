package dev.foundgine.postgres.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.client.Intent;
import dev.foundgine.client.Records;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Limit;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Foundgine as one caller sees it. A method that returns an {@link Answer} reports a refusal in it;
 * one that returns records throws a {@link Refusal}.
 *
 * <p>Cancelling a future, or interrupting a thread that waits, cancels the request. A write that
 * had begun to commit may still do so: send it again under the same key to find out. What is
 * chained to a future may block.
 */
public final class Session {
  private final Supplier<Engine> engine;
  private final Caller caller;

  /**
   * Some of the rows of a read.
   *
   * @param next for {@link Intent#after}; null on the last page
   */
  public record Page<R>(List<R> rows, @Nullable String next) {}

  Session(Supplier<Engine> engine, Caller caller) {
    this.engine = engine;
    this.caller = caller;
  }

  /**
   * Every row of a read, through all of its pages, unless it has a {@code limit}; or the rows that
   * a write wrote. Without a selection, {@code row}'s components are selected.
   */
  public <R extends Record> List<R> list(Intent intent, Class<R> row) {
    if (intent.containsKey("limit") || intent.containsKey("operation")) {
      return page(intent, row).rows();
    }
    var paged = intent.limit(engine.get().model().limits().get(Limit.MAX_ROWS));
    var page = page(paged, row);
    var rows = new ArrayList<>(page.rows());
    while (page.next() != null) {
      page = page(paged.after(page.next()), row);
      rows.addAll(page.rows());
    }
    return List.copyOf(rows);
  }

  public <R extends Record> Page<R> page(Intent intent, Class<R> row) {
    return pageOf(execute(intent.selecting(row)), row);
  }

  public <R extends Record> CompletableFuture<Page<R>> pageAsync(Intent intent, Class<R> row) {
    return handOver(start(intent.selecting(row)), answer -> pageOf(answer, row));
  }

  /** Runs a read or a write, given as an {@link Intent} or as a map. */
  public Answer execute(Map<String, ?> intent) {
    return await(start(intent));
  }

  public CompletableFuture<Answer> executeAsync(Map<String, ?> intent) {
    return handOver(start(intent), answer -> answer);
  }

  /** Runs a read or a write given as JSON. */
  public Answer execute(String intent) {
    return await(engine.get().execute(caller, intent.getBytes(UTF_8), Channel.JAVA));
  }

  /** Calls a named capability with {@code arguments}, a record or a map. */
  public Answer invoke(String capability, Object arguments) {
    return await(start(capability, arguments));
  }

  public CompletableFuture<Answer> invokeAsync(String capability, Object arguments) {
    return handOver(start(capability, arguments), answer -> answer);
  }

  /** An overview of what the caller may ask for. */
  public Answer capabilities() {
    return engine.get().capabilities(caller, null, Channel.JAVA);
  }

  public Answer capabilities(String entity) {
    return engine.get().capabilities(caller, entity, Channel.JAVA);
  }

  /** Turns words into an intent, and does not run it. */
  public Answer ground(String text) {
    return await(engine.get().ground(caller, Map.of("text", text), Channel.JAVA));
  }

  /** The open approvals that the caller asked for or may decide. */
  public Answer approvals() {
    return await(engine.get().approvals(caller));
  }

  public Answer approve(String approval) {
    return await(engine.get().decide(caller, approval, Map.of("decision", "approve")));
  }

  public Answer reject(String approval) {
    return await(engine.get().decide(caller, approval, Map.of("decision", "reject")));
  }

  private CompletionStage<Answer> start(Map<String, ?> intent) {
    return engine.get().execute(caller, Json.asObject(Records.plain(intent)), Channel.JAVA);
  }

  private CompletionStage<Answer> start(String capability, Object arguments) {
    return engine
        .get()
        .invoke(caller, capability, Json.asObject(Records.plain(arguments)), Channel.JAVA);
  }

  private static <R extends Record> Page<R> pageOf(Answer answer, Class<R> row) {
    if (answer.status() != Status.OK) {
      throw Refusal.of(answer);
    }
    var members = answer.toMap();
    return new Page<>(
        Records.rows(Json.asArray(members.getOrDefault("data", List.of())), row),
        members.get("page") instanceof Map<?, ?> page ? (String) page.get("next") : null);
  }

  private static Answer await(CompletionStage<Answer> stage) {
    var request = stage.toCompletableFuture();
    try {
      return request.get();
    } catch (InterruptedException e) {
      request.cancel(true);
      Thread.currentThread().interrupt();
      throw new CancellationException("The thread was interrupted, and its request cancelled.");
    } catch (ExecutionException e) {
      throw new IllegalStateException(e.getCause());
    }
  }

  /**
   * Takes the answer off the database's thread, where the host's code could stall every request.
   */
  private static <T> CompletableFuture<T> handOver(
      CompletionStage<Answer> stage, Function<Answer, T> reader) {
    var request = stage.toCompletableFuture();
    var result = request.thenApplyAsync(reader, Thread::startVirtualThread);
    var unused =
        result.whenComplete(
            (value, failure) -> {
              if (failure != null) {
                request.cancel(true);
              }
            });
    return result;
  }
}
