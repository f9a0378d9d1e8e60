package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
