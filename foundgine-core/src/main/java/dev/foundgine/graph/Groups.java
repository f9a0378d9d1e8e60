package dev.foundgine.graph;

import java.util.List;

/**
 * One row for each combination of keys. Its columns are reached by {@link Expr.Ref}.
 *
 * @param grains one for each to-many path that is aggregated over, so that none inflates another
 */
public record Groups(List<Grain> grains, Expr having) implements Rows {

  /** The aggregates that are taken over the rows of one scan. All grains have the same keys. */
  public record Grain(Scan scan, List<Expr.Named> keys, List<Expr.Named> aggregates) {}
}
