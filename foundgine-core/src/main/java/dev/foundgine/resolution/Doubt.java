package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.model.Member;
import java.util.List;

/** Reads a condition in three-valued logic, where comparing a null leaves it in doubt. */
final class Doubt {
  private Doubt() {}

  /** True where {@code condition} holds or is in doubt. */
  static Expr possibly(Expr condition) {
    return resolved(condition, true);
  }

  private static Expr resolved(Expr condition, boolean doubtHolds) {
    return switch (condition) {
      case Expr.Mention mention when mention.member() instanceof Member.Predicate ->
          resolved(mention.body(), doubtHolds);
      case Expr.Exists(var scan) ->
          new Expr.Exists(scan.withFilter(resolved(scan.filter(), doubtHolds)));
      case Expr.Apply(var operator, var operands, var type) ->
          switch (operator) {
            case AND ->
                Logic.and(operands.stream().map(operand -> resolved(operand, doubtHolds)).toList());
            case OR ->
                Logic.or(operands.stream().map(operand -> resolved(operand, doubtHolds)).toList());
            case NOT -> Logic.not(resolved(operands.getFirst(), !doubtHolds));
            case IS_NULL -> condition;
            case IF -> {
              var test = operands.getFirst();
              var inDoubt = Logic.and(resolved(test, true), Logic.not(resolved(test, false)));
              var chosen =
                  Expr.test(
                      Operator.IF,
                      test,
                      resolved(operands.get(1), doubtHolds),
                      resolved(operands.get(2), doubtHolds));
              yield doubtHolds ? Logic.or(inDoubt, chosen) : Logic.and(Logic.not(inDoubt), chosen);
            }
            case COALESCE -> unlessNull(condition, List.of(condition), doubtHolds);
            default -> unlessNull(condition, operands, doubtHolds);
          };
      default -> unlessNull(condition, List.of(condition), doubtHolds);
    };
  }

  private static Expr unlessNull(Expr condition, List<Expr> compared, boolean doubtHolds) {
    return doubtHolds
        ? Logic.or(condition, anyNull(compared))
        : Logic.and(condition, Logic.not(anyNull(compared)));
  }

  private static Expr anyNull(List<Expr> values) {
    return Logic.or(values.stream().map(value -> Expr.test(Operator.IS_NULL, value)).toList());
  }
}
