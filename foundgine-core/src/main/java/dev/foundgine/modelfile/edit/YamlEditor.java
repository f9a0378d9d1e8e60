package dev.foundgine.modelfile.edit;

import dev.foundgine.syntax.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sets values in a YAML document whose root is a mapping, in the style that it finds there. */
final class YamlEditor {

  /** A step of a path. Unless it is {@code exact}, it matches as the model's names do. */
  record Step(String name, boolean exact) {
    boolean matches(String written) {
      return exact ? name.equals(written) : Names.normalize(name).equals(Names.normalize(written));
    }
  }

  private record Entry(Span key, Span value) {}

  private final StringBuilder text;
  private final String newline;

  YamlEditor(String text) {
    this.text = new StringBuilder(text);
    this.newline = text.contains("\r\n") ? "\r\n" : text.contains("\r") ? "\r" : "\n";
  }

  boolean has(List<Step> path) {
    var node = Span.parse(text.toString());
    for (var key : path) {
      node = node.flatMap(mapping -> find(mapping, key)).map(Entry::value);
    }
    return node.isPresent();
  }

  /** Sets the value at {@code path}, adding whatever part of the path is missing. */
  void set(List<Step> path, Object value) {
    var root = Span.parse(text.toString()).filter(Span::isMapping);
    set(root.orElseThrow(() -> new EditException("The file holds no model.")), path, value);
  }

  private void set(Span mapping, List<Step> path, Object value) {
    var key = path.getFirst();
    var rest = path.subList(1, path.size());
    var found = find(mapping, key);
    if (found.isEmpty()) {
      append(mapping, key, rest, value);
      return;
    }
    var entry = found.get();
    if (entry.value().isShared()) {
      throw new EditException(
          Names.quote(key.name())
              + " is a YAML anchor or alias, so changing it could change more. Write it out first.");
    }
    if (rest.isEmpty()) {
      replace(entry, YamlText.of(value));
    } else if (entry.value().isEmpty() && mapping.isBlock()) {
      addLine(entry.value(), entry.key().column() + 2, entry(rest, value));
      replace(entry, "");
    } else if (entry.value().isMapping()) {
      set(entry.value(), rest, value);
    } else if (entry.value().isEmpty()) {
      replace(entry, YamlText.of(nest(rest, value)));
    } else {
      throw new EditException(Names.quote(key.name()) + " is not a mapping of names to values.");
    }
  }

  private static Optional<Entry> find(Span mapping, Step key) {
    var children = mapping.children();
    for (int i = 0; mapping.isMapping() && i < children.size(); i += 2) {
      if (key.matches(children.get(i).text())) {
        return Optional.of(new Entry(children.get(i), children.get(i + 1)));
      }
    }
    return Optional.empty();
  }

  private void append(Span mapping, Step key, List<Step> rest, Object value) {
    var name = YamlText.of(key.name()) + ":";
    var children = mapping.children();
    if (mapping.isBlock()) {
      int indent = children.getFirst().column();
      var below = newline + " ".repeat(indent + 2);
      addLine(
          mapping,
          indent,
          name + (rest.isEmpty() ? " " + YamlText.of(value) : below + entry(rest, value)));
    } else {
      var entry = name + " " + YamlText.of(nest(rest, value));
      if (children.isEmpty()) {
        text.insert(offset(mapping.start()) + 1, entry);
      } else {
        text.insert(end(children.getLast()), ", " + entry);
      }
    }
  }

  /** Adds a line below the one on which {@code after} ends, whose comment stays where it is. */
  private void addLine(Span after, int indent, String line) {
    int at = end(after);
    while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
      at++;
    }
    text.insert(at, newline + " ".repeat(indent) + line);
  }

  private void replace(Entry entry, String yaml) {
    int start = offset(entry.value().start());
    int end = Math.max(start, end(entry.value()));
    int keyEnd = offset(entry.key().end());
    if (text.substring(keyEnd, start).contains("#")) {
      // A comment stands between the two, so the value keeps its own line.
      text.replace(start, end, entry.value().isBlock() ? "  " + yaml : yaml);
    } else {
      text.replace(keyEnd, end, (": " + yaml).stripTrailing());
    }
  }

  private static String entry(List<Step> path, Object value) {
    return YamlText.of(path.getFirst().name())
        + ": "
        + YamlText.of(nest(path.subList(1, path.size()), value));
  }

  private static Object nest(List<Step> path, Object value) {
    return path.isEmpty()
        ? value
        : Map.of(path.getFirst().name(), nest(path.subList(1, path.size()), value));
  }

  /** A block of text ends with its line breaks, which are left out here. */
  private int end(Span span) {
    int end = offset(span.end());
    while (Character.isWhitespace(text.charAt(end - 1))) {
      end--;
    }
    return end;
  }

  private int offset(int codePoints) {
    return text.offsetByCodePoints(0, codePoints);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
