package dev.foundgine.postgres.oracle;

import dev.foundgine.postgres.oracle.ExpressionGenerator.FieldPath;
import dev.foundgine.postgres.oracle.Table.Field;
import dev.foundgine.postgres.oracle.Table.Link;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Supplier;

/** Random valid intents. Whether one is allowed is for the engine and the evaluator to say. */
final class IntentGenerator {
  private final Dice dice;
  private final BiPredicate<Table, String> usable;
  private final FilterGenerator filters;
  private int aliases;

  IntentGenerator(Dice dice, Data data, BiPredicate<Table, String> usable) {
    this.dice = dice;
    this.usable = usable;
    filters = new FilterGenerator(dice, data, usable);
  }

  Map<String, Object> intent(Table table) {
    var intent = Json.object("resource", table.name);
    var where = dice.chance(60) ? filters.filter(table, 2) : new LinkedHashMap<String, Object>();
    if (dice.chance(14)) {
      filters.addPick(where, table);
      if (dice.chance(10)) {
        filters.addPick(where, table);
      }
    }
    if (!where.isEmpty()) {
      intent.put("where", where);
    }
    if (dice.chance(5)) {
      addTotalsByAList(intent, table);
    } else if (dice.chance(30)) {
      addTotals(intent, table);
    } else {
      addRows(intent, table);
    }
    if (dice.chance(30)) {
      intent.put("limit", dice.between(1, 5));
    }
    return intent;
  }

  private ExpressionGenerator expressions(Table table) {
    return new ExpressionGenerator(dice, table, usable);
  }

  private String alias() {
    return "as" + ++aliases;
  }

  private String direction() {
    return dice.of("", "", " asc", " desc", " desc");
  }

  private void addRows(Map<String, Object> intent, Table table) {
    var names = new ArrayList<String>();
    if (dice.chance(92)) {
      var select = select(table, 2, names);
      intent.put("select", select);
      if (dice.chance(12) && !table.key.isEmpty()) {
        var number = alias();
        select.add(Map.of(number, expressions(table).score()));
        var plain =
            select.stream()
                .filter(
                    item ->
                        table.stored().stream()
                            .anyMatch(
                                f ->
                                    f.name().equals(item)
                                        && f.sort().isOrdered()
                                        && usable.test(table, f.name())))
                .map(String::valueOf)
                .toList();
        addWindows(intent, List.of(number), plain, names);
      }
    }
    if (dice.chance(60)) {
      intent.put("orderBy", order(table, names));
    }
  }

  /** Adds the aliases that it gives to {@code names}. */
  private List<Object> select(Table table, int depth, List<String> names) {
    var select = new LinkedHashSet<Object>();
    // A field that the role may not read is only left out here, so any will do.
    select.addAll(dice.several(1, 3, () -> dice.of(table.fields).name()));
    table.key.stream().map(Field::name).filter(name -> dice.chance(50)).forEach(select::add);
    if (dice.chance(35)) {
      names.add(alias());
      select.add(Map.of(names.getLast(), expressions(table).orderable()));
    }
    var links = new HashSet<String>();
    for (int i = depth; i > 0 && !table.links.isEmpty(); i--) {
      var link = dice.of(table.links);
      if (dice.chance(40) && links.add(link.name())) {
        if (!link.many() && dice.chance(50)) {
          select.addAll(
              dice.several(1, 2, () -> link.name() + "." + dice.of(link.target().fields).name()));
        } else {
          select.add(Map.of(link.name(), nested(table, link, depth - 1)));
        }
      }
    }
    return new ArrayList<>(select);
  }

  private Map<String, Object> nested(Table from, Link link, int depth) {
    var table = link.target();
    var names = new ArrayList<String>();
    boolean recurse = table == from && !table.key.isEmpty() && dice.chance(60);
    var select = select(table, recurse ? Math.min(depth, 1) : depth, names);
    if (recurse) {
      select.removeIf(
          item ->
              item.toString().contains(link.name() + "=")
                  || item.toString().startsWith(link.name() + "."));
    }
    return Json.object(
        "select", dice.chance(95) || !names.isEmpty() ? select : null,
        "where", dice.chance(link.many() ? 30 : 10) ? filters.filter(table, 1) : null,
        "orderBy", link.many() && dice.chance(50) ? order(table, names) : null,
        "limit", link.many() && dice.chance(35) ? dice.between(1, 3) : null,
        "recurse", recurse ? dice.between(1, 3) : null);
  }

