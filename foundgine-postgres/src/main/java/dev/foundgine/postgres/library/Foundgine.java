package dev.foundgine.postgres.library;

import dev.foundgine.engine.Engine;
import dev.foundgine.engine.EngineBuilder;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Model;
import dev.foundgine.model.ModelException;
import dev.foundgine.postgres.PostgresProvider;
import dev.foundgine.postgres.connection.DatabaseException;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.postgres.replica.Replicas;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Foundgine inside an application: a model, its connections and their threads. Open one, share it
 * between threads, and close it when the application ends.
 *
 * <pre>{@code
 * try (var foundgine = Foundgine.open(url, ModelFile.load(Path.of("foundgine.yaml")))) {
 *   var dana = foundgine.as(new Caller("dana", "buyer", "tenant-7"));
 *   List<Supplier> suppliers = dana.list(Intent.query("supplier"), Supplier.class);
 * }
 * }</pre>
 */
public final class Foundgine implements AutoCloseable {
  private final Vertx vertx;
  private final DatabaseUrl url;
  private final List<DatabaseUrl> replicas;
  private final Engine engine;
  private final Lock changing = new ReentrantLock();
  private PostgresProvider provider;
  private volatile boolean closed;

  private Foundgine(
      Vertx vertx,
      DatabaseUrl url,
      List<DatabaseUrl> replicas,
      Model model,
      Consumer<EngineBuilder> settings) {
    this.vertx = vertx;
    this.url = url;
    this.replicas = replicas;
    this.provider = join(PostgresProvider.open(vertx, url, replicas, model));
    var builder = Engine.builder(model, provider);
    settings.accept(builder);
    this.engine = builder.build();
  }

  /**
   * Connects to libpq's {@code postgresql://user:password@host:port/db}, and checks the model
   * against that database.
   *
   * @throws ModelException if the model does not fit the database
   * @throws DatabaseException if there is no connection
   */
  public static Foundgine open(String databaseUrl, Model model) {
    return open(databaseUrl, model, settings -> {});
  }

  /** The same, with the host's own clock, authority or commands. */
  public static Foundgine open(String databaseUrl, Model model, Consumer<EngineBuilder> settings) {
    return open(databaseUrl, List.of(), model, settings);
  }

  /**
   * The same, with streaming replicas. A read goes to one that has replayed every write confirmed
   * before it, and otherwise to the primary.
   */
  public static Foundgine open(
      String databaseUrl, List<String> replicaUrls, Model model, Consumer<EngineBuilder> settings) {
    var url = DatabaseUrl.parse(databaseUrl);
    var replicas = Replicas.parse(replicaUrls);
    var vertx =
        Vertx.vertx(
            new VertxOptions()
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
    try {
      return new Foundgine(vertx, url, replicas, model, settings);
    } catch (RuntimeException e) {
      join(vertx.close().toCompletionStage());
      throw e;
    }
  }

  /** Acts for a caller whom the host vouches for. It costs nothing: make one for each request. */
  public Session as(Caller caller) {
    return new Session(this::engine, Objects.requireNonNull(caller, "caller"));
  }

  /** The engine itself, whose stages complete on threads that must not be blocked. */
  public Engine engine() {
    if (closed) {
      throw new IllegalStateException("This Foundgine has been closed.");
    }
    return engine;
  }

  /** What the database showed about the model that does not keep it from being served. */
  public List<Fault> warnings() {
    changing.lock();
    try {
      return provider.warnings();
    } finally {
      changing.unlock();
    }
  }

  /**
   * Puts another model in force. A request under way is refused if the policy has changed.
   *
   * @throws ModelException if it does not fit the database; the old model then stays in force
   */
  public void replace(Model model) {
    changing.lock();
    try {
      long lastRequestEnds = engine().model().limits().get(Limit.TIMEOUT);
      var next = join(provider.reopen(vertx, url, replicas, model));
      try {
        engine.replace(model, next);
      } catch (RuntimeException e) {
        join(next.close());
        throw e;
      }
      var old = provider;
      provider = next;
      vertx.setTimer(lastRequestEnds, timer -> old.close());
    } finally {
      changing.unlock();
    }
  }

  /** Closes the connections and ends the threads. */
  @Override
  public void close() {
    changing.lock();
    try {
      if (!closed) {
        closed = true;
        join(provider.close());
        join(vertx.close().toCompletionStage());
      }
    } finally {
      changing.unlock();
    }
  }

  /** Waits, and throws the stage's own failure rather than a wrapper. */
  private static <T> T join(CompletionStage<T> stage) {
    try {
      return stage.toCompletableFuture().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
