package dev.foundgine.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Engine;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.PostgresProvider;
import dev.foundgine.postgres.connection.DatabaseUrl;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;

/** A real engine on a real database of books, and a server for it, which the tests share. */
final class Library {
  static final Vertx VERTX = Server.vertx();
  static final String SCHEMA = resource("library.sql");
  static final String DATABASE = EmbeddedDatabase.shared().createDatabase(SCHEMA);
  static final Engine ENGINE = engine(DATABASE, "");
  static final Server SERVER = serve(ENGINE, null);

  private Library() {}

  /** An engine whose model ends with {@code moreModel}, which may add entities and limits. */
  static Engine engine(String database, String moreModel) {
    var model = ModelFile.parse("library.yaml", resource("library.yaml") + moreModel);
    var provider = await(PostgresProvider.open(VERTX, DatabaseUrl.parse(database), model));
    return Engine.builder(model, provider).build();
  }

  static Server serve(Engine engine, String demoActor) {
    return await(Server.start(VERTX, engine, new ServerSettings("127.0.0.1", 0, demoActor)));
  }

  static <T> T await(CompletionStage<T> stage) {
    return stage.toCompletableFuture().orTimeout(1, TimeUnit.MINUTES).join();
  }

  private static String resource(String name) {
    try (var in = Library.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
