package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.syntax.Digests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One key has one effect, whatever happens to the servers, each a process of its own. */
class ExactlyOnceTest {
  private static final EmbeddedDatabase SERVER = EmbeddedDatabase.shared();
  private static final String URL =
      SERVER.createDatabase(
          "create table tallies (id int primary key, total int); insert into tallies values (1, 0)");
  private static final String TOKEN = "clerk-token";
  private static final String MODEL =
      """
      version: 1
      limits: {timeout: 60s}
      entities:
        Tally: {table: tallies, key: id, fields: {id: int, total: int}}
      roles:
        clerk: {read: {Tally: all}, write: {Tally: {update: [total]}}}
      actors:
        clerk: {role: clerk, tokenSha256: %s}
      """
          .formatted(Digests.sha256(TOKEN));

  private static Path model;
  private static Tripwire tripwire;
  private static Instance steady;
  private static Instance fragile;

  private record Instance(Launched launched, String url) {
    static Instance on(String database) throws IOException {
      var launched =
          new Launched(Map.of(), "serve", "--model=" + model, "--database=" + database, "--port=0");
      return new Instance(launched, launched.url());
    }

    String add(String key) throws IOException, InterruptedException {
      return Http.execute(
              url,
              TOKEN,
              """
          {"operation": "update", "resource": "tally", "where": {"id": 1}, "set": {"total": {"add": 1}}, "idempotencyKey": "%s"}
          """
                  .formatted(key))
          .body();
    }
  }

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    model = Files.writeString(folder.resolve("foundgine.yaml"), MODEL);
    tripwire = new Tripwire(SERVER.port());
    steady = Instance.on(URL);
    fragile = behindTheTripwire();
  }

  private static Instance behindTheTripwire() throws IOException {
    return Instance.on(
        URL.replace(":" + SERVER.port() + "/", ":" + tripwire.port() + "/")
            .replaceFirst("(\\?.*)?$", "?sslmode=disable"));
  }

  @AfterAll
  static void stop() throws IOException {
    steady.launched.close();
    fragile.launched.close();
    tripwire.close();
  }

  @Test
  void sixtyFourCopiesOverTwoServersWriteOnceAndGetOneAnswer() throws Exception {
    int before = total();
    var answers = new ArrayList<String>();

    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      var copies =
          IntStream.range(0, 64)
              .<Callable<String>>mapToObj(i -> () -> (i % 2 == 0 ? steady : fragile).add("copied"))
              .toList();
      for (var answer : threads.invokeAll(copies)) {
        answers.add(answer.get());
      }
    }

    assertThat(total()).isEqualTo(before + 1);
    var first = answers.stream().filter(answer -> answer.contains("\"replayed\":false")).toList();
    assertThat(first).hasSize(1);
    assertThat(answers)
        .containsOnly(
            first.getFirst(), first.getFirst().replace("\"replayed\":false", "\"replayed\":true"));
  }

  @ParameterizedTest(name = "the statement arrives: {0}")
  @ValueSource(booleans = {false, true})
  void aConnectionCutAtAnyStatementLeavesOneEffect(boolean delivered) throws Exception {
    var last = "";
    boolean lastWasWritten = false;
    for (int point = 1; ; point++) {
      var key = "cut " + delivered + point;
      fragile.add("before " + key);
      int before = total();
      tripwire.arm(point, delivered, () -> {});
      var answer = fragile.add(key);
      if (!tripwire.disarm()) {
        break;
      }
      last = answer;
      lastWasWritten = total() > before;

      assertThat(answer)
          .containsAnyOf(
              lastWasWritten ? "\"status\":\"ok\"" : "database_unavailable", "outcome_unknown");
      assertThat(fragile.add(key)).contains("\"replayed\":" + lastWasWritten);
      assertThat(total()).isEqualTo(before + 1);
    }
    assertThat(last).as("at the commit").contains("unavailable", "outcome_unknown");
    assertThat(lastWasWritten).isEqualTo(delivered);
  }

  @Test
  void aServerKilledAfterAnyStatementLeavesOneEffect() throws Exception {
    var replayed = new ArrayList<Boolean>();
    for (int point = 1; !replayed.contains(true); point++) {
      var key = "killed " + point;
      fragile.add("before " + key);
      int before = total();
      var process = fragile.launched.process;
      tripwire.arm(point, true, () -> process.destroyForcibly().onExit().join());

      assertThatThrownBy(() -> fragile.add(key)).isInstanceOf(IOException.class);

      assertThat(tripwire.disarm()).isTrue();
      replayed.add(steady.add(key).contains("\"replayed\":true"));
      assertThat(total()).isEqualTo(before + 1);
      fragile.launched.close();
      fragile = behindTheTripwire();
    }
    assertThat(replayed).hasSizeGreaterThan(2);
  }

  private static int total() throws SQLException {
    try (var connection = SERVER.connect(URL);
        var rows = connection.createStatement().executeQuery("select total from tallies")) {
      rows.next();
      return rows.getInt(1);
    }
  }
}
