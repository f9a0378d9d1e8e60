package dev.foundgine.postgres.oracle;

import dev.foundgine.syntax.Json;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An intent's {@code window} columns, and the {@code having} before and after them. */
final class Windows {
  static final List<String> OF_ALL_ROWS = List.of("rank", "share", "total", "average");
  static final List<String> IN_SEQUENCE =
      List.of("runningTotal", "change", "previous", "movingAverage");

  private final Map<String, Object> having;
  private final Map<String, Consumer<List<Line>>> windows = new LinkedHashMap<>();

  /**
   * @param compiler gives the value of a column's name or an expression
   * @param complete adds to an order what tells lines apart
   */
  Windows(
      Map<String, Object> intent,
      Function<String, Function<Line, Object>> compiler,
      UnaryOperator<Order> complete) {
    having = Json.asObject(intent.getOrDefault("having", Map.of()));
    Json.asObject(intent.getOrDefault("window", Map.of()))
        .forEach(
            (name, window) ->
                windows.put(name, window(name, Json.asObject(window), compiler, complete)));
  }

  static Set<String> names(Map<String, Object> intent) {
    return Json.asObject(intent.getOrDefault("window", Map.of())).keySet();
  }

  List<Line> apply(List<Line> lines) {
    var before = lines.stream().filter(line -> passes(line, false)).toList();
    windows.values().forEach(window -> window.accept(before));
    return before.stream().filter(line -> passes(line, true)).toList();
  }

  private boolean passes(Line line, boolean onWindows) {
    return having.keySet().stream()
        .filter(name -> windows.containsKey(name) == onWindows)
        .allMatch(
            name ->
                Filters.operations(having.get(name)).entrySet().stream()
                    .allMatch(
                        test ->
                            Values.holds(
                                line.columns().get(name), test.getKey(), test.getValue())));
  }

  private static Consumer<List<Line>> window(
      String name,
      Map<String, Object> window,
      Function<String, Function<Line, Object>> compiler,
      UnaryOperator<Order> complete) {
    var per = Order.parse(window.get("per"), compiler);
    var kind =
        Stream.concat(OF_ALL_ROWS.stream(), IN_SEQUENCE.stream())
            .filter(window::containsKey)
            .findAny()
            .orElseThrow();
    var by = Order.parse(List.of(window.get(kind)), compiler);
    var value = by.terms().getFirst().value();
    var sequence = complete.apply(Order.parse(window.get("orderBy"), compiler));
    return lines -> {
      for (var line : lines) {
        var peers =
            lines.stream().filter(other -> per.compare(line, other) == 0).sorted(sequence).toList();
        var earlier =
            peers.stream().takeWhile(other -> !other.source().equals(line.source())).toList();
        if (IN_SEQUENCE.contains(kind)
            && !earlier.isEmpty()
            && sequence.compare(earlier.getLast(), line) == 0) {
          throw new Undecided("a window over rows that tie and have no key");
        }
        var before = earlier.isEmpty() ? null : value.apply(earlier.getLast());
        var soFar = peers.subList(0, earlier.size() + 1);
        line.columns()
            .put(
                name,
                switch (kind) {
                  case "rank" -> {
                    var ahead =
                        peers.stream()
                            .filter(other -> by.compare(other, line) < 0)
                            .map(value)
                            .map(Values::identity);
                    yield BigDecimal.valueOf(
                        1
                            + (Values.isTrue(window.get("dense")) ? ahead.distinct() : ahead)
                                .count());
                  }
                  case "share" ->
                      Functions.arithmetic("/", value.apply(line), over("sum", peers, value));
                  case "total" -> over("sum", peers, value);
                  case "average" -> over("avg", peers, value);
                  case "runningTotal" -> over("sum", soFar, value);
                  case "movingAverage" ->
                      over(
                          "avg",
                          soFar.reversed().stream().limit((Integer) window.get("rows")).toList(),
                          value);
                  case "previous" -> before;
                  default -> Functions.arithmetic("-", value.apply(line), before);
                });
      }
    };
  }

  private static Object over(String aggregate, List<Line> lines, Function<Line, Object> value) {
    return Functions.aggregate(aggregate, lines.stream().map(value).toList());
  }
}
