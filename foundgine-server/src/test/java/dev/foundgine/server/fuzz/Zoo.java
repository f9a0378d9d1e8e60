package dev.foundgine.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.Cancellation;
import dev.foundgine.execution.Gate;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Claims;
import dev.foundgine.model.Model;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.PostgresProvider;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.postgres.rehearsal.Rehearsal;
import dev.foundgine.read.Reads;
import dev.foundgine.result.Cursors;
import dev.foundgine.server.Server;
import dev.foundgine.server.ServerSettings;
import dev.foundgine.syntax.Json;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The whole product on a database of its own, which forgets each write. */
final class Zoo {
  private static final String HIDDEN = "unseeable";
  private static final Vertx VERTX = Server.vertx();

  static final Model MODEL = ModelFile.parse("foundgine.yaml", resource("foundgine.yaml"));
  static final Rehearsal DATABASE =
      PostgresProvider.open(
              VERTX,
              DatabaseUrl.parse(EmbeddedDatabase.shared().createDatabase(resource("schema.sql"))),
              MODEL)
          .toCompletableFuture()
          .join()
          .rehearse();
  static final Engine ENGINE = Engine.builder(MODEL, DATABASE).build();
  static final Caller GUIDE = ENGINE.actor("guide").orElseThrow();

  private static final Reads READS =
      new Reads(MODEL, DATABASE, new Gate(() -> MODEL, Optional::of, Clock.systemUTC()));
  private static final Server SERVER =
      Server.start(VERTX, ENGINE, new ServerSettings("127.0.0.1", 0, GUIDE.id()))
          .toCompletableFuture()
          .join();
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private Zoo() {}

  static String resource(String name) {
    try (var in = Zoo.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Gives the answer's status. */
  static String ask(byte[] intent) {
    var answer = ENGINE.execute(GUIDE, intent, Channel.HTTP).toCompletableFuture().join();
    return checked(new String(intent, UTF_8), answer.text(), answer.toMap());
  }

  static String askGraphql(byte[] body) {
    var request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + SERVER.port() + "/graphql"))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    var text =
        CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join().body();
    var response = Json.asObject(Json.parse(text));
    return checked(
        new String(body, UTF_8),
        text,
        Json.asObject(response.getOrDefault("extensions", response)));
  }

  /** A cursor's check is no secret, so a caller can make one for any position. */
  static String cursor(Map<String, Object> intent, byte[] position) {
    var role = MODEL.roles().declared(GUIDE.role()).orElseThrow();
    var call = new Call(GUIDE, role, Claims.NONE, Instant.EPOCH, 0, new Cancellation(), null);
    var request = READS.split(intent);
    return new Cursors(READS.prepare(call, request.shape(), false).query(), GUIDE, request.values())
        .at(position);
  }

  private static String checked(String request, String text, Map<String, Object> answer) {
    if (text.contains("\"receipt\"") || text.contains("\"approval\"")) {
      DATABASE.undo();
    }
    if (text.contains("\"unavailable\"")
        || (text.contains(HIDDEN) && !request.toLowerCase(Locale.ROOT).contains("seea"))) {
      throw new AssertionError(request + "\n" + text);
    }
    return String.valueOf(answer.get("status"));
  }
}
