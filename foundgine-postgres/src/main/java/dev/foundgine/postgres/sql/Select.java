package dev.foundgine.postgres.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One {@code SELECT} under construction. */
final class Select {
  private final List<String> columns = new ArrayList<>();
  private final List<String> conditions = new ArrayList<>();
  private String from;
  private String keyword = "SELECT ";
  private String tail = "";

  Select(String from) {
    this.from = from;
  }

  Select column(Object expression) {
    columns.add(expression.toString());
    return this;
  }

  Select column(Object expression, String name) {
    return column(expression + " AS " + name);
  }

  Select distinct() {
    keyword = "SELECT DISTINCT ";
    return this;
  }

  /** Puts {@code item} in front of what it reads from, which may then refer to it. */
  Select besides(String item) {
    from = item + ", " + from;
    return this;
  }

  Select where(String condition) {
    if (!condition.equals("true")) {
      conditions.add(condition);
    }
    return this;
  }

  /** Adds a clause such as {@code GROUP BY} or {@code LIMIT}, unless it has no items. */
  Select then(String clause, List<String> items) {
    if (!items.isEmpty()) {
      tail += " " + clause + " " + String.join(", ", items);
    }
    return this;
  }

  Select groupedByFirst(int columns) {
    return then("GROUP BY", IntStream.rangeClosed(1, columns).mapToObj(String::valueOf).toList());
  }

  /** Keeps PostgreSQL from moving an outer condition inside, where hidden rows still are. */
  Select fenced() {
    return then("OFFSET", List.of("0"));
  }

  /** This as something to read from. */
  String as(String alias) {
    return "(" + this + ") " + alias;
  }

  /** All that follows its columns. */
  String afterColumns() {
    return " FROM "
        + from
        + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions))
        + tail;
  }

  @Override
  public String toString() {
    return (keyword + String.join(", ", columns)).strip() + afterColumns();
  }
}
