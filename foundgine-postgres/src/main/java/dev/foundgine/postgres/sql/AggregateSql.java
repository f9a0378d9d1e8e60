package dev.foundgine.postgres.sql;

import static dev.foundgine.postgres.sql.Sql.FLOAT8;
import static dev.foundgine.postgres.sql.Sql.INT8;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;

/** Writes aggregates. */
record AggregateSql(ExpressionSql expressions) {

  Sql call(Expr.Apply apply) {
    var argument = apply.operands().getFirst();
    var value = expressions.value(argument);
    var given = apply.operands().getLast();
    var condition =
        expressions.condition(
            apply.operator() == Operator.COLLECT ? given : needed(argument, given));
    var filter = condition.equals("true") ? "" : " FILTER (WHERE " + condition + ")";
    return switch (apply.operator()) {
      case COUNT ->
          new Sql("count(" + (argument.equals(Logic.TRUE) ? "*" : value) + ")" + filter, INT8);
      case COUNT_DISTINCT -> new Sql("count(DISTINCT " + value + ")" + filter, INT8);
      case SUM ->
          new Sql(
              "coalesce(sum(" + value + ")" + filter + ", '0')", FunctionSql.roomy(value).type());
      case COLLECT ->
          new Sql("array_agg(DISTINCT " + value + ")" + filter, value.type() + "[]", value.own());
      case AVERAGE ->
          FunctionSql.trimmed(new Sql("avg(" + value + ")" + filter, Sql.typeOf(apply.type())));
      case PERCENTILE ->
          new Sql(
              "percentile_cont(%s) WITHIN GROUP (ORDER BY %s)%s"
                  .formatted(expressions.value(apply.operands().get(1)), value.as(FLOAT8), filter),
              FLOAT8);
      default -> extreme(apply.operator(), value, filter);
    };
  }

  /** An aggregate's condition, less the tests for a missing row that change nothing. */
  private Expr needed(Expr argument, Expr condition) {
    var parts = Logic.conjuncts(condition).stream().distinct().toList();
    if (ExpressionSql.unwrap(argument) instanceof Expr.Column column) {
      // A missing row's column is null, which every aggregate passes over.
      return Logic.and(
          parts.stream()
              .filter(
                  part ->
                      !(part instanceof Expr.Present present
                          && present.source() == column.source()))
              .toList());
    }
    boolean neverMissing =
        argument.equals(Logic.TRUE)
            && parts.stream()
                .allMatch(
                    part ->
                        part instanceof Expr.Present present
                            && !expressions.scans().isJoined(present.source()));
    return neverMissing ? Logic.TRUE : Logic.and(parts);
  }

  private static Sql extreme(Operator operator, Sql value, String filter) {
    if (value.type().equals("bool")) {
      return value.withText(
          (operator == Operator.MIN ? "bool_and(" : "bool_or(") + value + ")" + filter);
    }
    var own = value.own();
    if (own != null && !own.isEnum() && !value.isOwn("bpchar", "inet", "cidr")) {
      // Few types have a min and max on the search path, but their arrays do.
      return value.withText(
          "(%s(NULLIF(ARRAY[%s], '{NULL}'))%s)[1]".formatted(operator, value, filter));
    }
    // A uuid has none either, but its text sorts as it does.
    var argument =
        value.type().equals("uuid") ? "(" + value + ")::text COLLATE \"C\"" : value.text();
    return value.withText("(" + operator + "(" + argument + ")" + filter + ")::" + value.type());
  }
}
