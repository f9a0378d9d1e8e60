package dev.foundgine.cli;

import dev.foundgine.engine.Engine;
import dev.foundgine.engine.EngineBuilder;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Model;
import dev.foundgine.postgres.PostgresProvider;
import dev.foundgine.postgres.connection.DatabaseException;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.postgres.rehearsal.Rehearsal;
import dev.foundgine.postgres.replica.Replicas;
import dev.foundgine.server.Server;
import dev.foundgine.server.ServerSettings;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/** A model connected to its database, from which a command builds its engine and its server. */
final class Backend implements AutoCloseable {
  private static final int MOST_WARNINGS = 10;

  private final Vertx vertx;
  private final DatabaseUrl url;
  private final List<DatabaseUrl> replicas;
  private volatile Model model;
  private volatile PostgresProvider provider;

  private Backend(
      Vertx vertx,
      DatabaseUrl url,
      List<DatabaseUrl> replicas,
      Model model,
      PostgresProvider provider) {
    this.vertx = vertx;
    this.url = url;
    this.replicas = replicas;
    this.model = model;
    this.provider = provider;
  }

  /** Connects, and checks the model against the database. */
  static Backend open(Model model, String databaseUrl) {
    return open(model, databaseUrl, List.of());
  }

  static Backend open(Model model, String databaseUrl, List<String> replicaUrls) {
    var url = DatabaseUrl.parse(databaseUrl);
    var replicas = Replicas.parse(replicaUrls);
    Vertx vertx = Server.vertx();
    try {
      var provider = await(PostgresProvider.open(vertx, url, replicas, model));
      return new Backend(vertx, url, replicas, model, provider);
    } catch (RuntimeException e) {
      vertx.close().await();
      throw e;
    }
  }

  /** What the database showed about the model that does not stop it from being served. */
  List<Fault> warnings() {
    return provider.warnings();
  }

  String indexAdvice() {
    return provider.indexAdvice(model);
  }

  Rehearsal rehearse() {
    return provider.rehearse();
  }

  EngineBuilder engine() {
    return Engine.builder(model, provider);
  }

  /**
   * Readies the database for serving, and reports what stands in the way of nothing but speed or
   * writes.
   */
  void prepare(Consumer<String> report) {
    var warnings = warnings();
    warnings.stream().limit(MOST_WARNINGS).forEach(warning -> report.accept(warning.toString()));
    if (warnings.size() > MOST_WARNINGS) {
      report.accept(
          "foundgine: 'check --database' lists all %d warnings.".formatted(warnings.size()));
    }
    if (model.grantsWrites()) {
      try {
        await(provider.prepareWrites());
      } catch (DatabaseException e) {
        report.accept("foundgine: Only reads work for now. " + e.getMessage());
      }
    }
  }

  /** Moves {@code engine} to another model, or throws and leaves it as it was. */
  void replace(Engine engine, Model other, Consumer<String> report) {
    if (other.version().equals(model.version()) && !other.actors().equals(model.actors())) {
      // Nothing new has to fit the database, so a revocation does not wait for a connection.
      model = model.withActors(other.actors());
      var unused = engine.replace(model, provider);
      return;
    }
    var old = provider;
    var fresh = await(old.reopen(vertx, url, replicas, other));
    try {
      engine.replace(other, fresh).thenRun(old::close);
    } catch (RuntimeException e) {
      await(fresh.close());
      throw e;
    }
    model = other;
    provider = fresh;
    prepare(report);
  }

  /** Starts a server, which lasts until this is closed. */
  Server serve(Engine engine, ServerSettings settings) {
    return await(Server.start(vertx, engine, settings));
  }

  @Override
  public void close() {
    await(provider.close());
    vertx.close().await();
  }

  /** Waits, and throws the stage's own failure rather than a wrapper. */
  private static <T> T await(CompletionStage<T> stage) {
    try {
      return stage.toCompletableFuture().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
