package dev.foundgine.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The pages under {@code docs}, for tests that follow them. */
final class Manual {
  private Manual() {}

  /** All of a page's code in one language. */
  static String blocks(String page, String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(Path.of("../docs", page)))
        .results()
        .map(block -> block.group(1))
        .collect(Collectors.joining());
  }
}