  private List<String> order(Table table, List<String> names) {
    var expressions = expressions(table);
    Supplier<String> term =
        () ->
            !names.isEmpty() && dice.chance(40)
                ? dice.of(names)
                : expressions
                    .field(Sort::isOrdered)
                    .filter(field -> dice.chance(80))
                    .map(FieldPath::path)
                    .orElseGet(expressions::orderable);
    return dice.several(1, 3, term).stream().distinct().map(text -> text + direction()).toList();
  }

  private void addTotalsByAList(Map<String, Object> intent, Table table) {
    var expressions = expressions(table);
    var groupBy = new ArrayList<Object>();
    expressions.manyValued().ifPresent(key -> groupBy.add(Map.of(alias(), key)));
    if (groupBy.isEmpty() || dice.chance(40)) {
      groupBy.add(dice.below(groupBy.size() + 1), Map.of(alias(), expressions.value(Sort.LONG, 1)));
    }
    var total = alias();
    intent.put("groupBy", groupBy);
    intent.put("aggregate", Map.of(total, expressions.totalOfOwnRows()));
    if (dice.chance(30)) {
      intent.put("having", Json.object(total, filters.test(Sort.SMALL)));
    }
  }

  private void addTotals(Map<String, Object> intent, Table table) {
    var expressions = expressions(table);
    var groupBy = new ArrayList<Object>();
    var keys = new ArrayList<String>();
    for (int i = dice.of(List.of(0, 1, 1, 1, 2, 2)); i > 0; i--) {
      var field =
          expressions
              .field(Sort::isOrdered)
              .map(FieldPath::path)
              .filter(path -> !keys.contains(path) && dice.chance(70));
      keys.add(field.orElseGet(this::alias));
      groupBy.add(
          field.isPresent()
              ? field.get()
              : Map.of(
                  keys.getLast(),
                  expressions.value(
                      dice.of(List.of(Sort.LONG, Sort.TEXT, Sort.DATE, Sort.BOOL)), 1)));
    }
    var aggregate = new LinkedHashMap<String, Object>();
    for (int i = dice.between(1, 2); i > 0; i--) {
      aggregate.put(
          alias(),
          expressions
              .named(table, table.measures)
              .filter(name -> dice.chance(25))
              .orElseGet(expressions::total));
    }
    var numbers = List.copyOf(aggregate.keySet());
    if (dice.chance(50)) {
      aggregate.put(
          alias(),
          dice.chance(25)
              ? expressions.total("sum") + " / " + expressions.total("count")
              : expressions.total(dice.of("avg", "min", "max")));
    }
    var names = new ArrayList<>(keys);
    names.addAll(aggregate.keySet());
    if (!groupBy.isEmpty()) {
      intent.put("groupBy", groupBy);
    }
    intent.put("aggregate", aggregate);
    if (dice.chance(25)) {
      intent.put("having", Json.object(dice.of(numbers), filters.test(Sort.SMALL)));
    }
    if (!keys.isEmpty() && dice.chance(40)) {
      addWindows(intent, numbers, keys, names);
    }
    if (dice.chance(55)) {
      intent.put(
          "orderBy",
          dice.several(1, 2, () -> dice.chance(88) ? dice.of(names) : expressions.total()).stream()
              .distinct()
              .map(name -> name + direction())
              .toList());
    }
  }

  private void addWindows(
      Map<String, Object> intent, List<String> numbers, List<String> keys, List<String> names) {
    var windows = new LinkedHashMap<String, Object>();
    for (int i = dice.between(1, 2); i > 0; i--) {
      var kind =
          dice.chance(25)
              ? "rank"
              : dice.of(dice.chance(50) ? Windows.OF_ALL_ROWS : Windows.IN_SEQUENCE);
      var window =
          Json.object(
              kind, dice.of(numbers) + (kind.equals("rank") ? dice.of(" asc", " desc") : ""));
      if (!keys.isEmpty() && dice.chance(40)) {
        window.put("per", List.of(dice.of(keys)));
      }
      if (kind.equals("rank")) {
        window.put("dense", dice.chance(50));
      } else if (Windows.IN_SEQUENCE.contains(kind) && !keys.isEmpty() && dice.chance(50)) {
        window.put("orderBy", List.of(dice.of(dice.chance(70) ? keys : numbers) + direction()));
      }
      if (kind.equals("movingAverage")) {
        window.put("rows", dice.between(1, 3));
      }
      names.add(alias());
      windows.put(names.getLast(), window);
    }
    intent.put("window", windows);
    if (dice.chance(35)) {
      Json.asObject(intent.computeIfAbsent("having", key -> new LinkedHashMap<String, Object>()))
          .put(names.getLast(), Map.of(dice.of("lte", "gt", "ne"), dice.between(0, 2)));
    }
  }
}
