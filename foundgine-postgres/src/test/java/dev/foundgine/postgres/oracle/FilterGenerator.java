package dev.foundgine.postgres.oracle;

import dev.foundgine.postgres.oracle.ExpressionGenerator.FieldPath;
import dev.foundgine.postgres.oracle.Table.Link;
import dev.foundgine.syntax.Json;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Random {@code where} objects and picks. */
final class FilterGenerator {
  private final Dice dice;
  private final Data data;
  private final BiPredicate<Table, String> usable;

  FilterGenerator(Dice dice, Data data, BiPredicate<Table, String> usable) {
    this.dice = dice;
    this.data = data;
    this.usable = usable;
  }

  Map<String, Object> filter(Table table, int depth) {
    var filter = new LinkedHashMap<String, Object>();
    for (int i = dice.chance(20) ? 2 : 1; i > 0 || filter.isEmpty(); i--) {
      if (dice.chance(2)) {
        addPick(filter, table);
      } else {
        add(filter, table, depth);
      }
    }
    return filter;
  }

  private void add(Map<String, Object> filter, Table table, int depth) {
    var expressions = new ExpressionGenerator(dice, table, usable);
    switch (dice.below(depth == 0 ? 8 : 14)) {
      case 0 -> filter.put("expr", expressions.condition(depth));
      case 1 ->
          expressions
              .named(table, table.predicates)
              .ifPresent(name -> filter.put(name, dice.chance(60)));
      case 2 ->
          dice.any(table.valueWords.entrySet().stream())
              .filter(
                  word -> usable.test(table, word.getKey()) && usable.test(table, word.getValue()))
              .ifPresent(word -> filter.put(word.getKey(), valueWord(word.getValue())));
      case 3 ->
          expressions
              .field(Sort.TAGS::equals)
              .ifPresent(
                  field -> filter.put(field.path(), Map.of("contains", dice.of("a", "b", "NULL"))));
      case 8 -> filter.put("not", filter(table, depth - 1));
      case 9, 10 ->
          filter.put(
              dice.of("or", "or", "and"), dice.several(1, 3, () -> filter(table, depth - 1)));
      case 11, 12, 13 ->
          link(table).ifPresent(link -> filter.put(link.name(), related(link, depth - 1)));
      default ->
          expressions
              .field(Sort::isOrdered)
              .ifPresent(field -> filter.put(field.path(), test(field)));
    }
  }

  Optional<Link> link(Table table) {
    return dice.any(table.links.stream().filter(link -> usable.test(table, link.name())));
  }

  private Object valueWord(String word) {
    return dice.of(
        List.of(
            word,
            word,
            List.of(word, "open"),
            Map.of("ne", word),
            Map.of("notIn", List.of("done", word))));
  }

  private Object related(Link link, int depth) {
    if (link.many()) {
      return Map.of(dice.of("some", "none", "all"), filter(link.target(), depth));
    }
    return dice.chance(20) ? null : filter(link.target(), depth);
  }

  private Object test(FieldPath field) {
    return field.sort() == Sort.TEXT && dice.chance(35)
        ? Map.of(dice.of("contains", "startsWith", "endsWith"), Sort.TEXT.usual(dice))
        : test(field.sort());
  }

  /** What follows a name of that sort in {@code where} or {@code having}. */
  Object test(Sort sort) {
    Supplier<Object> value = () -> Values.toJson(sort.usual(dice));
    Supplier<Object> valueOrNull = () -> dice.chance(15) ? null : value.get();
    return switch (dice.below(sort == Sort.BOOL ? 7 : 12)) {
      case 0 -> valueOrNull.get();
      case 1 -> dice.several(0, 4, valueOrNull);
      case 2, 3 -> Collections.singletonMap(dice.of("eq", "ne", "ne"), valueOrNull.get());
      case 4, 5 -> Map.of(dice.of("in", "notIn"), dice.several(0, 4, valueOrNull));
      case 6 -> Map.of("isNull", dice.chance(35));
      case 7 ->
          Map.of(
              "between",
              Stream.of(sort.usual(dice), sort.usual(dice))
                  .sorted(Values::compare)
                  .map(Values::toJson)
                  .toList());
      case 8 ->
          Json.object(dice.of("gt", "gte"), value.get(), dice.of("ne", "lt", "lte"), value.get());
      default -> Map.of(dice.of("lt", "lte", "gt", "gte"), value.get());
    };
  }

  /** Adds a pick of a row of {@code table}, or of one that it refers to. */
  void addPick(Map<String, Object> filter, Table table) {
    var link = link(table).filter(l -> !l.many() && dice.chance(60));
    var target = link.map(Link::target).orElse(table);
    if (target.key.isEmpty() || data.of(target.name).isEmpty()) {
      return;
    }
    var pick = Map.of("pick", pick(target));
    filter.putAll(link.isPresent() ? Map.of(link.get().name(), pick) : pick);
  }

  private Map<String, Object> pick(Table table) {
    var row = dice.of(data.of(table.name));
    var pick = new LinkedHashMap<String, Object>();
    int kind = dice.below(10);
    if (kind < 2) {
      var key = new LinkedHashMap<String, Object>();
      table.key.forEach(field -> key.put(field.name(), Values.toJson(row.get(field.name()))));
      pick.put("key", key.size() == 1 ? key.get("id") : key);
    } else if (kind < 5) {
      var name = Objects.toString(row.get(table.label), "cafe");
      pick.put("name", dice.of(name, name, " " + name.toUpperCase(Locale.ROOT), name + "s"));
    } else {
      var ranking = table.rankings.getFirst();
      pick.put("rank", ranking.name());
      var by = Json.text(ranking.model());
      // Any list will do: a role may have the ranking without the list.
      dice.any(
              table.links.stream()
                  .filter(Link::many)
                  .filter(link -> by.matches(".*\"(sum|count)\\(" + link.name() + "\\b.*")))
          .filter(link -> dice.chance(60))
          .ifPresent(link -> pick.put("over", Map.of(link.name(), narrowing(link.target()))));
    }
    if (dice.chance(30)) {
      pick.put("where", filter(table, 1));
    }
    return pick;
  }

  private Map<String, Object> narrowing(Table table) {
    if (dice.chance(70)) {
      return filter(table, 1);
    }
    var onlyAPick = new LinkedHashMap<String, Object>();
    addPick(onlyAPick, table);
    return onlyAPick;
  }
}
