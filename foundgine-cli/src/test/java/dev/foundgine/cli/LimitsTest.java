package dev.foundgine.cli;

import static dev.foundgine.cli.Strained.EXECUTE;
import static dev.foundgine.cli.Strained.QUICK;
import static dev.foundgine.cli.Strained.joined;
import static dev.foundgine.cli.Strained.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.model.Limit;
import dev.foundgine.syntax.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every limit at its edge and just past it, and callers that are slow, against real processes. */
class LimitsTest {
  private static final String GATE = "{\"resource\": \"gate\"}";
  private static final String CREATE = "\"operation\": \"create\", \"resource\": \"note\", ";
  private static final int RATE = 10;

  /** Has every default but the timeout, which a busy machine could reach. */
  private static Strained server;

  private static Strained strict;

  @BeforeAll
  static void start() throws IOException {
    server = new Strained("timeout: 120s", Launched.QUICK_START);
    strict = new Strained("timeout: 3s, requestsPerSecond: " + RATE, Launched.QUICK_START);
    for (int tries = 0; tries < RATE && strict.ask(0, GATE).status() != 200; tries++) {
      // A cold JVM's first request can outlast that timeout.
    }
  }

  @AfterEach
  void stillServes() throws IOException {
    server.assertHealthy();
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
    strict.close();
  }

