package dev.foundgine.server.graphql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Model;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.PostgresProvider;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.server.Server;
import dev.foundgine.server.ServerSettings;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** A server on a database of its own, with an actor of the farm "hill" for each role. */
record Orchard(String database, Engine engine, Server server) {
  private static final Vertx VERTX = Server.vertx();
  private static final HttpClient CLIENT = HttpClient.newHttpClient();
  private static final List<String> ROLES =
      List.of("visitor", "picker", "stranger", "owner", "auditor");

  static final String MODEL = resource("orchard.yaml");

  /** Do not change its rows. */
  static final Orchard SHARED = serve(newDatabase(), MODEL);

  record Result(HttpResponse<String> http) {
    String text() {
      return http.body();
    }

    /** The value that names and positions lead to. */
    Object at(Object... path) {
      var value = Json.parse(text());
      for (var step : path) {
        value =
            value instanceof List<?> list
                ? list.get((int) step)
                : Json.asObject(value).get((String) step);
      }
      return value;
    }

    String data() {
      assertThat(status()).as(text()).isEqualTo("ok");
      return Json.text(at("data"));
    }

    Object status() {
      return at("extensions", "status");
    }

    /** The status and the code of the first error. */
    String refusal() {
      assertThat(at("errors")).as(text()).isNotNull();
      return status() + " " + at("errors", 0, "extensions", "code");
    }
  }

  static String newDatabase() {
    return EmbeddedDatabase.shared().createDatabase(resource("orchard.sql"));
  }

  static Orchard serve(String database, String yaml) {
    var model = model(yaml);
    var engine = Engine.builder(model, provider(database, model)).build();
    var settings = new ServerSettings("127.0.0.1", 0, null);
    return new Orchard(database, engine, await(Server.start(VERTX, engine, settings)));
  }

  static String resource(String name) {
    try (var in = Orchard.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void replaceModel(String yaml) {
    var model = model(yaml);
    engine.replace(model, provider(database, model));
  }

  Result ask(String role, String document) {
    return ask(role, document, "{}");
  }

  Result ask(String role, String document, String variables) {
    return post(role, Json.object("query", document, "variables", new Json.Raw(variables)));
  }

  Result post(String role, Map<String, Object> body) {
    return post(role, "/graphql", body);
  }

  Result post(String role, String path, Map<String, Object> body) {
    return send(
        request(role, path)
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofString(Json.text(body))));
  }

  HttpRequest.Builder request(String role, String path) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + path))
        .header("Authorization", "Bearer token-" + role);
  }

  static Result send(HttpRequest.Builder request) {
    return new Result(await(CLIENT.sendAsync(request.build(), BodyHandlers.ofString())));
  }

  static <T> T await(CompletionStage<T> stage) {
    return stage.toCompletableFuture().orTimeout(2, TimeUnit.MINUTES).join();
  }

  private static PostgresProvider provider(String database, Model model) {
    return await(PostgresProvider.open(VERTX, DatabaseUrl.parse(database), model));
  }

  private static Model model(String yaml) {
    var actors =
        ROLES.stream()
            .filter(role -> yaml.contains("  " + role + ":"))
            .map(
                role ->
                    "  %s: {role: %s, tenant: hill, tokenSha256: '%s'}\n"
                        .formatted(role, role, Digests.sha256("token-" + role)))
            .collect(Collectors.joining());
    return ModelFile.parse("orchard.yaml", yaml + "actors:\n" + actors);
  }
}
