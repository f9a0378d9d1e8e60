package dev.foundgine.resolution;

import dev.foundgine.answer.Refusal;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Links;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.model.Member;
import dev.foundgine.model.Member.Vocabulary;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.Syntax;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Gives an expression's names their meaning, and every node its type. */
final class ExpressionResolver {
  private final Resolution resolution;
  private final Paths paths;
  private final Operands operands;
  private final MemberResolver members;

  ExpressionResolver(Resolution resolution) {
    this.resolution = resolution;
    this.paths = new Paths(resolution);
    this.operands = new Operands(resolution, this);
    this.members = new MemberResolver(resolution, this);
  }

  MemberResolver members() {
    return members;
  }

  /** A caller's text: a name, a path or an expression. */
  Expr value(String text, Context at) {
    return value(paths.syntaxOf(text, at), at);
  }

  Expr value(Syntax syntax, Context at) {
    return value(syntax, null, at);
  }

  Expr condition(Syntax syntax, Context at) {
    var condition = value(syntax, Type.BOOL, at);
    if (!condition.type().is(Type.Kind.BOOL)) {
      throw at.invalid(
          "wrong_type",
          "A condition is needed, but this is of type " + condition.type() + ".",
          "Compare it with something, as in x > 0 or x != null.");
    }
    return condition;
  }

  /** {@code expected} only guides what has no type of its own. */
  Expr value(Syntax syntax, @Nullable Type expected, Context at) {
    var grouping = at.grouping();
    var key = grouping == null || !at.expanding().isEmpty() ? null : grouping.key(syntax);
    if (key != null) {
      return key;
    }
    return switch (syntax) {
      case Syntax.Literal literal -> operands.literal(literal, expected, Vocabulary.NONE, at);
      case Syntax.Path path -> path(path, expected, at);
      case Syntax.Call call -> call(call, at);
      case Syntax.Quantifier quantifier -> quantifier(quantifier, at);
      case Syntax.ListOf list ->
          throw at.invalid("not_a_value", "A list can only follow 'in'.", "Write x in [1, 2].");
    };
  }

  static boolean isCaller(Syntax.Path path, Context at) {
    return path.names().size() == 2
        && path.names().getFirst().equals("caller")
        && at.variable("caller") == null;
  }

  private Expr path(Syntax.Path path, @Nullable Type expected, Context at) {
    var alias = at.variable(path.names().getFirst()) == null ? at.alias(path.toString()) : null;
    if (alias != null) {
      return resolution.repeat(alias, at);
    }
    if (isCaller(path, at)) {
      return new Expr.Param(
          new Input.OfCaller(Names.normalize(path.names().getLast()), false),
          expected == null ? Type.TEXT : expected);
    }
    if (paths.last(path.names(), at) instanceof Member.Measure measure) {
      return members.measure(measure, path.names().subList(0, path.names().size() - 1), at);
    }
    requireRow(path, at);
    var end = paths.toValue(path.names(), at);
    return members.value(end.row(), end.member(), at);
  }

  /** Refuses a row's field where there is only a group, or only a measure's aggregates. */
  static void requireRow(Syntax.Path path, Context at) {
    if (at.grouping() != null || !at.measures().isEmpty()) {
      throw at.invalid(
          "not_aggregated",
          Names.quote(path.toString()) + " belongs to one row, but here there are many.",
          "Put it in an aggregate such as sum(…) or max(…), or add it to 'groupBy'.");
    }
  }

  private Expr call(Syntax.Call call, Context at) {
    resolution.spend(at);
    var arguments = call.arguments();
    var aggregate = AggregateResolver.FUNCTIONS.get(call.function());
    if (aggregate != null) {
      return new AggregateResolver(resolution, this, paths).aggregate(aggregate, call, at);
    }
    return switch (call.function()) {
      case "&&" -> Logic.and(arguments.stream().map(argument -> condition(argument, at)).toList());
      case "||" -> Logic.or(arguments.stream().map(argument -> condition(argument, at)).toList());
      case "!" -> Logic.not(condition(arguments.getFirst(), at.negating()));
      case "==", "!=", "<", "<=", ">", ">=", "in" ->
          new ComparisonResolver(resolution, this, operands, paths).comparison(call, at);
      case "+", "-", "*", "/", "%" ->
          arguments.size() == 1 ? negation(arguments.getFirst(), at) : arithmetic(call, at);
      case "?:" -> choice(arguments, at);
      case "coalesce", "greatest", "least" -> oneOf(call, at);
      case GroupKeyResolver.UNNEST ->
          throw at.invalid(
              "not_a_value",
              "unnest can only be a whole key of 'groupBy'.",
              "To test for an item, write 'x' in field.");
      case "trunc" -> truncation(arguments, at);
      case "inzone" -> function(requireZone(call, at), at);
      case "size" ->
          isListPath(arguments, at)
              ? call(new Syntax.Call("count", arguments), at)
              : function(call, at);
      default -> function(call, at);
    };
  }

  private boolean isListPath(List<Syntax> arguments, Context at) {
    return arguments.size() == 1
        && arguments.getFirst() instanceof Syntax.Path path
        && !isCaller(path, at)
        && at.alias(path.toString()) == null
        && paths.last(path.names(), at) instanceof Member.Relationship;
  }