  private record Edge(Strained.Reply at, Strained.Reply past) {}

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"DEFAULT_ROWS", "CANDIDATES"})
  void worksAtTheLimitAndNamesItJustPast(Limit limit) throws Exception {
    var edge = edgeOf(limit);

    assertThat(edge.at().outcome()).as(edge.at().text()).isEqualTo("ok");
    assertThat(edge.past().outcome()).as(edge.past().text()).isEqualTo(limit.key());
    assertThat(edge.past().text()).contains("limit_exceeded", "'" + limit.key() + "'");
    assertThat(edge.past().saysWhenToRetry()).isEqualTo(edge.past().status() == 429);
  }

  private static Edge edgeOf(Limit limit) throws Exception {
    return switch (limit) {
      case REQUEST_BYTES -> sized(1 << 20, LimitsTest::padded);
      case MAX_ROWS -> sized(1_000, n -> items("\"limit\": " + n));
      case DEPTH -> sized(8, n -> items("\"where\": {\"" + "parent.".repeat(n) + "id\": 1}"));
      case TOTAL_ROWS ->
          sized(
              50_000,
              n ->
                  """
                  {"resource": "page", "where": {"id": 1},
                   "select": [{"items": {"select": ["id"], "where": {"id": {"lt": %d}}}}]}"""
                      .formatted(n));
      case FILTER_NODES ->
          sized(
              500,
              n -> items("\"where\": {\"or\": [" + joined(n - 1, ",", i -> "{\"id\": 1}") + "]}"));
      case ANSWER_BYTES -> sized(1, LimitsTest::tome);
      case LIST_VALUES ->
          sized(
              10_000,
              n -> items("\"where\": {\"id\": {\"in\": [" + joined(n, ",", i -> "" + i) + "]}}"));
      case PICKS ->
          sized(
              8,
              n ->
                  items(
                      "\"where\": {\"or\": [%s]}"
                          .formatted(joined(n, ",", i -> "{\"pick\": {\"key\": " + ++i + "}}"))));
      case WRITE_ROWS ->
          sized(
              1_000,
              n -> write(CREATE + "\"values\": [" + joined(n, ",", i -> "{\"body\": \"\"}") + "]"));
      case BATCH_STEPS ->
          sized(
              100,
              n ->
                  write(
                      "\"operation\": \"batch\", \"steps\": [%s]"
                          .formatted(
                              joined(
                                  n, ",", i -> "{" + CREATE + "\"values\": {\"body\": \"\"}}"))));
      case IDEMPOTENCY_KEY_BYTES ->
          sized(
              255,
              n ->
                  "{%s\"values\": {\"body\": \"\"}, \"idempotencyKey\": \"é%s\"}"
                      .formatted(CREATE, "k".repeat(n - 2)));
      case MCP_CHARACTERS ->
          new Edge(
              server.post(0, "/mcp", Strained.overMcp(tome(3))).join(),
              server.post(0, "/mcp", Strained.overMcp(tome(4))).join());
      case TIMEOUT -> timeout();
      case REQUESTS_PER_SECOND -> rate();
      case CONCURRENT_REQUESTS -> concurrency();
      case DEFAULT_ROWS, CANDIDATES -> throw new AssertionError("These cut, and refuse nothing");
    };
  }

  private static Edge sized(int edge, IntFunction<String> intent) {
    return new Edge(server.ask(0, intent.apply(edge)), server.ask(0, intent.apply(edge + 1)));
  }

  private static Edge timeout() throws SQLException {
    var slow = strict.ask(1, "{\"resource\": \"nap\"}");
    try (var locker = EmbeddedDatabase.shared().connect(Strained.URL)) {
      locker.createStatement().execute("BEGIN; LOCK gates");
      return new Edge(slow, strict.ask(1, GATE));
    }
  }

  private static Edge rate() {
    var allowed = burst(strict, 2, RATE, GATE);
    assertThat(allowed).allMatch(reply -> reply.join().status() == 200);
    var past = burst(strict, 2, 20 * RATE, GATE).stream().map(CompletableFuture::join).toList();
    return new Edge(
        allowed.getLast().join(),
        past.stream().filter(reply -> reply.status() == 429).findFirst().orElseThrow());
  }

  private static Edge concurrency() throws SQLException {
    List<CompletableFuture<Strained.Reply>> all;
    try (var locker = EmbeddedDatabase.shared().connect(Strained.URL)) {
      locker.createStatement().execute("BEGIN; LOCK gates");
      all = burst(server, 3, 257, GATE);
      CompletableFuture.anyOf(all.toArray(CompletableFuture[]::new)).join();
    }
    var replies = all.stream().map(CompletableFuture::join).toList();
    var served = replies.stream().filter(reply -> reply.status() == 200).toList();
    assertThat(served).hasSize(256);
    return new Edge(
        served.getFirst(),
        replies.stream().filter(reply -> reply.status() != 200).findFirst().orElseThrow());
  }

  @Test
  void aPageAndAListOfCandidatesAreCutToTheirLimits() {
    var page = Json.asObject(Json.parse(server.ask(0, items("\"where\": {\"pageId\": 1}")).text()));
    assertThat(Json.asArray(page.get("data"))).hasSize(100);
    assertThat(Json.asObject(page.get("page")).get("next")).isNotNull();

    for (int rows : List.of(10, 11)) {
      var pick = "{\"pick\": {\"name\": \"item\", \"where\": {\"id\": {\"lte\": " + rows + "}}}}";
      var question = Json.asObject(Json.parse(server.ask(0, items("\"where\": " + pick)).text()));
      assertThat(Json.asArray(question.get("candidates"))).hasSize(10);
      assertThat(question.containsKey("moreCandidates")).isEqualTo(rows > 10);
    }
  }

  @Test
  void aChunkedBodyIsHeldToTheSameLimitAtEveryDoor() {
    assertThat(chunked(EXECUTE, 1 << 20).outcome()).isEqualTo("ok");
    for (var path : List.of(EXECUTE, "/mcp", "/graphql", "/foundgine/ground")) {
      assertThat(chunked(path, (1 << 20) + 1).outcome()).isEqualTo("requestBytes");
    }
  }

  @Test
  void aBodyThatIsDeclaredTooLongIsRefusedUnread() throws IOException {
    try (var socket = server.open(Strained.head(0, "Content-Length: 9000000000"))) {
      assertThat(rest(socket)).startsWith("HTTP/1.1 413").contains("requestBytes");
    }
  }

  @Test
  void callersThatDribbleOrDoNotReadAreCutOff() throws IOException, InterruptedException {
    try (var headers = strict.open("POST /mcp HTTP/1.1\r\nX-Slow: ");
        var body = strict.open(Strained.head(4, "Content-Length: 100000") + " ".repeat(5_000));
        var chunks = strict.open(Strained.head(5, "Transfer-Encoding: chunked") + "fffff\r\n");
        var deaf =
            strict.open(
                "GET /console/console.css HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(2_000));
        var idle = strict.open("")) {
      var slow = new ArrayList<>(List.of(headers, body, chunks));
      while (!slow.isEmpty()) {
        for (var socket : List.copyOf(slow)) {
          if (socket.getInputStream().available() > 0) {
            assertThat(rest(socket)).startsWith("HTTP/1.1 408").contains("'timeout'");
            slow.remove(socket);
          } else {
            socket.getOutputStream().write(' ');
          }
        }
        Thread.sleep(100);
      }
      assertThatThrownBy(() -> writeUntilClosed(deaf.getOutputStream()))
          .isInstanceOf(IOException.class);

      idle.getOutputStream().write(Strained.request(6, QUICK).getBytes(UTF_8));
      assertThat(statusLine(idle)).isEqualTo("HTTP/1.1 200");
    }
    strict.assertHealthy();
  }

  @Test
  void idleConnectionsMakeWayForANewOne() throws IOException, InterruptedException {
    var idle = new ArrayList<Socket>();
    try {
      while (idle.size() < 4_400) {
        idle.add(strict.open(""));
      }
      String status;
      do {
        Thread.sleep(200);
        try (var socket = strict.open(Strained.request(7, QUICK))) {
          status = statusLine(socket);
        }
      } while (status.equals("HTTP/1.1 503"));

      assertThat(status).isEqualTo("HTTP/1.1 200");
      assertThat(idle).anyMatch(LimitsTest::hasEnded);
    } finally {
      for (var socket : idle) {
        socket.close();
      }
    }
  }

  private static boolean hasEnded(Socket socket) {
    try {
      socket.setSoTimeout(1);
      socket.getInputStream().readAllBytes();
      return true;
    } catch (IOException stillOpen) {
      return false;
    }
  }

  private static void writeUntilClosed(OutputStream out) throws IOException, InterruptedException {
    for (int tries = 0; tries < 600; tries++) {
      out.write('\n');
      Thread.sleep(100);
    }
  }

  private static String statusLine(Socket socket) throws IOException {
    return new String(socket.getInputStream().readNBytes("HTTP/1.1 200".length()), UTF_8);
  }

  private static String rest(Socket socket) throws IOException {
    var text = new StringBuilder();
    while (!text.toString().endsWith("}]}")) {
      int next = socket.getInputStream().read();
      assertThat(next).as("the next byte after %s", text).isNotNegative();
      text.append((char) next);
    }
    return text.toString();
  }

  private static Strained.Reply chunked(String path, int bytes) {
    var body = padded(bytes).getBytes(UTF_8);
    return server
        .post(0, path, BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))
        .join();
  }

  private static List<CompletableFuture<Strained.Reply>> burst(
      Strained to, int actor, int count, String intent) {
    return IntStream.range(0, count).mapToObj(i -> to.post(actor, EXECUTE, intent)).toList();
  }

  private static String padded(int bytes) {
    return QUICK + " ".repeat(bytes - QUICK.length());
  }

  private static String items(String clauses) {
    return "{\"resource\": \"item\", \"select\": [\"id\"], " + clauses + "}";
  }

  private static String tome(int id) {
    return "{\"resource\": \"tome\", \"select\": [\"body\"], \"where\": {\"id\": " + id + "}}";
  }
}
