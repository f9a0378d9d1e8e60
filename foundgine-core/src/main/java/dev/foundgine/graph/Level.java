package dev.foundgine.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One level of an answer: its top, or a nested relationship.
 *
 * @param afterWindows what a row has to meet once its windows are known
 * @param limit cuts each nested list
 * @param identity what tells its rows apart; for a scan, empty until authorization
 */
public record Level(
    Rows rows,
    List<Window> windows,
    Expr afterWindows,
    List<Output> outputs,
    List<Sort> order,
    Expr.@Nullable Param limit,
    List<Expr> identity) {

  public static Level of(Scan scan, List<Output> outputs, List<Sort> order) {
    return new Level(scan, List.of(), Logic.TRUE, outputs, order, null, List.of());
  }

  /** The scan of its rows, or of the rows that it groups. */
  public Scan scan() {
    return switch (rows) {
      case Scan scan -> scan;
      case Groups groups -> groups.grains().getFirst().scan();
    };
  }

  public List<Output.Value> values() {
    return outputs.stream()
        .filter(Output.Value.class::isInstance)
        .map(Output.Value.class::cast)
        .toList();
  }

  public List<Output.Nested> nested() {
    return outputs.stream()
        .filter(Output.Nested.class::isInstance)
        .map(Output.Nested.class::cast)
        .toList();
  }

  public Level withRows(Rows other) {
    return new Level(other, windows, afterWindows, outputs, order, limit, identity);
  }

  public Level withOutputs(List<Output> other) {
    return new Level(rows, windows, afterWindows, other, order, limit, identity);
  }

  public Level withOrder(List<Sort> other) {
    return new Level(rows, windows, afterWindows, outputs, other, limit, identity);
  }

  public Level withWindows(List<Window> other) {
    return new Level(rows, other, afterWindows, outputs, order, limit, identity);
  }

  public Level withIdentity(List<Expr> other) {
    return new Level(rows, windows, afterWindows, outputs, order, limit, other);
  }
}
