package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.model.Actor;
import dev.foundgine.model.Caller;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.syntax.Digests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenCommandTest {
  private Path file;

  @BeforeEach
  void writeModel(@TempDir Path folder) throws IOException {
    file = Path.of(Library.modelFile(folder, Library.MODEL));
  }

  private Outcome token(String options) {
    return Outcome.of(("token --model " + file + " " + options).split(" "));
  }

  @Test
  void printsOnlyTheTokenAndRenewingKeepsTheRest() {
    var first = token("--actor ann --role reader --tenant 7 --attribute a=1 --attribute a=x=y");
    var second = token("--actor ann --attribute b=2");

    assertThat(second.out()).matches("fg_[\\w-]{43}\\R").isNotEqualTo(first.out());
    assertThat(second.err()).isEmpty();
    var actors = ModelFile.load(file).actors();
    assertThat(actors).containsKey("visitor");
    assertThat(actors.get("ann"))
        .usingRecursiveComparison()
        .ignoringFields("caller.credential")
        .isEqualTo(
            new Actor(
                new Caller("ann", "reader", "7", Map.of("a", List.of("1", "x=y"), "b", "2")),
                Digests.sha256(second.out().strip())));
  }

  @ParameterizedTest
  @CsvSource({
    "--actor ann --role raeder,                  1, Did you mean 'reader'?",
    "--actor ann,                                1, needs a role",
    "--actor visitor --attribute tenant=1,       1, already has a meaning",
    "--actor ann --role reader --attribute state, 2, NAME=VALUE",
    "--actor= --role reader,                     2, cannot be empty"
  })
  void refusesAndLeavesTheFile(String options, int exitCode, String cause) {
    var outcome = token(options);

    assertThat(outcome.exitCode()).isEqualTo(exitCode);
    assertThat(outcome.err()).contains(cause);
    assertThat(outcome.out()).isEmpty();
    assertThat(file).hasContent(Library.MODEL);
  }
}
