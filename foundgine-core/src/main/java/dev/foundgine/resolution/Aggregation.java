package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Links;
import dev.foundgine.graph.Logic;
import dev.foundgine.model.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the rows that one aggregate is taken over: those of the deepest list in its arguments. */
final class Aggregation {
  private final Resolution resolution;
  private final @Nullable Aggregation enclosing;
  private final boolean ofGroups;
  private final Map<Scope.Step, Row> bound = new HashMap<>();
  private final List<Expr> narrowings = new ArrayList<>();
  private @Nullable Row deepest;
  private @Nullable Scope subquery;

  Aggregation(Resolution resolution, Context at) {
    this.resolution = resolution;
    this.enclosing = at.aggregation();
    this.ofGroups = at.grouping() != null;
  }

  /** The current row of {@code list}. */
  Row bind(Row from, Member.Relationship list, boolean lastList, Context at) {
    var known = bound.get(new Scope.Step(from.source(), list));
    if (known == null && !lastList && enclosing != null) {
      // In sum(orders.total, size(orders.lines) > 2), the lines are those of the order being
      // summed.
      known = enclosing.current(from, list);
    }
    if (known != null) {
      return known;
    }
    if (deepest != null && !from.source().descendsFrom(deepest.source())) {
      throw at.invalid(
          "two_lists",
          "One aggregate cannot run over two lists that are not nested in each other.",
          "Aggregate each on its own, and combine the results by arithmetic.");
    }
    Row row;
    if (ofGroups || subquery != null) {
      row = resolution.join(from, list, at);
    } else {
      // Aggregates of one row over one list get one scan, which a provider can then read once.
      subquery =
          enclosing == null
              ? from.scope()
                  .aggregated(
                      new Scope.Step(from.source(), list), () -> resolution.open(from, list, at))
              : resolution.open(from, list, at);
      row = subquery.root();
    }
    bound.put(new Scope.Step(from.source(), list), row);
    deepest = row;
    var narrowing = at.narrowing();
    if (narrowing != null) {
      narrowings.add(narrowing.conditionFor(row));
    }
    return row;
  }

  /** The row of {@code list} if this aggregate, or one around it, already runs over it. */
  @Nullable Row current(Row from, Member.Relationship list) {
    var row = bound.get(new Scope.Step(from.source(), list));
    return row != null || enclosing == null ? row : enclosing.current(from, list);
  }

  @Nullable Row deepest() {
    return deepest;
  }

  /** The scope of the subquery that it needs, unless it is taken over a group's own rows. */
  @Nullable Scope subquery() {
    return subquery;
  }

  /** What a row has to meet to be counted at all. */
  Expr condition() {
    return deepest == null
        ? Logic.TRUE
        : Logic.and(Links.present(deepest.source()), Logic.and(narrowings));
  }
}
