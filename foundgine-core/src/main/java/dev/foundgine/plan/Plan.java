package dev.foundgine.plan;

import dev.foundgine.authorization.Decision;
import dev.foundgine.graph.Effect;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Level;

/**
 * How a read or a change will be done, in terms that know no database.
 *
 * @param seekGuard has to hold of a row before a cursor's position is compared with it
 */
public record Plan(Decision decision, Level root, Paging paging, Expr seekGuard, Effect effect) {

  /** How a page says where the next one starts. */
  public enum Paging {
    /** By the last row's values in the order. */
    KEYSET,
    /** By a count of rows: for totals, and where there is no key that the role may see. */
    OFFSET
  }

  public Plan withRoot(Level other) {
    return new Plan(decision, other, paging, seekGuard, effect);
  }
}
