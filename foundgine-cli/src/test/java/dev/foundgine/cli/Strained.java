package dev.foundgine.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A real server under the launcher's JVM options, which dies of any lack of memory. */
final class Strained implements AutoCloseable {
  static final String EXECUTE = "/foundgine/execute";
  static final String QUICK = "{\"resource\": \"item\", \"select\": [\"id\"], \"limit\": 1}";
  static final int ACTORS = 16;

  static final String URL =
      EmbeddedDatabase.shared()
          .createDatabase(
              """
              CREATE TABLE items (id int PRIMARY KEY, name text, parent_id int, page_id int);
              INSERT INTO items SELECT i, 'item ' || i, nullif(i - 1, 0), 1
                FROM generate_series(1, 50001) i;
              CREATE INDEX ON items (parent_id);
              CREATE TABLE pages (id int PRIMARY KEY, body text);
              INSERT INTO pages SELECT i, repeat('x', 13000) FROM generate_series(1, 1000) i;
              CREATE TABLE tomes (id int PRIMARY KEY, body text, marks int[]);
              INSERT INTO tomes VALUES (1, repeat('x', (16 << 20) - 100), NULL),
                (2, repeat('x', (16 << 20) + 1), NULL), (3, repeat('x', 39900), NULL),
                (4, repeat('x', 40001), NULL), (5, repeat(chr(1), 15000000), NULL),
                (6, 'Ж' || repeat('x', 16000000), NULL), (7, '', array_fill(1, ARRAY[3500000]));
              CREATE TABLE notes (id serial PRIMARY KEY, body text, page_id int);
              INSERT INTO notes (body) VALUES ('first'), ('second');
              CREATE TABLE gates AS SELECT 1 AS id;
              ALTER TABLE gates ADD PRIMARY KEY (id);
              CREATE VIEW naps AS SELECT 1 AS id FROM pg_sleep(0.2);
              ANALYZE;
              """);

  private static final String MODEL =
      """
      version: 1
      limits: {%s}
      entities:
        Item:
          table: items
          key: id
          label: name
          fields: {id: int, name: text, parentId: int, pageId: int}
          relationships:
            parent: {one: Item, join: {parentId: id}}
            page: {one: Page, join: {pageId: id}}
        Page:
          table: pages
          key: id
          fields: {id: int, body: text}
          relationships:
            items: {many: Item, join: {id: pageId}}
        Tome: {table: tomes, key: id, fields: {id: int, body: text, marks: "int[]"}}
        Note:
          table: notes
          key: id
          fields: {id: int, body: text, pageId: int}
          relationships:
            page: {one: Page, join: {pageId: id}}
        Gate: {table: gates, key: id, fields: {id: int}}
        Nap: {table: naps, key: id, fields: {id: int}}
      roles:
        user:
          read: {Item: all, Page: all, Tome: all, Note: all, Gate: all, Nap: all}
          write: {Note: {create: [body, pageId], update: [body]}}
      actors:
      %s
      """;

  private static final Pattern CODE = Pattern.compile("\\\\?\"code\\\\?\":\\\\?\"(\\w+)");
  private static final int KEPT_BYTES = 64 << 10;
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .executor(Executors.newVirtualThreadPerTaskExecutor())
          .build();

  /** A response, of whose body only the start is kept. */
  record Reply(int status, boolean saysWhenToRetry, String text, long bytes) {
    /** The code of its first error, through whichever door; or "ok". */
    String outcome() {
      var code = CODE.matcher(text);
      return code.find() ? code.group(1) : status == 200 ? "ok" : status + " " + text;
    }
  }

  private final Launched server;
  private final URI base;

  Strained(String limits, String... jvmOptions) throws IOException {
    var model = Files.createTempFile("foundgine-", ".yaml");
    model.toFile().deleteOnExit();
    var actors =
        joined(
            ACTORS,
            "\n",
            i -> "  a%d: {role: user, tokenSha256: \"%s\"}".formatted(i, Digests.sha256(token(i))));
    Files.writeString(model, MODEL.formatted(limits, actors));
    var options = new ArrayList<>(List.of("@../distribution/bin/jvm.options"));
    options.add("-XX:+ExitOnOutOfMemoryError");
    options.addAll(List.of(jvmOptions));
    server =
        new Launched(
            options,
            Map.of("FOUNDGINE_DATABASE_URL", URL),
            "serve",
            "--model=" + model,
            "--port=0");
    base = URI.create(server.url());
  }

