package dev.foundgine.postgres.sql;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.postgres.catalog.ColumnTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Writes comparisons, in which a column compares as its own type does. */
record ComparisonSql(
    Schema schema, ExpressionSql expressions, FunctionSql functions, Parameters parameters) {

  /** Two values of types that SQL compares as the model means. */
  record Pair(Sql left, Sql right) {
    String among() {
      return left + " " + left.operator("=") + " ANY(" + right + ")";
    }

    String with(String symbol) {
      return left + " " + left.operator(symbol) + " " + right;
    }

    /** Null equals null, as it does in arrays, which compare by their items' own operators. */
    String same() {
      return left.hasBuiltInOperators()
          ? with("IS NOT DISTINCT FROM")
          : "ARRAY[" + left + "] = ARRAY[" + right + "]";
    }
  }

  String test(Expr.Apply apply) {
    var left = apply.operands().getFirst();
    var right = apply.operands().getLast();
    var text =
        switch (apply.operator()) {
          case IS_NULL -> expressions.fetchable(left) + " IS NULL";
          case MATCHES -> pair(left, right).with("=");
          case EQUALS ->
              isGiven(left) || isGiven(right)
                  ? pair(left, right).with("=")
                  : pair(left, right).same();
          case LESS -> upperEnd(apply, "<");
          case AT_MOST -> upperEnd(apply, "<=");
          case GREATER -> pair(left, right).with(">");
          case AT_LEAST -> pair(left, right).with(">=");
          case IN -> pair(left, right).among();
          case ROW_IN -> rowIn(apply.operands());
          case HAS_ALL -> pair(left, right).with("@>");
          case CONTAINS -> contains(expressions.value(left), right);
          case STARTS_WITH -> like(expressions.value(left), "", right, " || '%'");
          case ENDS_WITH -> like(expressions.value(left), "'%' || ", right, "");
          case SAME_NAME, RESEMBLES, HAS_WORDS, HAS_WORDS_NEARLY, HAS_ANY_WORD, NEAR_IN_GRAPH ->
              expressions.retrieval().call(apply).text();
          default -> throw new IllegalArgumentException(apply.operator() + " is not a comparison");
        };
    return "(" + text + ")";
  }

  /**
   * Without their values, the planner takes two ends of one range to leave next to no row. It does
   * not see the pair in a comparison of rows, which an index serves as well.
   */
  private String upperEnd(Expr.Apply apply, String symbol) {
    var left = apply.operands().getFirst();
    var right = apply.operands().getLast();
    var pair = pair(left, right);
    return pair.left().hasBuiltInOperators()
            && parameters
                .onePlan()
                .filter(one -> one.steering().closesARange(left, apply.operator(), right))
                .isPresent()
        ? "(" + pair.left() + ", 0) " + symbol + " (" + pair.right() + ", 0)"
        : pair.with(symbol);
  }

  Pair pair(Expr left, Expr right) {
    if (left instanceof Expr.Param && !(right instanceof Expr.Param)) {
      var swapped = pair(/* left= */ right, /* right= */ left);
      return new Pair(/* left= */ swapped.right(), /* right= */ swapped.left());
    }
    var first = expressions.value(left);
    var own = first.own();
    // A caller's attribute must fail its rule, not its statement, so the database parses it only
    // where its text would be in the wrong order.
    if (own != null
        && right instanceof Expr.Param param
        && (ColumnTypes.isString(own)
            || !(param.input() instanceof Input.OfCaller attribute)
            || attribute.ordered())) {
      return new Pair(first, parameters.of(param, own));
    }
    var second = expressions.value(right);
    if (first.type().equals(second.type()) || areOfOneFamily(first, second)) {
      return new Pair(first, second);
    }
    if ((first.isOwn("bpchar") && isVarchar(right))
        || (second.isOwn("bpchar") && isVarchar(left))) {
      // As in SQL and in a foreign key, trailing spaces count on neither side.
      var padded = first.own() == null ? second.type() : first.type();
      return new Pair(first.as(padded), second.as(padded));
    }
    return new Pair(first.plain(), second.plain());
  }

  /** An address and a network, or a value and an array of its kind. */
  private static boolean areOfOneFamily(Sql first, Sql second) {
    return (first.isOwn("inet", "cidr") && second.isOwn("inet", "cidr"))
        || (first.own() != null && second.type().equals(first.type() + "[]"));
  }

  private boolean isVarchar(Expr value) {
    return schema
        .columnOf(value)
        .filter(column -> column.type().equals("varchar") && !column.array())
        .isPresent();
  }

  /** The test of each part alone is implied, but it is what an index can serve. */
  private String rowIn(List<Expr> operands) {
    int parts = operands.size() / 2;
    var pairs =
        IntStream.range(0, parts)
            .mapToObj(i -> pair(operands.get(i), operands.get(parts + i)))
            .toList();
    var tests = new ArrayList<>(pairs.stream().map(Pair::among).toList());
    if (parts > 1) {
      var row = new StringJoiner(", ", "(", ")");
      var given = new StringJoiner(", ", "(SELECT ", ")");
      for (var pair : pairs) {
        // Arrays compare by their items' own operators.
        var wrapped = pair.left().hasBuiltInOperators() ? "%s" : "ARRAY[%s]";
        row.add(wrapped.formatted(pair.left()));
        given.add(wrapped.formatted("unnest(" + pair.right() + ")"));
      }
      tests.add(row + " IN " + given);
    }
    return String.join(" AND ", tests);
  }

  private static boolean isGiven(Expr operand) {
    return operand instanceof Expr.Param
        || (operand instanceof Expr.Constant constant && constant.value() != null);
  }

  /** A range is read as text, but what it contains is a value between its ends. */
  private String contains(Sql subject, Expr part) {
    var bound = subject.own() == null ? null : subject.own().bound();
    if (bound == null) {
      return like(subject, "'%' || ", part, " || '%'");
    }
    return subject
        + " @> "
        + (part instanceof Expr.Param given
            ? parameters.of(given, bound)
            : expressions.value(part).plain().as(bound.typeSql()));
  }

  /** Whether the node may read a row's text as a value of a range. */
  boolean parsesARow(Expr node) {
    return node instanceof Expr.Apply(var operator, var operands, var type)
        && operator == Operator.CONTAINS
        && !(operands.getLast() instanceof Expr.Param)
        && Rewriter.contains(
            operands.getFirst(),
            each -> each instanceof Expr.Column column && schema.column(column).bound() != null);
  }

  private String like(Sql text, String before, Expr part, String after) {
    var literal =
        "replace(replace(replace(%s, '!', '!!'), '%%', '!%%'), '_', '!_')"
            .formatted(expressions.value(part).plain());
    // A char(n) is found by the start of what an answer shows, and ends before its padding.
    return (text.isOwn("bpchar") && !after.isEmpty() ? text : text.plain())
        + " ILIKE "
        + functions.foldable("(" + before + literal + after + ")")
        + " ESCAPE '!'";
  }
}
