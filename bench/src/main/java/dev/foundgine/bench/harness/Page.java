package dev.foundgine.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * The figures of docs/performance.md. A run saves its own, and {@link #publish} puts each between
 * the page's two marks of that name.
 */
public final class Page {
  public static final Path SAVED = Workspace.WORK.resolve("figures");

  private static final Path DOCS = Workspace.ROOT.resolve("docs");
  private static final Pattern BLOCK = Pattern.compile("(?s)<!-- (\\w+) -->.*?<!-- /\\1 -->");
  private static final int FEWEST_ROUNDS = 3;

  private Page() {}

  /** Keeps {@code text} for publishing, unless the run was too short to mean anything. */
  public static void save(String file, String text, Schedule schedule) throws IOException {
    if (schedule.rounds() >= FEWEST_ROUNDS) {
      Files.writeString(Files.createDirectories(SAVED).resolve(file), text);
    }
  }

  public static void publish() throws IOException {
    var page = DOCS.resolve("performance.md");
    var text = Files.readString(page);
    for (var block : BLOCK.matcher(text).results().toList()) {
      var name = block.group(1);
      var figures = SAVED.resolve(name + ".md");
      if (!Files.exists(figures)) {
        Workspace.progress("No run of '" + name + "' is saved, so its figures stay.");
        continue;
      }
      text =
          text.replace(
              block.group(),
              "<!-- %s -->\n%s\n<!-- /%1$s -->".formatted(name, Files.readString(figures).strip()));
      var chart = SAVED.resolve(name + ".svg");
      if (Files.exists(chart)) {
        Files.writeString(DOCS.resolve(chart.getFileName()), Files.readString(chart));
      }
      Workspace.progress("Published '" + name + "'.");
    }
    Files.writeString(page, text);
  }
}
