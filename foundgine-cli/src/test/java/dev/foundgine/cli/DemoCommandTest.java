package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class DemoCommandTest {

  @Test
  void walksThroughTwelveStagesToTheAnswer() throws Exception {
    try (var demo = new Launched(Map.of("LC_ALL", "C"), "demo")) {
      var outcome = demo.finish("");

      assertThat(outcome.err()).hasLineCount(1).startsWith("Starting");
      assertThat(outcome.exitCode()).isZero();
      assertThat(outcome.out())
          .containsSubsequence(
              IntStream.rangeClosed(1, 12).mapToObj(n -> "── " + n + ". ").toList())
          .containsSubsequence(
              "2026-08-31",
              "purchaseOrder.query",
              "foundgine_ground",
              "PurchaseOrder.overdue",
              "SELECT",
              "The answer",
              "po-7734 is 19 days late",
              "po-7791 is 11 days late",
              "Lonestar Components (sup-118)",
              "A tie is asked back",
              "clarification_needed",
              "So is a typo",
              "Acme Industial",
              "clarification_needed",
              "Acme Industrial")
          .contains("Supplier.NegotiatedCost", "Northstar Supply", "Southline Parts")
          .doesNotContain("po-7702", "po-7718", "po-7840", "po-7756", "41.75", "\033");
    }
  }

  @Test
  void servesByTheModelsRulesAndLeavesNothingBehind() throws Exception {
    try (var demo = new Launched(Map.of(), "demo", "--serve", "--port=0")) {
      String url = demo.url();
      String explained = "{\"resource\": \"supplier\", \"explain\": true}";

      assertThat(Http.execute(url, "demo-admin", explained).body()).contains("\"trace\"");
      assertThat(Http.execute(url, "demo-agent-42", explained).body()).doesNotContain("\"trace\"");
      assertThat(Http.execute(url, null, explained).statusCode()).isEqualTo(401);

      List<ProcessHandle> children = demo.process.children().toList();
      Path folder = databaseFolder(children);
      assertThat(folder).isDirectory();
      assertThat(demo.terminate().out()).contains("curl " + url, "\"url\": \"" + url + "/mcp\"");
      assertThat(folder).doesNotExist();
      assertThat(children).noneMatch(ProcessHandle::isAlive);
    }
  }

  @Test
  void removesItsDatabaseEvenWhenKilled() throws Exception {
    try (var demo = new Launched(Map.of(), "demo", "--serve", "--port=0")) {
      assertThat(demo.url()).startsWith("http://127.0.0.1:");
      Path folder = databaseFolder(demo.process.children().toList());

      demo.process.destroyForcibly();

      for (int looks = 0; looks < 3000 && folder.toFile().exists(); looks++) {
        Thread.sleep(20);
      }
      assertThat(folder).doesNotExist();
    }
  }

  private static Path databaseFolder(List<ProcessHandle> children) {
    return children.stream()
        .flatMap(child -> child.info().arguments().stream().flatMap(Arrays::stream))
        .filter(argument -> argument.contains("foundgine-postgres-"))
        .map(Path::of)
        .findFirst()
        .orElseThrow();
  }
}
