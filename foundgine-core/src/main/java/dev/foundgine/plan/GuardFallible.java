package dev.foundgine.plan;

import dev.foundgine.graph.Fallibility;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Scan;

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
    return scan.withFilter(scan.guarded(scan.filter(), Fallibility::failsOnSomeRow));
  }

  @Override
  public Level level(Level original) {
    var level = super.level(original);
    return level.rows() instanceof Scan scan
        ? new Level(
            scan,
            level.windows(),
            scan.guarded(level.afterWindows(), Fallibility::failsOnSomeRow),
            level.outputs(),
            level.order(),
            level.limit(),
            level.identity())
        : level;
  }
}
