package dev.foundgine.graph;

import dev.foundgine.model.Type;
import java.util.List;

/**
 * A column computed from a row's neighbours.
 *
 * @param name what an {@link Expr.Ref} calls it
 * @param value what is shared out, accumulated or compared; unused by the ranks
 * @param span how many rows a moving average covers
 */
public record Window(
    String name, Kind kind, Expr value, List<Expr> per, List<Sort> order, int span, Type type) {

  public Window withOrder(List<Sort> other) {
    return new Window(name, kind, value, per, other, span, type);
  }

  public enum Kind {
    RANK,
    DENSE_RANK,
    SHARE,
    TOTAL,
    AVERAGE,
    RUNNING_TOTAL,
    CHANGE,
    PREVIOUS,
    MOVING_AVERAGE;

    /** Whether it goes row by row, so that its order has to be total. */
    public boolean isSequential() {
      return switch (this) {
        case RANK, DENSE_RANK, SHARE, TOTAL, AVERAGE -> false;
        case RUNNING_TOTAL, CHANGE, PREVIOUS, MOVING_AVERAGE -> true;
      };
    }
  }
}
