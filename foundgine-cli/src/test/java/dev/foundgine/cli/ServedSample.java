package dev.foundgine.cli;

import dev.foundgine.answer.Answer;
import dev.foundgine.cli.demo.SupplyChain;
import dev.foundgine.command.Command;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.server.ServerSettings;
import dev.foundgine.syntax.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The sample on a database and a server of its own. JSON in tests is written with ' for ". */
final class ServedSample implements AutoCloseable {
  static final Path FOLDER = Path.of("../samples/supply-chain");
  static final Path MODEL = FOLDER.resolve("src/main/resources/supply-chain/foundgine.yaml");

  final String databaseUrl = EmbeddedDatabase.shared().createDatabase(SupplyChain.sql());
  final Engine engine;
  final URI mcp;
  private final Backend backend;

  ServedSample() {
    this(UnaryOperator.identity());
  }

  /** With a changed model, or with commands that take the place of the sample's. */
  ServedSample(UnaryOperator<String> edit, Command<?>... commands) {
    backend = Backend.open(ModelFile.parse("foundgine.yaml", edit.apply(read(MODEL))), databaseUrl);
    var builder = SupplyChain.setUp(backend.engine());
    Stream.of(commands).forEach(builder::command);
    engine = builder.build();
    var server = backend.serve(engine, new ServerSettings(Serving.LOOPBACK, 0, null));
    mcp = URI.create(Serving.url(Serving.LOOPBACK, server) + "/mcp");
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Map<String, Object> json(String text) {
    return Json.asObject(Json.parse(text.replace('\'', '"')));
  }

  Caller caller(String actor) {
    return engine.authenticate("demo-" + actor).orElseThrow();
  }

  /** A write gets a new key unless it has one. */
  CompletableFuture<Answer> start(String actor, String capability, String arguments) {
    var given = json(arguments);
    if (capability.matches("(place|cancel|create|update)_.*")) {
      given.putIfAbsent("idempotencyKey", UUID.randomUUID().toString());
    }
    return engine.invoke(caller(actor), capability, given, Channel.JAVA).toCompletableFuture();
  }

  Answer call(String actor, String capability, String arguments) {
    return start(actor, capability, arguments).join();
  }

  Answer ask(String actor, String intent) {
    return engine.execute(caller(actor), json(intent), Channel.JAVA).toCompletableFuture().join();
  }

  String value(String sql) throws SQLException {
    try (var connection = EmbeddedDatabase.shared().connect(databaseUrl);
        var statement = connection.createStatement();
        var rows = statement.executeQuery(sql)) {
      return rows.next() ? rows.getString(1) : null;
    }
  }

  @Override
  public void close() {
    backend.close();
  }
}
