package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Entity;
import dev.foundgine.postgres.oracle.Expressions.Bindings;
import dev.foundgine.postgres.oracle.View.Sight;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** An intent with {@code groupBy} or {@code aggregate}. */
final class Totals {
  private final Map<String, Function<Bindings, Object>> columns = new LinkedHashMap<>();
  private final Map<String, Function<Bindings, List<Object>>> keys = new LinkedHashMap<>();
  private final Predicate<Row> where;
  private final Windows windows;
  private final Order order;

  Totals(View view, Filters filters, Entity entity, Map<String, Object> intent) {
    var expressions = new Expressions(view, entity, Sight.CALLER);
    for (var key : Json.asArray(intent.getOrDefault("groupBy", List.of()))) {
      (key instanceof String path ? Map.of(path, key) : Json.asObject(key))
          .forEach((name, text) -> keys.put(name, expressions.keyValues((String) text)));
    }
    Json.asObject(intent.getOrDefault("aggregate", Map.of()))
        .forEach((name, text) -> columns.put(name, expressions.compile((String) text)));
    where = filters.compile(entity, intent.get("where"));
    Function<String, Function<Line, Object>> term =
        text ->
            keys.containsKey(text)
                    || columns.containsKey(text)
                    || Windows.names(intent).contains(text)
                ? line -> line.columns().get(text)
                : expressions.compile(text).compose(Line::source);
    var tiebreaks = keys.keySet().stream().map(term).toList();
    UnaryOperator<Order> complete = asked -> asked.then(tiebreaks, false);
    windows = new Windows(intent, term, complete);
    order = complete.apply(Order.parse(intent.get("orderBy"), term));
  }

  List<Line> lines(List<Row> rows) {
    var groups = new LinkedHashMap<Object, Line>();
    if (keys.isEmpty()) {
      groups.put(List.of(), emptyGroup(Map.of()));
    }
    for (var row : rows.stream().filter(where).toList()) {
      for (var key : keysOf(row)) {
        var members =
            groups
                .computeIfAbsent(
                    Values.identity(new ArrayList<>(key.values())), first -> emptyGroup(key))
                .source()
                .group();
        if (members.isEmpty() || members.getLast() != row) {
          members.add(row);
        }
      }
    }
    var lines = List.copyOf(groups.values());
    lines.forEach(
        line ->
            columns.forEach(
                (name, column) -> line.columns().put(name, column.apply(line.source()))));
    return order.sort(windows.apply(lines));
  }

  private static Line emptyGroup(Map<String, Object> key) {
    return new Line(new Bindings(new ArrayList<>(), Map.of()), new LinkedHashMap<>(key));
  }

  /** Every combination of the row's values for the keys. */
  private List<Map<String, Object>> keysOf(Row row) {
    List<Map<String, Object>> combinations = List.of(Map.of());
    for (var key : keys.entrySet()) {
      var longer = new ArrayList<Map<String, Object>>();
      for (var value : key.getValue().apply(Bindings.of(row))) {
        for (var start : combinations) {
          longer.add(new LinkedHashMap<>(start));
          longer.getLast().put(key.getKey(), value);
        }
      }
      combinations = longer;
    }
    return combinations;
  }
}
