package dev.foundgine.server;

import static dev.foundgine.server.HttpRoutesTest.FIRST_BOOK;
import static dev.foundgine.server.Library.ENGINE;
import static dev.foundgine.server.Library.VERTX;
import static dev.foundgine.server.Library.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.server.console.Console;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.sql.SQLException;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerTest {
  @ParameterizedTest
  @CsvSource({
    "0.0.0.0, 0, nora, loopback only",
    "127.0.0.1, 0, norah, Did you mean 'nora'",
    "127.0.0.1, 70000, , port 70000"
  })
  void aRefusalToStartNamesItsCause(String host, int port, String demoActor, String cause) {
    assertRefused(new ServerSettings(host, port, demoActor), cause);
  }

  @Test
  void theDemoActorIsRefusedBehindAProxy() {
    var proxy = URI.create("https://127.0.0.1:8443");

    assertRefused(
        new ServerSettings("127.0.0.1", 0, "nora", null, Set.of(), proxy, Console.Demo.NONE),
        "--public-url");
  }

  @Test
  void aPortServesOneServerAtATime() {
    var first = Library.serve(ENGINE, null);
    var settings = new ServerSettings("127.0.0.1", first.port(), null);
    assertRefused(settings, "port " + settings.port() + ": Address already in use");

    await(first.close());
    var second = await(Server.start(VERTX, ENGINE, settings));
    await(first.close());

    assertThat(new Call(second, "/health/live").get().status()).isEqualTo(200);
    assertRefused(settings, "Address already in use");
    await(second.close());
  }

  @Test
  void closingLetsARequestInFlightFinish() throws SQLException, InterruptedException {
    var server = Library.serve(ENGINE, "nora");
    try (var connection = EmbeddedDatabase.shared().connect(Library.DATABASE);
        var statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      statement.execute("lock table books");
      var response =
          new Call(server, "/foundgine/execute").start("POST", BodyPublishers.ofString(FIRST_BOOK));
      while (!response.isDone()
          && !statement.executeQuery("select from pg_locks where not granted").next()) {
        Thread.sleep(10);
      }

      var closed = server.close();
      connection.rollback();

      assertThat(await(response).at("data", 0, "title")).isEqualTo("Tides");
      await(closed);
    }
  }

  @Test
  void readinessFollowsTheDatabase() {
    try (var database = EmbeddedDatabase.start()) {
      var server = Library.serve(Library.engine(database.createDatabase(Library.SCHEMA), ""), null);
      var ready = new Call(server, "/health/ready");
      var execute = new Call(server, "/foundgine/execute").as("nora");
      assertThat(ready.get().status()).isEqualTo(200);

      database.stop();
      assertThat(new Call(server, "/health/live").get().status()).isEqualTo(200);
      assertThat(ready.get().status()).isEqualTo(503);
      assertThat(execute.post(FIRST_BOOK).status()).isEqualTo(503);

      database.restart();
      assertThat(ready.get().status()).isEqualTo(200);
      assertThat(execute.post(FIRST_BOOK).status()).isEqualTo(200);
    }
  }

  private static void assertRefused(ServerSettings settings, String cause) {
    assertThatThrownBy(() -> await(Server.start(VERTX, ENGINE, settings)))
        .cause()
        .isInstanceOf(StartException.class)
        .hasMessageContaining(cause);
  }
}
