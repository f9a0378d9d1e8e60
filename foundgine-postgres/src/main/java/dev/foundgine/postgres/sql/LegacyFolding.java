package dev.foundgine.postgres.sql;

import dev.foundgine.retrieval.Words;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Folds labels in a database that is not in UTF-8. PostgreSQL cannot take its letters apart, and
 * refuses a statement that has a character which the encoding lacks.
 *
 * @param marked the encoding's capitals and accented letters, each above its letter in {@code
 *     plain}
 */
record LegacyFolding(String marked, String plain, String spaces) {
  /** The end of the Latin, Greek and Cyrillic letters. */
  private static final char LAST_LETTER = 0x4ff;

  private static final char NO_BREAK_SPACE = 0xa0;
  private static final Map<String, LegacyFolding> BY_ENCODING = new ConcurrentHashMap<>();

  static LegacyFolding of(String encoding) {
    return BY_ENCODING.computeIfAbsent(encoding, LegacyFolding::workOut);
  }

  String folded(String label) {
    return "btrim(translate(lower((%s) COLLATE \"C\"), '%s', '%s'), E'%s')"
        .formatted(label, marked, plain, spaces);
  }

  private static LegacyFolding workOut(String encoding) {
    // Java and PostgreSQL agree on these. Of any other encoding, only ASCII is certain.
    var encoder =
        (encoding.matches("LATIN[1-59]|WIN125[0-47]")
                ? Charset.forName(encoding.replace("WIN", "windows-"))
                : StandardCharsets.US_ASCII)
            .newEncoder();
    var marked = new StringBuilder();
    var plain = new StringBuilder();
    for (char letter = NO_BREAK_SPACE; letter <= LAST_LETTER; letter++) {
      var folded = String.join("", Words.of(String.valueOf(letter)).all());
      if (folded.length() == 1
          && folded.charAt(0) != letter
          && encoder.canEncode(letter + folded)) {
        marked.append(letter);
        plain.append(folded);
      }
    }
    return new LegacyFolding(
        marked.toString(),
        plain.toString(),
        " \\t\\r\\n" + (encoder.canEncode(NO_BREAK_SPACE) ? NO_BREAK_SPACE : ""));
  }
}
