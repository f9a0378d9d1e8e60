package dev.foundgine.model;

import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table or view, by its exact, unquoted names.
 *
 * @param schema null to follow the database's search path
 */
public record TableName(@Nullable String schema, String name) {
  private static final String PART = "(\"(?:[^\"\\x00]|\"\")+\"|[\\p{L}_][\\p{L}\\p{M}\\d_$]*)";
  private static final Pattern SPELLING = Pattern.compile("(?:" + PART + "\\.)?" + PART);

  /** Reads SQL's spelling, in which only quotes keep capitals. */
  public static Optional<TableName> parse(String spelling) {
    var parts = SPELLING.matcher(spelling.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    var schema = parts.group(1) == null ? null : unquote(parts.group(1));
    return Optional.of(new TableName(schema, unquote(parts.group(2))));
  }

  private static String unquote(String part) {
    if (part.startsWith("\"")) {
      return part.substring(1, part.length() - 1).replace("\"\"", "\"");
    }
    var folded = new StringBuilder();
    part.chars().forEach(c -> folded.append((char) (c < 128 ? Character.toLowerCase(c) : c)));
    return folded.toString();
  }

  private static String spell(String part) {
    return part.matches("[a-z_][a-z0-9_]*") ? part : '"' + part.replace("\"", "\"\"") + '"';
  }

  /** The spelling for a model file, which {@link #parse} reads back. */
  @Override
  public String toString() {
    return schema == null ? spell(name) : spell(schema) + "." + spell(name);
  }
}
