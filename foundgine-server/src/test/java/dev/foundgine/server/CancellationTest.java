package dev.foundgine.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.server.mcp.StdioServer;
import dev.foundgine.syntax.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A request waits behind a lock, for longer than a test may take unless it is cancelled. */
@Timeout(60)
class CancellationTest {
  private static final Engine ENGINE = Shop.engine("limits: {timeout: 120s}");
  private static final Server SERVER = Library.serve(ENGINE, null);
  private static final String READ = "{\"resource\": \"item\"}";
  private static final String CALL =
      "{\"jsonrpc\": \"2.0\", \"id\": 7, \"method\": \"tools/call\", \"params\": {\"name\": \"foundgine_query\", \"arguments\": "
          + READ
          + "}}";
  private static final String CANCEL =
      "{\"jsonrpc\": \"2.0\", \"method\": \"notifications/cancelled\", \"params\": {\"requestId\": 7}}";

  private Connection lock;

  @BeforeEach
  void lockTheTables() throws SQLException {
    lock = EmbeddedDatabase.shared().connect(Shop.DATABASE);
    lock.setAutoCommit(false);
    try (var statement = lock.createStatement()) {
      statement.execute("lock table items, notes");
    }
  }

  @AfterEach
  void unlock() throws SQLException {
    lock.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "/foundgine/execute | " + READ,
        "/mcp | " + CALL,
        "/graphql | {\"query\": \"{ item { id } }\"}",
        "/foundgine/capabilities/add_note | {\"body\": \"Gone\", \"size\": 1, \"idempotencyKey\": \"gone\"}"
      })
  void hangingUpStopsTheStatement(String path, String body) throws Exception {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), SERVER.port())) {
      var head =
          "POST %s HTTP/1.1\nHost: localhost\nAuthorization: Bearer token-cleo\nContent-Type: application/json\nContent-Length: %d\n\n";
      socket
          .getOutputStream()
          .write(
              (head.formatted(path, body.length()).replace("\n", "\r\n") + body).getBytes(UTF_8));
      awaitWaitingStatements(1);
    }

    awaitWaitingStatements(0);
  }

  @Test
  void aNotificationStopsOnlyItsSendersCall() throws Exception {
    var own = new Call(SERVER, "/mcp").as("cleo").start("POST", BodyPublishers.ofString(CALL));
    var other = new Call(SERVER, "/mcp").as("sol").start("POST", BodyPublishers.ofString(CALL));
    awaitWaitingStatements(2);

    assertThat(new Call(SERVER, "/mcp").as("cleo").post(CANCEL).status()).isEqualTo(202);

    assertThat(Library.await(own).at("error", "code")).isEqualTo(-32800);
    awaitWaitingStatements(1);
    lock.rollback();
    assertThat(Library.await(other).http().body()).contains("Sand");
  }

  @Test
  void onStdioACancelledCallGetsNoResponse() throws Exception {
    var out = new ByteArrayOutputStream();
    var input = new PipedOutputStream();
    var in = new PipedInputStream(input);
    var serving =
        new FutureTask<>(
            () -> {
              stdio(out).serve(in);
              return true;
            });
    Thread.ofPlatform().daemon().start(serving);
    input.write((CALL + "\n").getBytes(UTF_8));
    input.flush();
    awaitWaitingStatements(1);

    input.write((CANCEL + "\n").getBytes(UTF_8));
    input.close();

    awaitWaitingStatements(0);
    assertThat(serving.get()).isTrue();
    assertThat(out.toString(UTF_8)).isEmpty();
  }

  @Test
  void onStdioABadLineIsRefusedAndTheNextIsRead() throws IOException {
    var out = new ByteArrayOutputStream();
    var lines =
        "x".repeat(2 << 20)
            + "\n\r\n{\n{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"ping\"}\r\n";

    stdio(out).serve(new ByteArrayInputStream(lines.getBytes(UTF_8)));

    assertThat(out.toString(UTF_8))
        .hasLineCount(3)
        .contains("requestBytes", "-32700", "\"result\":{}");
  }

  @Test
  void aReplacedProviderIsInUseUntilItsLastRequestEnds() throws Exception {
    var engine = Shop.engine("limits: {timeout: 120s}");
    var answer =
        engine.query(
            engine.actor("sol").orElseThrow(), Json.asObject(Json.parse(READ)), Channel.JAVA);
    awaitWaitingStatements(1);

    var drained = engine.replace(engine.model(), Shop.provider(engine.model()));

    assertThat(drained).isNotDone();
    lock.rollback();
    Library.await(drained);
    assertThat(Library.await(answer).text()).contains("Sand");
  }

  private static StdioServer stdio(ByteArrayOutputStream out) {
    return new StdioServer(ENGINE, "cleo", new PrintStream(out, false, UTF_8));
  }

  private static void awaitWaitingStatements(int count) throws SQLException, InterruptedException {
    try (var connection = EmbeddedDatabase.shared().connect(Shop.DATABASE);
        var waiting =
            connection.prepareStatement(
                "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock' having count(*) = ?")) {
      waiting.setInt(1, count);
      while (!waiting.executeQuery().next()) {
        Thread.sleep(10);
      }
    }
  }
}
