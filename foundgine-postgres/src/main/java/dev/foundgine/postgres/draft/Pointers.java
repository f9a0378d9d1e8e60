package dev.foundgine.postgres.draft;

import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Many databases declare no foreign keys, and say the same with a column's name. */
final class Pointers {
  private static final Pattern MARK =
      Pattern.compile("(^|_)(id|uuid|key|fk|code|no|number)$|^(id|fk)_");

  /** By the normalized name of one of their rows. */
  private final Map<String, List<Table>> byThing = new HashMap<>();

  /** By each ending of that name, since tables often have a prefix that columns leave off. */
  private final Map<String, List<Table>> byEnding = new HashMap<>();

  Pointers(List<Table> tables) {
    for (var table : tables) {
      var endings = Words.thing(table).endings();
      byThing.computeIfAbsent(endings.getFirst(), name -> new ArrayList<>()).add(table);
      endings.forEach(end -> byEnding.computeIfAbsent(end, name -> new ArrayList<>()).add(table));
    }
  }

  /** A name in snake_case without the word, such as {@code id}, that makes it a pointer. */
  static String unmarked(String name) {
    return MARK.matcher(name).replaceFirst("");
  }

  /** What {@code payer_id}, {@code payerid} or {@code payer_ids} points to, if it is a pointer. */
  static Optional<Words> subject(String column) {
    var name = Words.of(column).snake();
    return Stream.of(unmarked(name), name.replaceFirst("_?(uu)?ids?$", ""))
        .filter(rest -> !rest.isEmpty() && !rest.equals(name))
        .findFirst()
        .map(Words::new);
  }

  /** The columns that are part of no foreign key. */
  static Stream<Column> undeclared(Table table) {
    return table.columns().stream()
        .filter(c -> table.foreignKeys().stream().noneMatch(k -> k.columns().contains(c.name())));
  }

  /** Whether each row names the table that {@code column} points into, as an audit log's does. */
  static boolean isPolymorphic(Table table, Column column) {
    return subject(column.name())
        .map(subject -> Names.normalize(subject.snake()))
        .filter(
            stem ->
                table.columns().stream()
                    .map(other -> Names.normalize(other.name()))
                    .filter(name -> name.startsWith(stem))
                    .anyMatch(
                        name -> name.substring(stem.length()).matches("type|kind|table|model")))
        .isPresent();
  }

  /** Every table that {@code column} could point to, its own included. */
  List<Table> possibleTargets(Column column) {
    var endings = subject(column.name()).map(Words::endings).orElse(List.of());
    if (endings.isEmpty()) {
      return List.of();
    }
    var named = byThing.get(endings.getFirst());
    return named != null
        ? named
        : Stream.concat(
                endings.stream().flatMap(name -> byThing.getOrDefault(name, List.of()).stream()),
                byEnding.getOrDefault(endings.getFirst(), List.of()).stream())
            .toList();
  }

  /** The references that the names of columns leave little doubt about. */
  Stream<Reference> likelyReferences(Table table) {
    return undeclared(table)
        .filter(column -> !isPolymorphic(table, column))
        .flatMap(column -> likelyReference(table, column).stream());
  }

  private Optional<Reference> likelyReference(Table table, Column column) {
    var thing = subject(column.name()).map(words -> Names.normalize(words.snake())).orElse("");
    var named = byThing.getOrDefault(thing, List.of());
    var near = named.stream().filter(other -> other.schema().equals(table.schema())).toList();
    var targets = near.isEmpty() ? named : near;
    if (targets.size() != 1 || targets.getFirst().tableName().equals(table.tableName())) {
      return Optional.empty();
    }
    var target = targets.getFirst();
    var name = Names.normalize(column.name());
    return target.keys().stream()
        .filter(key -> key.primary() && key.columns().size() == 1)
        .map(key -> key.columns().getFirst())
        // An order_number is not an order's id.
        .filter(
            key -> name.equals(Names.normalize(key)) || name.equals(thing + Names.normalize(key)))
        .findFirst()
        .map(key -> new Table.ForeignKey(List.of(column.name()), target.tableName(), List.of(key)))
        .map(key -> new Reference(table, key, target));
  }
}
