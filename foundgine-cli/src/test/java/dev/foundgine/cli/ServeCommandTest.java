package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServeCommandTest {
  @TempDir Path folder;

  @Test
  void servesQuietlyUntilItIsStopped() throws Exception {
    try (var server =
        new Launched(Map.of("FOUNDGINE_DEMO_ACTOR", "visitor"), serve(Library.MODEL, 0))) {
      String url = server.url();

      assertThat(url).startsWith("http://127.0.0.1:");
      assertThat(Http.execute(url, Library.TOKEN, Library.TITLES).body()).contains("雪国");
      assertThat(Http.execute(url, null, Library.TITLES).body()).contains("雪国");
      assertThat(Http.execute(url, "wrong", Library.TITLES).statusCode()).isEqualTo(401);
      assertThat(server.terminate().err()).isEmpty();
    }
  }

  @Test
  @Timeout(120)
  void followsTheModelFileButNotItsFaults() throws Exception {
    var arguments = serve(Library.MODEL, 0);
    var file = arguments[2];
    try (var server = new Launched(Map.of(), arguments)) {
      String url = server.url();

      var renewed =
          Outcome.of("token", "--model", file, "--actor", "visitor", "--role", "reader")
              .out()
              .strip();
      server.awaitError("Reloaded");
      assertThat(Http.execute(url, renewed, Library.TITLES).body()).contains("雪国");
      assertThat(Http.execute(url, Library.TOKEN, Library.TITLES).statusCode()).isEqualTo(401);

      Library.modelFile(folder, Library.MODEL.replace("table: books", "table: novels"));
      server.awaitError("Did not reload");
      assertThat(Http.execute(url, renewed, Library.TITLES).body()).contains("雪国");
      assertThat(server.terminate().err()).contains("novels").doesNotContain("Exception");
    }
  }

  @Test
  void onStdioAnswersEveryRequestAndPrintsNothingElse() throws Exception {
    var call =
        "{\"jsonrpc\": \"2.0\", \"id\": %d, \"method\": \"tools/call\", \"params\": {\"name\": \"foundgine_query\", \"arguments\": %s}}\n";
    var input =
        IntStream.range(0, 100)
            .mapToObj(id -> call.formatted(id, Library.TITLES))
            .collect(Collectors.joining());
    var model = Library.modelFile(folder, Library.MODEL);
    try (var server =
        new Launched(
            Map.of("FOUNDGINE_DATABASE_URL", Library.URL),
            "serve",
            "--model",
            model,
            "--stdio",
            "--actor",
            "visitor")) {
      var outcome = server.finish(input);

      assertThat(outcome.out().lines())
          .hasSize(100)
          .allMatch(line -> line.startsWith("{") && line.contains("雪国"));
      assertThat(outcome.err()).isEmpty();
      assertThat(outcome.exitCode()).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--stdio, 2, --actor",
    "--actor=visitor, 2, --stdio",
    "--stdio --actor=visitor --port=1, 2, takes no --port",
    "--stdio --actor=visiter, 1, Did you mean 'visitor'",
    "--tls-cert=cert.pem, 2, --tls-key",
    "--port=0 --tls-cert=none.pem --tls-key=none.key, 1, none.pem",
    "--cors-origin=*, 2, not an origin",
    "--plugins=nowhere, 1, nowhere"
  })
  void namesAWrongOption(String options, int exitCode, String cause) throws IOException {
    var common =
        Stream.of(
            "serve",
            "--model",
            Library.modelFile(folder, Library.MODEL),
            "--database",
            Library.URL);

    var outcome =
        Outcome.of(Stream.concat(common, Stream.of(options.split(" "))).toArray(String[]::new));

    assertThat(outcome.err()).contains(cause).doesNotContain("Exception");
    assertThat(outcome.exitCode()).isEqualTo(exitCode);
  }

  @Test
  void servesReadsIfItMayNotSetUpWrites() throws Exception {
    var database =
        EmbeddedDatabase.shared()
            .createDatabase(
                """
                CREATE TABLE books (id int PRIMARY KEY, title text NOT NULL, price numeric);
                INSERT INTO books VALUES (1, 'Emma', 5);
                CREATE ROLE modest LOGIN PASSWORD 'modest';
                GRANT SELECT ON books TO modest;
                """);
    var arguments = serve(Library.MODEL.replace("{read: {Book: all}}", "{unrestricted: true}"), 0);
    arguments[4] = database.replaceFirst("//[^@]*@", "//modest:modest@");
    try (var server = new Launched(Map.of(), arguments)) {
      assertThat(Http.execute(server.url(), Library.TOKEN, Library.TITLES).body()).contains("Emma");
      assertThat(server.terminate().err()).contains("Only reads", "foundgine migrate");
    }
  }

  @Test
  void namesABusyPort() throws IOException {
    try (var busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      var outcome = Outcome.of(serve(Library.MODEL, busy.getLocalPort()));

      assertThat(outcome.exitCode()).isEqualTo(1);
      assertThat(outcome.err())
          .hasLineCount(1)
          .contains(Integer.toString(busy.getLocalPort()))
          .doesNotContain("Exception");
    }
  }

  @Test
  void refusesAModelThatDoesNotFitTheDatabase() throws IOException {
    var outcome = Outcome.of(serve(Library.MODEL.replace("table: books", "table: novels"), 0));

    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(outcome.err()).contains("library.yaml:", "novels").doesNotContain("Exception");
  }

  private String[] serve(String model, int port) throws IOException {
    return new String[] {
      "serve",
      "--model",
      Library.modelFile(folder, model),
      "--database",
      Library.URL,
      "--port=" + port
    };
  }
}
