package dev.foundgine.builder;

import dev.foundgine.client.Records;
import dev.foundgine.model.Location;
import dev.foundgine.modelfile.Yaml;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A mapping under construction, whose entries know the line of the application that gave them. No
 * entry replaces another: a rule given twice is a fault, as it is in a file, and is never lost.
 */
final class Node {
  private record Entry(String key, Location at, Supplier<Yaml> value) {}

  private final Location at = callSite();
  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Node> sections = new HashMap<>();
  private final Map<String, List<Yaml>> lists = new HashMap<>();

  void put(String key, Object value) {
    var site = callSite();
    var yaml = yaml(Records.plain(Objects.requireNonNull(value, key)), site);
    entries.add(new Entry(key, site, () -> yaml));
  }

  void putNothing(String key) {
    var site = callSite();
    entries.add(new Entry(key, site, () -> yaml(null, site)));
  }

  /** A new mapping under {@code key}. */
  Node add(String key) {
    var child = new Node();
    entries.add(new Entry(key, child.at, child::toYaml));
    return child;
  }

  /** The mapping under {@code key}, which many calls fill. */
  Node section(String key) {
    return sections.computeIfAbsent(key, this::add);
  }

  /** Adds to the list under {@code key}. */
  void append(String key, Object... items) {
    var site = callSite();
    if (!lists.containsKey(key)) {
      var list = new ArrayList<Yaml>();
      lists.put(key, list);
      entries.add(new Entry(key, site, () -> new Yaml.Sequence(List.copyOf(list), site)));
    }
    for (var item : items) {
      Objects.requireNonNull(lists.get(key)).add(yaml(Records.plain(item), site));
    }
  }

  Yaml toYaml() {
    return new Yaml.Mapping(
        entries.stream()
            .map(entry -> new Yaml.Entry(entry.key(), entry.at(), entry.value().get()))
            .toList(),
        at);
  }

  private static Yaml yaml(@Nullable Object json, Location at) {
    return switch (json) {
      case null -> new Yaml.Scalar("null", true, at);
      case String text -> new Yaml.Scalar(text, false, at);
      case Number number ->
          new Yaml.Scalar(new BigDecimal(number.toString()).toPlainString(), true, at);
      case List<?> items ->
          new Yaml.Sequence(items.stream().map(item -> yaml(item, at)).toList(), at);
      case Map<?, ?> members ->
          new Yaml.Mapping(
              members.entrySet().stream()
                  .map(
                      each ->
                          new Yaml.Entry(each.getKey().toString(), at, yaml(each.getValue(), at)))
                  .toList(),
              at);
      default -> new Yaml.Scalar(json.toString(), true, at);
    };
  }

  private static Location callSite() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .filter(frame -> frame.getDeclaringClass() != Node.class)
                    .filter(frame -> !Part.class.isAssignableFrom(frame.getDeclaringClass()))
                    .filter(frame -> !frame.getClassName().startsWith("java."))
                    .findFirst())
        .map(
            frame ->
                new Location(
                    Objects.requireNonNullElse(frame.getFileName(), frame.getClassName()),
                    frame.getLineNumber()))
        .orElseThrow();
  }
}
