package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Links;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Syntax;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Resolves {@code sum(…)} and its kin, over a row's lists or over a group's rows. */
record AggregateResolver(Resolution resolution, ExpressionResolver expressions, Paths paths) {
  static final Map<String, Operator> FUNCTIONS =
      Map.of(
          "count",
          Operator.COUNT,
          "countdistinct",
          Operator.COUNT_DISTINCT,
          "sum",
          Operator.SUM,
          "avg",
          Operator.AVERAGE,
          "median",
          Operator.PERCENTILE,
          "percentile",
          Operator.PERCENTILE,
          "min",
          Operator.MIN,
          "max",
          Operator.MAX);

  private static final BigDecimal HALF = new BigDecimal("0.5");

  Expr aggregate(Operator operator, Syntax.Call call, Context at) {
    var arguments = new ArrayList<>(call.arguments());
    var fraction = call.function().equals("percentile") ? takeFraction(arguments, at) : HALF;
    if (arguments.size() > 2 || (arguments.isEmpty() && operator != Operator.COUNT)) {
      throw at.invalid(
          "wrong_arguments",
          call.function() + " takes a value, and optionally a condition.",
          "To compare values of one row, use greatest or least.");
    }
    var aggregation = new Aggregation(resolution, at);
    var over = measuredRow(at, at.aggregating(aggregation, at.row()));
    var inside = at.aggregating(aggregation, over);
    arguments.forEach(argument -> bindLists(argument, inside));

    var conditions = new ArrayList<Expr>();
    Expr value = Logic.TRUE;
    if (!arguments.isEmpty()) {
      value =
          operator == Operator.COUNT
              ? counted(arguments.getFirst(), inside)
              : expressions.value(arguments.getFirst(), inside);
    }
    if (operator == Operator.COUNT && value.type().is(Type.Kind.BOOL)) {
      conditions.add(value);
      value = Logic.TRUE;
    }
    if (arguments.size() == 2) {
      conditions.add(expressions.condition(arguments.getLast(), inside));
    }
    conditions.add(aggregation.condition());
    var type = resultType(operator, value.type(), call, at);
    Expr aggregate =
        new Expr.Apply(
            operator,
            operator == Operator.PERCENTILE
                ? List.of(value, new Expr.Constant(fraction, Type.FLOAT), Logic.and(conditions))
                : List.of(value, Logic.and(conditions)),
            type);
    for (var measure : at.measures().reversed()) {
      aggregate = new Expr.Mention(over.source(), measure, at.path(), aggregate);
    }

    var grouping = at.grouping();
    if (grouping != null) {
      return grouping.addAggregate(aggregate, aggregation.deepest(), at);
    }
    var subquery = aggregation.subquery();
    if (subquery == null) {
      throw at.invalid(
          "aggregate_without_list",
          call.function()
              + "(…) on one "
              + at.row().entity().name()
              + " needs a path through a to-many relationship.",
          "For a total over many rows, put it under 'aggregate', as in {\"aggregate\": {\"n\": \"count()\"}}.");
    }
    return new Expr.Subquery(
        subquery.scan(Logic.TRUE, Objects.requireNonNull(aggregation.deepest()).source()),
        aggregate);
  }

  private static BigDecimal takeFraction(List<Syntax> arguments, Context at) {
    if (arguments.size() > 1
        && arguments.remove(1) instanceof Syntax.Literal literal
        && literal.value() instanceof BigDecimal fraction
        && fraction.signum() >= 0
        && fraction.compareTo(BigDecimal.ONE) <= 0) {
      return BigDecimal.valueOf(fraction.doubleValue());
    }
    throw at.invalid(
        "wrong_arguments",
        "percentile takes a value, a number from 0 to 1, and optionally a condition.",
        "For example: percentile(amount, 0.95).");
  }

  /** The row that a measure's own names refer to: the last of the path that the caller gave it. */
  private Row measuredRow(Context at, Context inside) {
    if (at.measuredPath().isEmpty()) {
      return at.row();
    }
    if (at.measuredPath().size() == 1 && inside.variable(at.measuredPath().getFirst()) != null) {
      throw at.invalid(
          "aggregate_without_list",
          "A measure is taken over a list, not over one row.",
          "Use the row's fields.");
    }
    return rowAt(paths.toValue(at.measuredPath(), inside), inside);
  }

  private Row rowAt(Paths.End end, Context at) {
    var relationship = (Member.Relationship) end.member();
    return paths.isList(end)
        ? paths.enter(end.row(), relationship, true, at)
        : resolution.join(end.row(), relationship, at);
  }

  /** A relationship is counted by its rows. */
  private Expr counted(Syntax syntax, Context at) {
    if (syntax instanceof Syntax.Path path
        && !ExpressionResolver.isCaller(path, at)
        && paths.last(path.names(), at) instanceof Member.Relationship) {
      return Links.present(rowAt(paths.toValue(path.names(), at), at).source());
    }
    return expressions.value(syntax, at);
  }

  /** Binds the aggregate's own lists first, so that whatever is nested in it finds them bound. */
  private void bindLists(Syntax syntax, Context at) {
    switch (syntax) {
      case Syntax.Path path
          when !ExpressionResolver.isCaller(path, at)
              && !(paths.last(path.names(), at) instanceof Member.Measure) -> {
        var end = paths.toValue(path.names(), at);
        if (paths.isList(end)) {
          rowAt(end, at);
        }
      }
      case Syntax.Call call when !hasListsOfItsOwn(call) ->
          call.arguments().forEach(argument -> bindLists(argument, at));
      default -> {}
    }
  }

  static boolean hasListsOfItsOwn(Syntax.Call call) {
    return FUNCTIONS.containsKey(call.function()) || call.function().equals("size");
  }

  private static Type resultType(Operator operator, Type of, Syntax.Call call, Context at) {
    boolean summable = of.isNumber() || of.is(Type.Kind.INTERVAL);
    var type =
        switch (operator) {
          case SUM -> !summable ? null : of.isInteger() ? Type.LONG : of;
          case AVERAGE -> !summable ? null : of.isInteger() ? Type.DECIMAL : of;
          case PERCENTILE -> of.isNumber() ? Type.FLOAT : null;
          case MIN, MAX ->
              of.array() || of.is(Type.Kind.JSON) || of.is(Type.Kind.BYTES) ? null : of;
          case COLLECT -> of.array() ? null : of.asArray();
          default -> Type.LONG;
        };
    if (type == null) {
      throw at.invalid(
          "wrong_type",
          call.function() + " cannot take a value of type " + of + ".",
          operator == Operator.COLLECT
              ? "Start from the resource that has the array, and group by unnest(it)."
              : "To count the rows that meet a condition, use count(condition).");
    }
    return type;
  }
}
