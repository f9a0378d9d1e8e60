package dev.foundgine.execution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Output;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Sort;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The distinct values that one level fetches, and which of them serves what. */
public final class Layout {
  private final Level level;
  private final List<Expr> columns;
  private final int[] values;
  private final int[] order;
  private final int[] identity;
  private final List<Layout> nested;

  private Layout(Level level, boolean keyset, boolean identified) {
    this.level = level;
    var places = new LinkedHashMap<Expr, Integer>();
    boolean recursive = level.nested().stream().anyMatch(child -> child.recursion() != null);
    this.values = place(level.values().stream().map(Output.Value::value), places);
    this.order = place(keyset ? level.order().stream().map(Sort::value) : Stream.empty(), places);
    this.identity =
        place(identified || recursive ? level.identity().stream() : Stream.empty(), places);
    this.columns = List.copyOf(places.keySet());
    this.nested =
        level.nested().stream()
            .map(child -> new Layout(child.level(), false, child.recursion() != null))
            .toList();
  }

  static Layout ofRoot(Level root, boolean keyset) {
    return new Layout(root, keyset, root.rows() instanceof Scan);
  }

  private static int[] place(Stream<Expr> wanted, Map<Expr, Integer> places) {
    return wanted
        .mapToInt(value -> places.computeIfAbsent(value, added -> places.size()))
        .toArray();
  }

  public Level level() {
    return level;
  }

  public List<Expr> columns() {
    return columns;
  }

  /** One for each of the level's nested outputs, in their order. */
  public List<Layout> nested() {
    return nested;
  }

  /** The column of the level's {@code index}th value output. */
  public int valueColumn(int index) {
    return values[index];
  }

  /** A row's values in the order; for the top level of a keyset plan only. */
  public List<@Nullable Object> orderOf(Table table, int row) {
    return cells(order, table, row);
  }

  /** A row's identity; for the top level, and for the levels of a recursion. */
  public List<@Nullable Object> identityOf(Table table, int row) {
    return cells(identity, table, row);
  }

  private static List<@Nullable Object> cells(int[] columns, Table table, int row) {
    var cells = new ArrayList<@Nullable Object>(columns.length);
    for (int column : columns) {
      cells.add(table.value(row, column));
    }
    return cells;
  }
}
