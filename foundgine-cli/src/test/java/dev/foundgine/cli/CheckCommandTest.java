package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.cli.demo.SupplyChain;
import dev.foundgine.embedded.EmbeddedDatabase;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  @TempDir Path folder;

  @Test
  void theSampleIsCleanAgainstItsDatabase() {
    var outcome =
        Outcome.of(
            "check",
            "--model=../samples/supply-chain/src/main/resources/supply-chain/foundgine.yaml",
            "--database=" + EmbeddedDatabase.shared().createDatabase(SupplyChain.sql()));

    assertThat(outcome.out()).contains("no errors, no warnings (checked against the database)");
    assertThat(outcome.exitCode()).isZero();
  }

  @Test
  void advisesIndexesForPicksUntilTheyAreCreated() {
    var url = EmbeddedDatabase.shared().createDatabase(SupplyChain.sql());
    var model = "--model=../samples/supply-chain/src/main/resources/supply-chain/foundgine.yaml";

    assertThat(Outcome.of("check", model, "--database=" + url).out())
        .hasLineCount(2)
        .contains("--indexes");
    var advice =
        Outcome.of("check", model, "--database=" + url, "--indexes").out().lines().toList();
    advice.stream()
        .filter(line -> line.endsWith(";"))
        .forEach(statement -> EmbeddedDatabase.shared().execute(url, statement));

    assertThat(advice).anyMatch(line -> line.startsWith("CREATE INDEX"));
    assertThat(Outcome.of("check", model, "--database=" + url).out()).hasLineCount(1);
  }

  @Test
  void printsShortAdviceUnasked() throws IOException {
    String file =
        Library.modelFile(
            folder, Library.MODEL.replace("key: [id]", "key: [id]\n    label: title"));

    assertThat(Outcome.of("check", "--model", file, "--database", Library.URL).out())
        .contains("CREATE INDEX");
  }

  @Test
  void listsEveryFaultWithItsLine() throws IOException {
    String file =
        Library.modelFile(
            folder,
            Library.MODEL
                .replace("title: text", "title: txt")
                .replace("role: reader", "role: raeder"));

    var outcome = Outcome.of("check", "--model", file);

    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(outcome.out())
        .contains("library.yaml:8: error", "library.yaml:13: error", "2 errors");
  }

  @Test
  void onlyADatabaseShowsAMissingColumn() throws IOException {
    String file = Library.modelFile(folder, Library.MODEL.replace("title: text", "isbn: text"));

    var alone = Outcome.of("check", "--model", file);
    var connected = Outcome.of("check", "--model", file, "--database", Library.URL);

    assertThat(alone.exitCode()).isZero();
    assertThat(alone.out()).contains("not checked against a database");
    assertThat(connected.exitCode()).isEqualTo(1);
    assertThat(connected.out()).contains("library.yaml:8: error", "isbn");
  }

  @Test
  void namesAMissingFile() {
    var outcome = Outcome.of("check", "--model", folder.resolve("absent.yaml").toString());

    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(outcome.out()).contains("absent.yaml", "1 error");
  }
}
