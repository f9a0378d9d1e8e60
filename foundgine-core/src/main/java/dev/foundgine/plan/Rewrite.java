package dev.foundgine.plan;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Rewriter;

/**
 * A rewrite of a plan. It leaves the policy's rules as they were issued, or the verifier objects.
 */
abstract class Rewrite extends Rewriter {
  @Override
  public Expr expr(Expr expr) {
    return expr instanceof Expr.Rule ? expr : super.expr(expr);
  }
}
