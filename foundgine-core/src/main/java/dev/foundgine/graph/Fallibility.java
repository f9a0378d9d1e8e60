package dev.foundgine.graph;

import dev.foundgine.model.Type;

/** Which expressions can make a statement fail. */
public final class Fallibility {
  private Fallibility() {}

  /** Whether this very node fails for some operands. */
  public static boolean isFallible(Expr expr) {
    if (!(expr instanceof Expr.Apply apply) || !apply.operator().isFallible()) {
      return false;
    }
    return apply.operator() != Operator.CAST
        || !(apply.type().is(Type.Kind.TEXT) || apply.type().isInteger());
  }

  /** Whether some row's values can make {@code expr} fail. */
  public static boolean failsOnSomeRow(Expr expr) {
    return Rewriter.contains(expr, node -> isFallible(node) && dependsOnRows(node));
  }

  public static boolean dependsOnRows(Expr expr) {
    return switch (expr) {
      case Expr.Param param -> false;
      case Expr.Constant constant -> false;
      case Expr.Apply apply ->
          apply.operator().isAggregate()
              || apply.operands().stream().anyMatch(Fallibility::dependsOnRows);
      default -> true;
    };
  }
}
