package dev.foundgine.postgres.sql;

import dev.foundgine.execution.Table;
import io.vertx.sqlclient.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One level's rows as they were fetched, stitched to the levels below by their keys. */
final class FetchedTable implements Table {
  private static final int[] NONE = {};

  /** The driver's value in one cell. */
  interface Cells {
    @Nullable Object at(int row, int column);
  }

  /** The rows that have one parent key. */
  private static final class Siblings {
    private int[] rows = new int[1];
    private int count;

    void add(int row) {
      if (count == rows.length) {
        rows = Arrays.copyOf(rows, 4 * count);
      }
      rows[count++] = row;
    }

    int[] rows() {
      return count == rows.length ? rows : Arrays.copyOf(rows, count);
    }
  }

  /** A level below, and its rows by the key of their parent. */
  private record Child(
      FetchedTable table, int parentKey, Map<@Nullable Object, Siblings> rowsByKey) {
    static Child of(FetchedTable table, int parentKey, int key) {
      var rowsByKey = HashMap.<@Nullable Object, Siblings>newHashMap(table.size);
      for (int row = 0; row < table.size; row++) {
        rowsByKey.computeIfAbsent(table.key(row, key), first -> new Siblings()).add(row);
      }
      return new Child(table, parentKey, rowsByKey);
    }
  }

  private final int size;
  private final Cells cells;
  private final List<Wire> wires;
  private final List<Child> children;
  private boolean provisional;

  private FetchedTable(int size, Cells cells, List<Wire> wires, List<Child> children) {
    this.size = size;
    this.cells = cells;
    this.wires = wires;
    this.children = children;
  }

  static FetchedTable ofRows(List<Row> rows, List<Wire> wires) {
    return new FetchedTable(
        rows.size(), (row, column) -> rows.get(row).getValue(column), wires, List.of());
  }

  /**
   * From one array for each column of each level, in the order in which they are met from the top.
   */
  static FetchedTable ofArrays(LevelSql root, Row arrays) {
    return ofArrays(root, arrays, new int[1]);
  }

  private static FetchedTable ofArrays(LevelSql level, Row arrays, int[] nextColumn) {
    var columns = new Object[Math.max(1, level.fetched().size())][];
    for (int i = 0; i < columns.length; i++) {
      columns[i] =
          arrays.getValue(nextColumn[0]++) instanceof Object[] values ? values : new Object[0];
    }
    var children = new ArrayList<Child>();
    for (var child : level.children()) {
      children.add(
          Child.of(
              ofArrays(child, arrays, nextColumn), child.tie().parentKey(), child.tie().key()));
    }
    return new FetchedTable(
        columns[0].length, (row, column) -> columns[column][row], level.wires(), children);
  }

  /** The most rows that any level below has. */
  int largestNested() {
    return children.stream()
        .mapToInt(child -> Math.max(child.table().size, child.table().largestNested()))
        .max()
        .orElse(0);
  }

  void markProvisional() {
    provisional = true;
  }

  @Override
  public boolean isProvisional() {
    return provisional;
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
    var siblings = child.rowsByKey().get(key(row, child.parentKey()));
    return siblings == null ? NONE : siblings.rows();
  }

  private @Nullable Object key(int row, int column) {
    return cells.at(row, column);
  }
}
