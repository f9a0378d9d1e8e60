package dev.foundgine.cli;

import static dev.foundgine.cli.Notes.MARK;
import static dev.foundgine.cli.Notes.MODEL;
import static dev.foundgine.cli.Notes.TOKEN;
import static dev.foundgine.cli.Notes.graphql;
import static dev.foundgine.cli.Notes.json;
import static dev.foundgine.cli.Notes.toolCall;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two real servers, one of them on stdio, follow a file that is laid out as Kubernetes does. */
@Timeout(180)
class LivePolicyTest {
  private static final EmbeddedDatabase POSTGRES = EmbeddedDatabase.shared();
  private static final String DATABASE = POSTGRES.createDatabase(Notes.SQL);
  private static final String READ = json("{'resource': 'note', 'select': ['id']}");
  private static final String HELD = json("{'resource': 'held'}");
  private static final String CREATE =
      json(
          "{'operation': 'create', 'resource': 'note', 'values': {'id': 1#, 'title': 'new #'}, 'idempotencyKey': '#'}");
  private static final String WITHOUT_ANN = MODEL.replaceFirst("  ann:.*\n", "");
  private static final String ONLY_ONE = MODEL.replace("id > 0", "id < 2");

  @TempDir static Path folder;
  private static Path file;
  private static Launched server;
  private static Launched stdio;
  private static String url;

  private interface Edit {
    void make() throws IOException;
  }

  @BeforeAll
  static void start() throws IOException {
    file = Notes.writeTo(folder);
    swapLink(MODEL);
    Files.delete(file);
    Files.createSymbolicLink(file, Path.of("..data/notes.yaml"));
    var database = Map.of("FOUNDGINE_DATABASE_URL", DATABASE);
    server = new Launched(database, "serve", "--model=" + file, "--port=0", "--public-metrics");
    url = server.url();
    stdio = new Launched(database, "serve", "--model=" + file, "--stdio", "--actor=ann");
    stdio.tell(toolCall("foundgine_query", READ));
    stdio.hear();
  }

