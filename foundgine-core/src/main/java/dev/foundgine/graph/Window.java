package dev.foundgine.graph;

import dev.foundgine.model.Type;
import java.util.List;

/**
 * A column computed from a row's neighbours.
 *
 * @param name what an {@link Expr.Ref} calls it
 * @param value what is shared out, accumulated or compared; unused by the ranks
 */
public record Window(
    String name, Kind kind, Expr value, List<Expr> per, List<Sort> order, Type type) {
  public enum Kind {
    RANK,
    DENSE_RANK,
    SHARE,
    RUNNING_TOTAL,
    CHANGE
  }
}
