package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.syntax.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryCommandTest {
  @TempDir Path folder;
  private String model;

  @BeforeEach
  void writeModel() throws IOException {
    model = Library.modelFile(folder, Library.MODEL);
  }

  @Test
  void readsStandardInputAndTheEnvironmentAndWritesUtf8InAnyLocale() throws Exception {
    var environment = Map.of("FOUNDGINE_DATABASE_URL", Library.URL, "LC_ALL", "C");
    try (var query = new Launched(environment, "query", "--model", model, "--actor=visitor", "-")) {
      var outcome = query.finish(Library.TITLES);

      assertThat(outcome.err()).isEmpty();
      assertThat(outcome.exitCode()).isZero();
      assertThat(Json.text(answer(outcome).get("data")))
          .isEqualTo("[{\"title\":\"Les Misérables\"},{\"title\":\"雪国\"}]");
    }
  }

  @Test
  void explainsToARoleThatMayNotAskForItself() throws IOException {
    var explained = query(Library.URL, "visitor", "\uFEFF" + Library.TITLES + "\r\n", "--explain");
    var unasked = query(Library.URL, "visitor", "{\"resource\": \"book\", \"explain\": true}");

    assertThat(Json.asArray(answer(explained).get("trace"))).hasSize(12);
    assertThat(answer(unasked)).doesNotContainKey("trace");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"resource": "book",                         | invalid
          []                                           | invalid
          {"resource": "book", "select": ["titel"]}    | invalid
          {"resource": "book", "where": {"price": 9}}  | denied
          """)
  void anyOtherStatusIsPrintedAndExitsWithOne(String intent, String status) throws IOException {
    var outcome = query(Library.URL, "visitor", intent, "--explain");

    assertThat(answer(outcome)).containsEntry("status", status);
    assertThat(outcome.exitCode()).isEqualTo(1);
  }

  @Test
  void refusesAnIntentPastTheLimit() throws IOException {
    var outcome = query(Library.URL, "visitor", Library.TITLES + " ".repeat(1 << 20), "--explain");

    assertThat(answer(outcome)).containsEntry("status", "limit_exceeded");
  }

  @Test
  void namesAnUnknownActor() throws IOException {
    assertFails(query(Library.URL, "visiter", Library.TITLES), "Did you mean 'visitor'?");
  }

  @Test
  void namesAMissingIntentFile() {
    assertFails(run(Library.URL, "visitor", "absent.json"), "absent.json");
    assertFails(run(Library.URL, "visitor", Library.TITLES), "pipe it");
  }

  @Test
  void namesAnUnreachableDatabase() throws IOException {
    int port;
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = socket.getLocalPort();
    }
    String url = "postgresql://ann:hunter2@127.0.0.1:" + port + "/db";

    assertFails(query(url, "visitor", Library.TITLES), "127.0.0.1:" + port);
  }

  @Test
  void namesAWrongPasswordWithoutShowingIt() throws IOException {
    assertFails(query(Library.URL.replace("@", "hunter2@"), "visitor", Library.TITLES), "password");
  }

  @Test
  void namesAMalformedUrl() throws IOException {
    assertFails(
        query("mysql://ann:hunter2@127.0.0.1/db", "visitor", Library.TITLES), "postgresql://");
  }

  private static void assertFails(Outcome outcome, String cause) {
    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err())
        .hasLineCount(1)
        .contains(cause)
        .doesNotContain("Exception", "hunter2");
  }

  private static Map<String, Object> answer(Outcome outcome) {
    return Json.asObject(Json.parse(outcome.out()));
  }

  private Outcome query(String url, String actor, String intent, String... options)
      throws IOException {
    return run(
        url, actor, Files.writeString(folder.resolve("intent.json"), intent).toString(), options);
  }

  private Outcome run(String url, String actor, String intentFile, String... options) {
    var arguments =
        Stream.of("query", "--model", model, "--database", url, "--actor", actor, intentFile);
    return Outcome.of(Stream.concat(arguments, Stream.of(options)).toArray(String[]::new));
  }
}