  private Expr function(Syntax.Call call, Context at) {
    var signature = Functions.named(call.function(), at);
    var arguments = new ArrayList<Expr>();
    call.arguments()
        .forEach(argument -> arguments.add(value(argument, signature.usual(arguments.size()), at)));
    return signature.apply(call.function(), List.copyOf(arguments), at);
  }

  private Expr negation(Syntax operand, Context at) {
    var value = value(operand, Type.DECIMAL, at);
    if (!value.type().isNumber()) {
      throw at.invalid(
          "wrong_type",
          "'-' cannot take " + value.type() + ".",
          "To sort downwards, write 'name desc'.");
    }
    return new Expr.Apply(Operator.NEGATE, List.of(value), Functions.widened(value.type()));
  }

  private Expr arithmetic(Syntax.Call call, Context at) {
    var first = call.arguments().getFirst();
    var second = call.arguments().getLast();
    // Whichever side has a type of its own goes first, and says what the other is read as.
    boolean swapped =
        Operands.takesItsType(first, at)
            && !(first instanceof Syntax.Literal && Operands.takesItsType(second, at));
    var leading =
        value(swapped ? second : first, call.function().equals("+") ? Type.TEXT : Type.DECIMAL, at);
    var type = leading.type();
    var partner =
        type.isNumber() ? Type.DECIMAL : type.isPointInTime() && !swapped ? Type.INTERVAL : type;
    var following = value(swapped ? first : second, partner, at);
    return Functions.arithmetic(
        call.function(), swapped ? following : leading, swapped ? leading : following, at);
  }

  private Expr choice(List<Syntax> arguments, Context at) {
    var condition = condition(arguments.getFirst(), at);
    var branches = operands.alike(arguments.subList(1, 3), false, at);
    return new Expr.Apply(
        Operator.IF,
        List.of(condition, branches.getFirst(), branches.getLast()),
        Operands.commonType(branches, at));
  }

  private Expr oneOf(Syntax.Call call, Context at) {
    if (call.arguments().isEmpty()) {
      throw at.invalid("wrong_arguments", call.function() + " needs at least one value.", null);
    }
    call.arguments().stream().skip(2).forEach(further -> resolution.spend(at));
    var values = operands.alike(call.arguments(), false, at);
    return new Expr.Apply(
        Operator.valueOf(call.function().toUpperCase(Locale.ROOT)),
        values,
        Operands.commonType(values, at));
  }

  private Expr truncation(List<Syntax> arguments, Context at) {
    if (arguments.size() == 2 && arguments.getLast() instanceof Syntax.Literal unit) {
      int known = Functions.UNITS.indexOf(String.valueOf(unit.value()).toLowerCase(Locale.ROOT));
      var value = value(arguments.getFirst(), Type.DATE, at);
      if (known >= 0 && value.type().isPointInTime()) {
        return new Expr.Apply(
            Operator.TRUNCATE,
            List.of(value, new Expr.Constant(Functions.UNITS.get(known), Type.TEXT)),
            value.type());
      }
    }
    throw at.invalid(
        "wrong_arguments",
        "trunc takes a date or time and a unit, as in trunc(day, 'month').",
        "The units are: " + Names.list(Functions.UNITS) + ".");
  }

  /** PostgreSQL would also take an offset, and with the opposite sign. */
  private static Syntax.Call requireZone(Syntax.Call call, Context at) {
    if (call.arguments().size() == 2
        && call.arguments().getLast() instanceof Syntax.Literal zone
        && ZoneId.getAvailableZoneIds().contains(String.valueOf(zone.value()))) {
      return call;
    }
    throw at.invalid(
        "wrong_arguments",
        "inZone takes an instant and the name of a zone.",
        "For example: hour(inZone(at, 'America/New_York')).");
  }

  private Expr quantifier(Syntax.Quantifier quantifier, Context at) {
    requireRow(quantifier.path(), at);
    var aggregation = at.aggregation();
    var outerLists = new ArrayList<Scope>();
    var end =
        paths.walk(
            quantifier.path().names(),
            at,
            (from, list, lastList) -> {
              var current = aggregation == null ? null : aggregation.current(from, list);
              if (current != null) {
                return current;
              }
              outerLists.add(resolution.open(from, list, at));
              return outerLists.getLast().root();
            });
    if (!(end.member() instanceof Member.Relationship relationship)) {
      throw notARelationship(end, at);
    }
    var hops = Links.hops(resolution.model, end.row().source(), relationship, at.path());
    var scope = resolution.open(end.row(), hops.getLast(), at);
    var body = condition(quantifier.condition(), at.binding(quantifier.variable(), scope.root()));
    if (resolution.mode == Resolution.Mode.RULE) {
      // An element whose path reaches no row counts against admitting the row, whichever way that
      // is.
      body =
          at.isNegated()
              ? Logic.or(Logic.not(scope.pathsReachRows()), body)
              : Logic.and(scope.pathsReachRows(), body);
    }
    var found = Links.exists(hops, scope.scan(quantifier.all() ? Logic.not(body) : body));
    for (var list : outerLists.reversed()) {
      found = new Expr.Exists(list.scan(found));
    }
    return quantifier.all() ? Logic.not(found) : found;
  }

  private static Refusal notARelationship(Paths.End end, Context at) {
    return at.invalid(
        "not_a_relationship",
        Names.quote(end.spelling()) + " is not a relationship, so it has no exists or all.",
        "For an array, write 'x' in " + end.spelling() + ".");
  }
}
