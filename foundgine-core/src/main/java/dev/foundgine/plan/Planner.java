package dev.foundgine.plan;

import dev.foundgine.authorization.AuthorizedGraph;
import dev.foundgine.graph.Effect;
import dev.foundgine.graph.Fallibility;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Scan;

/** Plans an authorized read. The database does the costing; these rewrites are about meaning. */
public final class Planner {
  private Planner() {}

  public static Plan plan(AuthorizedGraph graph) {
    var role = graph.decision().role();
    var root = graph.root();
    if (!(graph.effect() instanceof Effect.Read)) {
      // It needs no order, and has no join and nothing of the caller's that can fail.
      return new Plan(graph.decision(), root, Plan.Paging.OFFSET, Logic.TRUE, graph.effect());
    }
    root = new CompleteOrder(role).level(root);
    root = PruneJoins.of(root).level(root);
    root = new GuardFallible().level(root);

    boolean keyset =
        root.rows() instanceof Scan
            && CompleteOrder.showsIdentity(role, root)
            && root.order().stream().noneMatch(sort -> sort.value().type().array());
    boolean fallibleOrder =
        root.order().stream().anyMatch(sort -> Fallibility.failsOnSomeRow(sort.value()));
    return new Plan(
        graph.decision(),
        root,
        keyset ? Plan.Paging.KEYSET : Plan.Paging.OFFSET,
        keyset && fallibleOrder ? root.scan().visibility() : Logic.TRUE,
        graph.effect());
  }
}
