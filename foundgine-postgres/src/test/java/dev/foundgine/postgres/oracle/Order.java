package dev.foundgine.postgres.oracle;

import dev.foundgine.syntax.Json;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** An order of lines, by several terms. */
record Order(List<Order.Term> terms) implements Comparator<Line> {
  record Term(Function<Line, Object> value, boolean descending) {}

  /** Reads an {@code orderBy} list, which may be absent. */
  static Order parse(Object orderBy, Function<String, Function<Line, Object>> compiler) {
    var texts = orderBy == null ? List.of() : Json.asArray(orderBy);
    return new Order(
        texts.stream()
            .map(String::valueOf)
            .map(
                text ->
                    new Term(
                        compiler.apply(text.replaceAll(" (asc|desc)$", "")),
                        text.endsWith(" desc")))
            .toList());
  }

  boolean endsDescending() {
    return !terms.isEmpty() && terms.getLast().descending();
  }

  Order then(List<Function<Line, Object>> tiebreaks, boolean descending) {
    return new Order(
        Stream.concat(terms.stream(), tiebreaks.stream().map(value -> new Term(value, descending)))
            .toList());
  }

  @Override
  public int compare(Line a, Line b) {
    for (var term : terms) {
      int order = Values.order(term.value().apply(a), term.value().apply(b), term.descending());
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  /** Sorts lines whose order has to follow from the terms alone. */
  List<Line> sort(List<Line> lines) {
    var sorted = lines.stream().sorted(this).toList();
    for (int i = 1; i < sorted.size(); i++) {
      var a = sorted.get(i - 1);
      var b = sorted.get(i);
      if (compare(a, b) == 0
          && !Values.identity(a.columns()).equals(Values.identity(b.columns()))) {
        throw new Undecided("different rows that tie and have no key");
      }
    }
    return sorted;
  }
}
