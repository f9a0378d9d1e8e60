package dev.foundgine.plan;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Source;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Drops the joins that nothing reads, such as those of a field that was left out.
 *
 * <pre>order ⟕ customer, select id  ⇒  order, select id</pre>
 */
final class PruneJoins extends Rewrite {
  private final Set<Source> needed = new HashSet<>();

  private PruneJoins() {}

  static PruneJoins of(Level root) {
    var prune = new PruneJoins();
    new Rewrite() {
      @Override
      public Scan scan(Scan scan) {
        return super.scan(scan.withJoins(List.of()));
      }

      @Override
      public Expr expr(Expr expr) {
        if (expr instanceof Expr.Column column) {
          prune.need(column.source());
        } else if (expr instanceof Expr.Present present) {
          prune.need(present.source());
        } else if (expr instanceof Expr.Rule rule) {
          prune.need(rule.source());
        }
        return super.expr(expr);
      }
    }.level(root);
    return prune;
  }

  private void need(Source source) {
    var origin = source.origin();
    if (needed.add(source) && origin != null) {
      need(origin.from());
    }
  }

  @Override
  public Scan scan(Scan scan) {
    return super.scan(
        scan.withJoins(
            scan.joins().stream().filter(join -> needed.contains(join.source())).toList()));
  }
}