  static String token(int actor) {
    return "token-of-a" + actor;
  }

  static String joined(int count, String between, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(between));
  }

  /** A write of {@code members}, under a new key. */
  static String write(String members) {
    return "{%s, \"idempotencyKey\": \"%s\"}".formatted(members, UUID.randomUUID());
  }

  static String overMcp(String intent) {
    return """
        {"jsonrpc": "2.0", "id": 1, "method": "tools/call",
         "params": {"name": "foundgine_query", "arguments": %s}}"""
        .formatted(intent);
  }

  static String overGraphql(String query) {
    return Json.text(Map.of("query", query));
  }

  Reply ask(int actor, String intent) {
    return post(actor, EXECUTE, intent).join();
  }

  CompletableFuture<Reply> post(int actor, String path, String body) {
    return post(actor, path, HttpRequest.BodyPublishers.ofString(body));
  }

  CompletableFuture<Reply> post(int actor, String path, HttpRequest.BodyPublisher body) {
    var request =
        HttpRequest.newBuilder(base.resolve(path))
            .timeout(Duration.ofMinutes(3))
            .header("Content-Type", "application/json")
            .header("Authorization", "Bearer " + token(actor))
            .POST(body);
    return CLIENT
        .sendAsync(request.build(), HttpResponse.BodyHandlers.ofInputStream())
        .thenApplyAsync(Strained::reply, CLIENT.executor().orElseThrow());
  }

  private static Reply reply(HttpResponse<InputStream> response) {
    try (var body = response.body()) {
      var start = body.readNBytes(KEPT_BYTES);
      return new Reply(
          response.statusCode(),
          response.headers().firstValue("Retry-After").isPresent(),
          new String(start, UTF_8),
          start.length + body.transferTo(OutputStream.nullOutputStream()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A connection that has sent {@code text}, and whose kernel takes little of an answer. */
  Socket open(String text) throws IOException {
    var socket = new Socket();
    socket.setReceiveBufferSize(4096);
    socket.setSoTimeout(180_000);
    socket.connect(new InetSocketAddress(base.getHost(), base.getPort()));
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return socket;
  }

  static String head(int actor, String framing) {
    return "POST %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n%s\r\n\r\n"
        .formatted(EXECUTE, token(actor), framing);
  }

  static String request(int actor, String intent) {
    return head(actor, "Content-Length: " + intent.length()) + intent;
  }

  /** Waits until so many of the database's sessions wait for a lock. */
  static void awaitBlocked(int sessions) throws SQLException, InterruptedException {
    var blocked =
        "SELECT FROM pg_stat_activity WHERE datname = current_database()"
            + " AND wait_event_type = 'Lock' HAVING count(*) >= "
            + sessions;
    try (var connection = EmbeddedDatabase.shared().connect(URL);
        var statement = connection.createStatement()) {
      for (int tries = 0; !statement.executeQuery(blocked).next(); tries++) {
        assertThat(tries).as("looks for blocked sessions").isLessThan(3_000);
        Thread.sleep(20);
      }
    }
  }

  /** A line of Linux's account of the process, such as VmHWM, in megabytes; elsewhere 0. */
  long megabytes(String name) throws IOException {
    var status = Path.of("/proc", String.valueOf(server.process.pid()), "status");
    return Files.exists(status)
        ? Files.readAllLines(status).stream()
            .filter(line -> line.startsWith(name))
            .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
            .sum()
        : 0;
  }

  void assertHealthy() throws IOException {
    assertThat(server.errors()).doesNotContain("OutOf", "Exception", "\tat ");
    assertThat(ask(ACTORS - 1, QUICK).outcome()).isEqualTo("ok");
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
