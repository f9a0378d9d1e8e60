package dev.foundgine.postgres.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.engine.Channel;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.syntax.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/intents.md against the model of docs/model.md. */
class ManualTest {
  private static final Path DOCS = Path.of("..", "docs");

  @Test
  void everyExampleGivesTheRowsThatItShows() throws IOException {
    var model = blocks("model.md", "yaml").getFirst();
    var served = Served.of(Files.readString(DOCS.resolve("examples/bookshop.sql")), model);
    var examples = blocks("intents.md", "json");

    assertThat(ModelFile.check("model.md", model).faults()).isEmpty();
    assertThat(examples)
        .hasSizeGreaterThan(10)
        .allSatisfy(
            example -> {
              var parts = example.split("→", -1);
              assertThat(Json.text(served.rows("till-1", parts[0])))
                  .isEqualTo(Json.text(Json.parse(parts[1])));
            });
    assertThat(served.rows("web-a", "{`resource`:`orderLine`,`aggregate`:{`n`:`count()`}}"))
        .containsExactly(Map.of("n", 3));
    assertThat(
            served
                .engine()
                .invoke(
                    served.caller("till-1"), "books_by", Map.of("author", "virgil"), Channel.HTTP)
                .toCompletableFuture()
                .join()
                .text())
        .contains("[{\"title\":\"Georgics\"}]");
    served.close();
  }

  private static List<String> blocks(String page, String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(DOCS.resolve(page)))
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
