package dev.foundgine.modelfile.edit;

import java.util.Collection;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes values on one line of YAML, in a block or between brackets alike. */
public final class YamlText {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\d_. -]*+(?<! )");
  private static final Pattern KEYWORD = Pattern.compile("(?i)null|true|false|yes|no|on|off");
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\x{FFFE}\\x{FFFF}]");

  private YamlText() {}

  /** A map, a collection or a boolean; anything else is its {@code toString()}, as text. */
  public static String of(Object value) {
    return switch (value) {
      case Map<?, ?> map ->
          map.entrySet().stream()
              .map(entry -> of(entry.getKey()) + ": " + of(entry.getValue()))
              .collect(Collectors.joining(", ", "{", "}"));
      case Collection<?> items ->
          items.stream().map(YamlText::of).collect(Collectors.joining(", ", "[", "]"));
      case Boolean flag -> flag.toString();
      default -> scalar(value.toString());
    };
  }

  /** {@code text} with nothing in it that could end a comment, or steer a terminal. */
  public static String visible(String text) {
    return INVISIBLE
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(escape(found.group())));
  }

  private static String scalar(String text) {
    if (PLAIN.matcher(text).matches() && !KEYWORD.matcher(text).matches()) {
      return text;
    }
    if (text.contains("\"") && !INVISIBLE.matcher(text).find()) {
      return "'" + text.replace("'", "''") + "'";
    }
    return '"' + visible(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  private static String escape(String character) {
    int code = character.codePointAt(0);
    return code == '\n' ? "\\n" : (code > 0xffff ? "\\U%08X" : "\\u%04X").formatted(code);
  }
}
