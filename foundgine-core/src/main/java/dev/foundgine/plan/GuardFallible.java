package dev.foundgine.plan;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Fallibility;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Scan;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Keeps a condition that can fail away from hidden rows. A database may test conditions in any
 * order, and an overflow on a hidden row would reveal that row.
 *
 * <pre>rule and a * b > 1  ⇒  rule and (rule ? a * b > 1 : false)</pre>
 */
final class GuardFallible extends Rewrite {

  @Override
  public Scan scan(Scan original) {
    var scan = super.scan(original);
    return scan.withFilter(guarded(scan.filter(), scan));
  }

  @Override
  public Level level(Level original) {
    var level = super.level(original);
    return level.rows() instanceof Scan scan
        ? new Level(
            scan,
            level.windows(),
            guarded(level.afterWindows(), scan),
            level.outputs(),
            level.order(),
            level.limit(),
            level.identity())
        : level;
  }

  private static Expr guarded(Expr condition, Scan scan) {
    var parts =
        Logic.conjuncts(condition).stream()
            .collect(Collectors.partitioningBy(Fallibility::failsOnSomeRow));
    var fallible = parts.getOrDefault(true, List.of());
    var guard = fallible.isEmpty() ? Logic.TRUE : scan.visibility();
    if (guard.equals(Logic.TRUE)) {
      return condition;
    }
    return Logic.and(
        Logic.and(parts.getOrDefault(false, List.of())),
        Expr.test(Operator.IF, guard, Logic.and(fallible), Logic.FALSE));
  }
}
