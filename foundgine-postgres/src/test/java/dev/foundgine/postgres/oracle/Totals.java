package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Entity;
import dev.foundgine.postgres.oracle.Expressions.Bindings;
import dev.foundgine.postgres.oracle.View.Sight;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** An intent with {@code groupBy} or {@code aggregate}. */
final class Totals {
  private final Map<String, Function<Bindings, Object>> columns = new LinkedHashMap<>();
  private final List<Function<Bindings, Object>> keys;
  private final Predicate<Row> where;
  private final Windows windows;
  private final Order order;

  Totals(View view, Filters filters, Entity entity, Map<String, Object> intent) {
    var expressions = new Expressions(view, entity, Sight.CALLER);
    BiConsumer<String, Object> add =
        (name, text) -> columns.put(name, expressions.compile((String) text));
    for (var key : Json.asArray(intent.getOrDefault("groupBy", List.of()))) {
      (key instanceof String path ? Map.of(path, key) : Json.asObject(key)).forEach(add);
    }
    keys = List.copyOf(columns.values());
    Json.asObject(intent.getOrDefault("aggregate", Map.of())).forEach(add);
    where = filters.compile(entity, intent.get("where"));
    Function<String, Function<Line, Object>> term =
        text ->
            columns.containsKey(text) || Windows.names(intent).contains(text)
                ? line -> line.columns().get(text)
                : expressions.compile(text).compose(Line::source);
    var tiebreaks = columns.keySet().stream().limit(keys.size()).map(term).toList();
    UnaryOperator<Order> complete = asked -> asked.then(tiebreaks, false);
    windows = new Windows(intent, term, complete);
    order = complete.apply(Order.parse(intent.get("orderBy"), term));
  }

  List<Line> lines(List<Row> rows) {
    var groups = new LinkedHashMap<Object, List<Row>>();
    if (keys.isEmpty()) {
      groups.put(List.of(), new ArrayList<>());
    }
    for (var row : rows.stream().filter(where).toList()) {
      var key = keys.stream().map(part -> part.apply(Bindings.of(row))).toList();
      groups.computeIfAbsent(Values.identity(key), first -> new ArrayList<>()).add(row);
    }
    var lines = new ArrayList<Line>();
    for (var group : groups.values()) {
      var line = new Line(new Bindings(group, Map.of()), new LinkedHashMap<>());
      // A key is about one row, and any row of the group gives the same.
      columns.forEach(
          (name, column) ->
              line.columns()
                  .put(
                      name,
                      column.apply(
                          keys.contains(column) ? Bindings.of(group.getFirst()) : line.source())));
      lines.add(line);
    }
    return order.sort(windows.apply(lines));
  }
}
