package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitCommandTest {
  @TempDir Path folder;

  @Test
  void writesADraftThatPassesCheckAndSaysWhatComesNext() {
    var file = folder.resolve("my model.yaml").toString();

    var init = Outcome.of("init", "--database", Library.URL, "--out", file);
    var check = Outcome.of("check", "--database", Library.URL, "--model", file);

    assertThat(init.exitCode()).as(init.err()).isZero();
    assertThat(init.out())
        .contains("Drafted 1 entity", "token --model '" + file + "' --actor agent", "mcpServers")
        .doesNotContain(URI.create(Library.URL).getUserInfo());
    assertThat(check.out()).contains("no errors, no warnings");
    assertThat(folder.resolve("foundgine.schema.json"))
        .hasSameTextualContentAs(Path.of("../docs/foundgine.schema.json"));
  }

  @Test
  void overwritesNothing() throws IOException {
    var mine = Files.writeString(folder.resolve("foundgine.schema.json"), "mine");
    var other = folder.resolve("other.yaml").toString();

    var onto = Outcome.of("init", "--database", Library.URL, "--out", mine.toString());
    var beside = Outcome.of("init", "--database", Library.URL, "--out", other);

    assertThat(onto.exitCode()).isEqualTo(1);
    assertThat(onto.err()).contains("never overwrites");
    assertThat(beside.exitCode()).isZero();
    assertThat(mine).hasContent("mine");
  }

  @ParameterizedTest
  @CsvSource({
    "m.yaml,      --schema=pubilc,      Did you mean 'public'?",
    "m.yaml,      --tenant-column=org,  No table has a column 'org'",
    "none/m.yaml, --schema=public,      its folder does not exist"
  })
  void namesTheCauseAndWritesNothing(String file, String option, String cause) {
    var init =
        Outcome.of("init", "--database", Library.URL, "--out=" + folder.resolve(file), option);

    assertThat(init.exitCode()).isEqualTo(1);
    assertThat(init.err()).contains(cause).hasLineCount(1);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void listsAllThatIsToBeCheckedAndGuessesOnlyWhenAsked() {
    var secrets =
        IntStream.range(0, 30)
            .mapToObj(i -> "secret_" + i + " text")
            .collect(Collectors.joining(", "));
    var url =
        EmbeddedDatabase.shared()
            .createDatabase(
                """
                CREATE TABLE shelf (id int PRIMARY KEY, %s);
                CREATE TABLE jar (shelf_id int);
                ALTER TABLE jar ENABLE ROW LEVEL SECURITY;
                """
                    .formatted(secrets));
    var plain = folder.resolve("plain.yaml");
    var guessed = folder.resolve("guessed.yaml");

    var init = Outcome.of("init", "--database", url, "--out=" + plain);
    var guess = Outcome.of("init", "--database", url, "--out=" + guessed, "--guess-relationships");

    assertThat(init.out())
        .contains("Shelf.secret29", "--guess-relationships")
        .containsPattern("row-level security.*:\n  Jar\n");
    assertThat(guess.out()).contains("check each:\n  Jar.shelfId\n");
    assertThat(plain).content().doesNotContain("one: Shelf");
    assertThat(guessed).content().contains("one: Shelf");
  }

  @Test
  void refusesAnEmptyDatabase() {
    var url = EmbeddedDatabase.shared().createDatabase("");

    var init = Outcome.of("init", "--database", url, "--out=" + folder.resolve("m.yaml"));

    assertThat(init.err()).contains("has no tables");
    assertThat(folder).isEmptyDirectory();
  }
}
