package dev.foundgine.cli.demo;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lays a JSON value out for reading: on one line where it fits, and as an outline where not. */
final class Outline {
  private static final String INDENT = "  ";

  private final UnaryOperator<String> keyStyle;

  Outline(UnaryOperator<String> keyStyle) {
    this.keyStyle = keyStyle;
  }

  /** The lines of {@code value}, with each member of an object on a line of its own. */
  List<String> lines(@Nullable Object value, int width) {
    var lines = new ArrayList<String>();
    switch (value) {
      case Map<?, ?> object ->
          object.forEach((name, member) -> lines.addAll(member(name + ":", member, width)));
      case List<?> array when array.stream().allMatch(Outline::isWord) ->
          lines.addAll(hanging("", " ", wrap(inline(array), width - 1)));
      case List<?> array -> array.forEach(item -> lines.addAll(item(item, width)));
      case null, default -> lines.addAll(wrap(String.valueOf(value), width));
    }
    return lines;
  }

  private List<String> member(String label, @Nullable Object value, int width) {
    if (fits(value, width - label.length() - 1)) {
      return List.of(keyStyle.apply(label) + " " + inline(value));
    }
    var lines = new ArrayList<>(List.of(keyStyle.apply(label)));
    lines(value, width - INDENT.length()).forEach(line -> lines.add(INDENT + line));
    return lines;
  }

  private List<String> item(@Nullable Object value, int width) {
    int room = width - INDENT.length();
    var lines = fits(value, room) ? List.of(inline(value)) : lines(value, room);
    return hanging("- ", INDENT, lines);
  }

  /** Puts {@code first} before the first of the lines, and {@code rest} before the others. */
  static List<String> hanging(String first, String rest, List<String> lines) {
    var hung = new ArrayList<String>();
    lines.forEach(line -> hung.add((hung.isEmpty() ? first : rest) + line));
    return hung;
  }

  private static boolean isWord(@Nullable Object value) {
    return !inline(value).contains(" ");
  }

  private static boolean fits(@Nullable Object value, int width) {
    String line = inline(value);
    return line.length() <= width && !line.contains("\n");
  }

  static String inline(@Nullable Object value) {
    return switch (value) {
      case Map<?, ?> object ->
          object.entrySet().stream()
              .map(member -> member.getKey() + ": " + inline(member.getValue()))
              .collect(joining(", ", "{", "}"));
      case List<?> array -> array.stream().map(Outline::inline).collect(joining(", ", "[", "]"));
      case null, default -> String.valueOf(value);
    };
  }

  /** Breaks text at spaces. A word that is wider than the page stays whole. */
  static List<String> wrap(String text, int width) {
    var lines = new ArrayList<String>();
    for (String line : text.lines().toList()) {
      while (line.length() > width && line.lastIndexOf(' ', width) > 0) {
        int space = line.lastIndexOf(' ', width);
        lines.add(line.substring(0, space));
        line = line.substring(space + 1);
      }
      lines.add(line);
    }
    return lines;
  }
}
