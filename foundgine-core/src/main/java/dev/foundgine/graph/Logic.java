package dev.foundgine.graph;

import dev.foundgine.model.Type;
import java.util.ArrayList;
import java.util.List;

/** Builds and takes apart conditions. It never drops an operand that a role may be denied. */
public final class Logic {
  public static final Expr TRUE = new Expr.Constant(true, Type.BOOL);
  public static final Expr FALSE = new Expr.Constant(false, Type.BOOL);

  private Logic() {}

  public static Expr and(Expr... conditions) {
    return and(List.of(conditions));
  }

  public static Expr and(List<? extends Expr> conditions) {
    return combine(Operator.AND, TRUE, conditions);
  }

  public static Expr or(Expr... conditions) {
    return or(List.of(conditions));
  }

  public static Expr or(List<? extends Expr> conditions) {
    return combine(Operator.OR, FALSE, conditions);
  }

  public static Expr not(Expr condition) {
    return Expr.test(Operator.NOT, condition);
  }

  /** The conditions that all have to hold; none for {@code true}. */
  public static List<Expr> conjuncts(Expr condition) {
    return operands(Operator.AND, TRUE, List.of(condition), new ArrayList<>());
  }

  private static List<Expr> operands(
      Operator operator, Expr neutral, List<? extends Expr> conditions, List<Expr> flat) {
    for (var condition : conditions) {
      if (condition instanceof Expr.Apply apply && apply.operator() == operator) {
        operands(operator, neutral, apply.operands(), flat);
      } else if (!condition.equals(neutral)) {
        flat.add(condition);
      }
    }
    return flat;
  }

  private static Expr combine(Operator operator, Expr neutral, List<? extends Expr> conditions) {
    var flat = operands(operator, neutral, conditions, new ArrayList<>());
    return switch (flat.size()) {
      case 0 -> neutral;
      case 1 -> flat.getFirst();
      default -> new Expr.Apply(operator, List.copyOf(flat), Type.BOOL);
    };
  }
}
