package dev.foundgine.postgres.sql;

import dev.foundgine.execution.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One level's rows as they were fetched, stitched to the levels below by their keys. */
final class FetchedTable implements Table {
  private static final int[] NONE = {};

  /** The driver's value in one cell. */
  interface Cells {
    @Nullable Object at(int row, int column);
  }

  /** A level below, and its rows by the key of their parent. */
  record Child(FetchedTable table, int parentKey, Map<Object, int[]> rowsByKey) {
    static Child of(FetchedTable table, int parentKey, int key) {
      // Each key's rows are counted first, in the one cell that its array starts with.
      var rowsByKey = HashMap.<Object, int[]>newHashMap(table.size);
      var ranks = new int[table.size];
      for (int row = 0; row < table.size; row++) {
        ranks[row] = rowsByKey.computeIfAbsent(table.key(row, key), first -> new int[1])[0]++;
      }
      rowsByKey.replaceAll((value, count) -> count[0] == 1 ? count : new int[count[0]]);
      for (int row = 0; row < table.size; row++) {
        Objects.requireNonNull(rowsByKey.get(table.key(row, key)))[ranks[row]] = row;
      }
      return new Child(table, parentKey, rowsByKey);
    }
  }

  private final int size;
  private final Cells cells;
  private final List<Wire> wires;
  private final List<Child> children;

  FetchedTable(int size, Cells cells, List<Wire> wires, List<Child> children) {
    this.size = size;
    this.cells = cells;
    this.wires = wires;
    this.children = children;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public @Nullable Object value(int row, int column) {
    return wires.get(column).decode(cells.at(row, column));
  }

  @Override
  public Table nested(int index) {
    return children.get(index).table();
  }

  @Override
  public int[] nestedRows(int index, int row) {
    var child = children.get(index);
    return child.rowsByKey().getOrDefault(key(row, child.parentKey()), NONE);
  }

  private @Nullable Object key(int row, int column) {
    return cells.at(row, column);
  }
}