  @AfterEach
  void restore() throws Exception {
    reload(() -> swapLink(MODEL));
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
    stdio.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"token", "grant", "issuer"})
  void aRevocationStopsStatementsThatAreAlreadyRunning(String revoked) throws Exception {
    var token = revoked.equals("issuer") ? Notes.jwt("joe") : TOKEN;
    var changed =
        switch (revoked) {
          case "token" -> WITHOUT_ANN;
          case "grant" ->
              MODEL
                  .replace("      Held: all\n", "")
                  .replace("      create: [id, title, stars]\n  ", "");
          default -> MODEL.replace("audience: notes", "audience: others");
        };
    var schema = graphql("{ __schema { queryType { fields { name } } } }");
    assertThat(post("/graphql", token, schema).join()).contains("\"held\"");
    var answers = new ArrayList<String>();
    try (var holder = POSTGRES.connect(DATABASE)) {
      values(holder, "SELECT pg_advisory_lock(1)");
      var running = sendThroughEveryDoor(token);
      var waiting = new HashSet<String>();
      while (waiting.size() < running.size() + 2) {
        waiting.addAll(
            values(
                holder,
                "SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()"));
        Thread.sleep(20);
      }
      reload(() -> swapLink(changed));
      values(holder, "SELECT pg_advisory_unlock(1)");
      running.forEach(answer -> answers.add(answer.join()));
      answers.addAll(List.of(stdio.hear(), stdio.hear()));
      assertThat(answers)
          .allSatisfy(
              answer -> assertThat(answer).contains("stale_authorization").doesNotContain(MARK));

      for (var later : sendThroughEveryDoor(token)) {
        assertThat(later.join()).containsAnyOf("invalid_token", "denied");
      }
      assertThat(post("/graphql", token, schema).join()).doesNotContain("\"held\"");
      var overStdio = List.of(stdio.hear(), stdio.hear());
      if (revoked.equals("issuer")) {
        // Its actor needs no issuer, and goes on.
        values(holder, "DELETE FROM notes WHERE id = 14 RETURNING id");
      } else {
        assertThat(overStdio).allMatch(answer -> answer.contains("denied"));
      }
      assertThat(values(holder, "SELECT id FROM notes")).containsExactlyInAnyOrder("1", "2");
    }
  }

  private static List<CompletableFuture<String>> sendThroughEveryDoor(String token)
      throws IOException {
    var key = "\"idempotencyKey\": \"" + System.nanoTime();
    var create = CREATE.replace("\"idempotencyKey\": \"", key);
    stdio.tell(toolCall("foundgine_query", HELD));
    stdio.tell(toolCall("foundgine_mutate", create.replace("#", "4")));
    return List.of(
        post("/foundgine/execute", token, HELD),
        post("/foundgine/execute", token, create.replace("#", "1")),
        post("/mcp", token, toolCall("foundgine_query", HELD)),
        post("/mcp", token, toolCall("foundgine_mutate", create.replace("#", "2"))),
        // Its first field has been read by the time that the second waits.
        post("/graphql", token, graphql("{ note { title } held { title } }")),
        post(
            "/graphql",
            token,
            graphql(
                "mutation { createNote(values: {id: 13, title: 'new'}, idempotencyKey: '3') { id } }")));
  }

  @Test
  void aTokenThatIsRevokedWhileItsBodyComesIsRefused() throws Exception {
    var address = URI.create(url);
    try (var socket = new Socket(address.getHost(), address.getPort())) {
      var head =
          "POST /foundgine/execute HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n"
              .formatted(address.getAuthority(), Notes.jwt("joe"), READ.length());
      var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      socket.getOutputStream().write(head.getBytes(UTF_8));
      assertThat(in.readLine() + in.readLine()).contains("100");

      reload(() -> swapLink(MODEL.replace("audience: notes", "audience: others")));
      socket.getOutputStream().write(READ.getBytes(UTF_8));

      assertThat(in.readLine()).contains("401");
    }
  }

  @Test
  void aRevocationWaitsForNoLockAndNoNewConnection() throws Exception {
    var allow =
        "ALTER DATABASE " + URI.create(DATABASE).getPath().substring(1) + " ALLOW_CONNECTIONS ";
    try (var holder = POSTGRES.connect(DATABASE);
        var lock = holder.createStatement()) {
      POSTGRES.execute(Library.URL, allow + false);
      lock.execute("BEGIN; LOCK TABLE notes");
      reload(() -> swapLink(WITHOUT_ANN));

      assertThat(Http.execute(url, TOKEN, READ).statusCode()).isEqualTo(401);

      reload(() -> swapLink(WITHOUT_ANN.replace("{read: {Note: [id]}}", "{read: {Held: [id]}}")));
      assertThat(Http.execute(url, TOKEN + "-gus", READ).statusCode()).isEqualTo(403);

      lock.execute("ROLLBACK");
      assertThat(Http.execute(url, TOKEN + "-gus", HELD).statusCode()).isEqualTo(200);
    } finally {
      POSTGRES.execute(Library.URL, allow + true);
    }
  }

  @Test
  void noRequestSeesAMixOfTwoModels() throws Exception {
    var other =
        MODEL
            .replace("id > 0", "id > 1")
            .replace("title: text, secret", "title: {type: text, column: shop}, secret");
    var twice = graphql("{ a: note { id title } b: note { id title } }");
    var before = data(post("/graphql", TOKEN, twice).join());
    Set<Object> seen = ConcurrentHashMap.newKeySet();
    var stop = new AtomicBoolean();
    var asking =
        CompletableFuture.runAsync(
            () -> {
              while (!stop.get()) {
                var answer = post("/graphql", TOKEN, twice).join();
                seen.add(
                    data(answer) == null && answer.contains("stale_authorization")
                        ? before
                        : String.valueOf(data(answer)));
              }
            });
    var after = new HashSet<>();
    try {
      for (var edit :
          List.<Edit>of(
              () -> swapLink(other),
              () -> Files.writeString(file, MODEL),
              () ->
                  Files.move(
                      Files.writeString(folder.resolve("next"), other),
                      file.toRealPath(),
                      ATOMIC_MOVE))) {
        reload(edit);
        after.add(data(post("/graphql", TOKEN, twice).join()));
      }
    } finally {
      stop.set(true);
    }
    asking.join();

    assertThat(after).hasSize(2).contains(before).containsAll(seen);
  }

  @Test
  void aFileThatIsCutShortBeforeARowRuleIsNotServed() throws Exception {
    reload(() -> swapLink(ONLY_ONE));
    int cut = ONLY_ONE.indexOf("        where:");
    reload(
        () -> {
          long start = System.nanoTime();
          try (var out = Files.newOutputStream(file)) {
            out.write(ONLY_ONE.substring(0, cut).getBytes(UTF_8));
            while (Duration.ofNanos(System.nanoTime() - start).toMillis() < 700) {
              var rows = data(post("/foundgine/execute", TOKEN, READ).join());
              // A writer that stalls for longer than that is taken to have finished.
              if (Duration.ofNanos(System.nanoTime() - start).toSeconds() < 2) {
                assertThat(rows).isEqualTo(json("[{'id':1}]"));
              }
            }
            out.write(ONLY_ONE.substring(cut).getBytes(UTF_8));
          }
        });
  }

  @Test
  void aCopyThatKeepsTheSizeAndTheTimeIsNoticed() throws Exception {
    var time = Files.getLastModifiedTime(file);
    reload(
        () -> {
          Files.writeString(file, MODEL.replace(Digests.sha256(TOKEN), Digests.sha256("new")));
          Files.setLastModifiedTime(file, time);
        });

    assertThat(Http.execute(url, TOKEN, READ).statusCode()).isEqualTo(401);
    assertThat(Http.execute(url, "new", READ).statusCode()).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"table: [notes", "table: novels"})
  void aFaultyModelIsRefusedAndShowsInTheMetrics(String fault) throws Exception {
    assertThat(metrics()).contains("foundgine_model_outdated 0");

    await("Did not reload", () -> swapLink(ONLY_ONE.replace("table: notes", fault)));

    assertThat(data(Http.execute(url, TOKEN, READ).body())).isEqualTo(json("[{'id':1},{'id':2}]"));
    assertThat(metrics())
        .contains("foundgine_model_outdated 1")
        .containsPattern("foundgine_model_reloads_total.outcome=\"refused\". [1-9]");
  }

  private static void swapLink(String model) throws IOException {
    var version = Files.createTempDirectory(folder, "..version");
    Files.writeString(version.resolve("notes.yaml"), model);
    var link = Files.createSymbolicLink(folder.resolve("..next"), version.getFileName());
    Files.move(link, folder.resolve("..data"), ATOMIC_MOVE);
  }

  private static void reload(Edit edit) throws Exception {
    await("Reloaded", edit);
  }

  private static void await(String notice, Edit edit) throws Exception {
    int ofServer = server.errors().length();
    int ofStdio = stdio.errors().length();
    edit.make();
    while (server.errors().indexOf(notice, ofServer) < 0
        || stdio.errors().indexOf(notice, ofStdio) < 0) {
      Thread.sleep(20);
    }
  }

  private static CompletableFuture<String> post(String path, String token, String body) {
    return Http.send(url + path, token, body).thenApply(HttpResponse::body);
  }

  private static String metrics() {
    return post("/metrics", null, null).join();
  }

  private static String data(String answer) {
    var data = Json.asObject(Json.parse(answer)).get("data");
    return data == null ? null : Json.text(data);
  }

  private static List<String> values(Connection connection, String sql) throws SQLException {
    try (var statement = connection.createStatement();
        var rows = statement.executeQuery(sql)) {
      var values = new ArrayList<String>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }
}
