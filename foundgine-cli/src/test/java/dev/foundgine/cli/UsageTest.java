package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {

  @ParameterizedTest
  @ValueSource(strings = {"demo", "serve", "check", "test", "access", "query"})
  void everyCommandHasHelpAndIsListed(String command) {
    var help = Outcome.of(command, "--help");

    assertThat(help.exitCode()).isZero();
    assertThat(help.out()).startsWith("Usage: foundgine " + command);
    assertThat(Outcome.of("--help").out()).contains("  " + command + " ");
  }

  @Test
  void bashCompletesCommandsAndTheirOptions(@TempDir Path folder) throws Exception {
    var script = Files.writeString(folder.resolve("completion"), Outcome.of("completion").out());
    var bash =
        new ProcessBuilder(
                "bash",
                "-c",
                """
                source "$0"
                COMP_WORDS=(foundgine ser) COMP_CWORD=1 COMP_LINE='foundgine ser'
                _complete_foundgine; echo "${COMPREPLY[@]}"
                COMP_WORDS=(foundgine serve --mo) COMP_CWORD=2 COMP_LINE='foundgine serve --mo'
                _complete_foundgine; echo "${COMPREPLY[@]}"
                """,
                script.toString())
            .start();

    assertThat(bash.inputReader().lines()).containsExactly("serve", "--model");
  }

  @Test
  void noCommandShowsTheCommands() {
    var outcome = Outcome.of();

    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(outcome.err()).contains("Usage: foundgine", "demo");
  }

  @ParameterizedTest
  @CsvSource({
    "serv,                                    foundgine serve",
    "check,                                   --model",
    "demo --port 9000,                        --port needs --serve",
    "demo --serve --port 65536,               0 to 65535",
    "demo --serve --port http,                0 to 65535",
    "serve --model m.yaml,                    FOUNDGINE_DATABASE_URL",
    "query --model m.yaml --actor a,          INTENT",
  })
  void wrongUsageExitsWithTwo(String line, String expected) {
    var outcome = Outcome.of(line.split(" "));

    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(expected, "--help");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check --model m.yaml postgresql://ann:hunter2@127.0.0.1/db",
        "check --model m.yaml --databse=postgresql://ann:p@ss/hunter2@127.0.0.1/db",
        "check --model m.yaml postgresql://127.0.0.1/db?password=hunter2",
        "check --model postgresql://ann:hunter2@127.0.0.1/db",
        "serve --model postgresql://ann:hunter2@127.0.0.1/db --database m.yaml",
      })
  void aMisplacedUrlKeepsItsPassword(String line) {
    var outcome = Outcome.of(line.split(" "));

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.out() + outcome.err()).contains("127.0.0.1").doesNotContain("hunter2");
  }
}
