package dev.foundgine.resolution;

import static java.util.Map.entry;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Operator;
import dev.foundgine.model.Type;
import dev.foundgine.model.Type.Kind;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of one row's values, and the types that they take and give. */
public final class Functions {
  static final List<String> UNITS = List.of("hour", "day", "week", "month", "quarter", "year");

  /**
   * A kind of argument; a literal or a caller's attribute in its place is read as {@code usual}.
   */
  private record Takes(String noun, Type usual, Predicate<Type> fits) {
    Takes called(String role) {
      return new Takes(role, usual, fits);
    }
  }

  private static final Takes TEXT = new Takes("text", Type.TEXT, Type.TEXT::equals);
  private static final Takes NUMBER = new Takes("number", Type.DECIMAL, Type::isNumber);
  private static final Takes INTEGER = new Takes("integer", Type.INT, Type::isInteger);
  private static final Takes DATE = new Takes("time", Type.DATE, Type::isPointInTime);
  private static final Takes MOMENT = new Takes("time", Type.TIMESTAMP, Type::isPointInTime);
  private static final Takes INSTANT = new Takes("instant", Type.INSTANT, Type.INSTANT::equals);
  private static final Takes SIZED =
      new Takes(
          "text or array",
          Type.TEXT,
          type -> type.array() || type.is(Kind.TEXT) || type.is(Kind.BYTES));
  private static final Takes SCALAR =
      new Takes("value", Type.TEXT, type -> !type.array() && !type.is(Kind.BYTES));

  private static final Takes DOCUMENT = new Takes("json", Type.JSON, Type.JSON::equals);
  private static final int MOST_KEYS = 8;

  /** One function; its last {@code optional} arguments may be left out. */
  record Signature(List<Takes> takes, int optional, Function<List<Expr>, Expr> build) {
    @Nullable Type usual(int index) {
      return index < takes.size() ? takes.get(index).usual() : null;
    }

    private String nouns() {
      int needed = takes.size() - optional;
      return takes.stream().limit(needed + 1L).map(Takes::noun).collect(Collectors.joining(", "))
          + (optional == 0 ? "" : optional == 1 ? "?" : "?, …");
    }

    Expr apply(String name, List<Expr> arguments, Context at) {
      boolean fits =
          arguments.size() <= takes.size() && arguments.size() >= takes.size() - optional;
      for (int i = 0; fits && i < arguments.size(); i++) {
        fits = takes.get(i).fits().test(arguments.get(i).type());
      }
      if (!fits) {
        throw at.invalid(
            "wrong_arguments",
            name
                + " cannot take ("
                + arguments.stream()
                    .map(argument -> argument.type().toString())
                    .collect(Collectors.joining(", "))
                + ").",
            "It takes (" + nouns() + ").");
      }
      return build.apply(arguments);
    }
  }

  private static final Map<String, Signature> BY_NAME =
      Map.ofEntries(
          entry(
              "today",
              new Signature(List.of(), 0, none -> new Expr.Param(new Input.Clock(), Type.DATE))),
          entry(
              "now",
              new Signature(List.of(), 0, none -> new Expr.Param(new Input.Clock(), Type.INSTANT))),
          entry(
              "daysBetween",
              giving(Type.INT, Operator.DAYS_BETWEEN, DATE.called("from"), DATE.called("to"))),
          entry(
              "secondsBetween",
              giving(
                  Type.DECIMAL,
                  Operator.SECONDS_BETWEEN,
                  MOMENT.called("from"),
                  MOMENT.called("to"))),
          entry("addDays", keepingType(Operator.ADD_DAYS, DATE, INTEGER)),
          entry("addMonths", keepingType(Operator.ADD_MONTHS, DATE, INTEGER)),
          entry("year", part("year")),
          entry("quarter", part("quarter")),
          entry("month", part("month")),
          entry("day", part("day")),
          entry("weekday", part("isodow")),
          entry("hour", part("hour")),
          entry("inZone", giving(Type.TIMESTAMP, Operator.IN_ZONE, INSTANT, TEXT.called("zone"))),
          entry("date", giving(Type.DATE, Operator.CAST, DATE)),
          entry("text", giving(Type.TEXT, Operator.CAST, SCALAR)),
          entry(
              "abs",
              new Signature(
                  List.of(NUMBER),
                  0,
                  x -> new Expr.Apply(Operator.ABS, x, widened(x.getFirst().type())))),
          entry(
              "round",
              new Signature(
                  List.of(NUMBER, INTEGER.called("places")),
                  1,
                  x ->
                      x.size() == 1
                          ? whole(Operator.ROUND, x)
                          : new Expr.Apply(Operator.ROUND, x, Type.DECIMAL))),
          entry("floor", new Signature(List.of(NUMBER), 0, x -> whole(Operator.FLOOR, x))),
          entry("ceil", new Signature(List.of(NUMBER), 0, x -> whole(Operator.CEILING, x))),
          entry("lower", keepingType(Operator.LOWER, TEXT)),
          entry("upper", keepingType(Operator.UPPER, TEXT)),
          entry("trim", keepingType(Operator.TRIM, TEXT)),
          entry(
              "substring",
              new Signature(
                  List.of(TEXT, INTEGER.called("start"), INTEGER.called("length")),
                  1,
                  x -> new Expr.Apply(Operator.SUBSTRING, x, Type.TEXT))),
          entry("indexOf", giving(Type.INT, Operator.INDEX_OF, TEXT, TEXT)),
          entry(
              "splitPart",
              giving(
                  Type.TEXT,
                  Operator.SPLIT_PART,
                  TEXT,
                  TEXT.called("separator"),
                  INTEGER.called("nth"))),
          entry("jsonText", inDocument(Type.TEXT)),
          entry("jsonNumber", inDocument(Type.DECIMAL)),
          entry("size", giving(Type.INT, Operator.SIZE, SIZED)),
          entry("contains", giving(Type.BOOL, Operator.CONTAINS, TEXT, TEXT)),
          entry("startsWith", giving(Type.BOOL, Operator.STARTS_WITH, TEXT, TEXT)),
          entry("endsWith", giving(Type.BOOL, Operator.ENDS_WITH, TEXT, TEXT)));

  private static final List<String> RESOLVED_APART =
      List.of(
          "trunc(time, unit)",
          "unnest(array)",
          "coalesce(a, b, …)",
          "greatest(a, b, …)",
          "least(a, b, …)",
          "count(x?, condition?)",
          "countDistinct(x, condition?)",
          "sum(x, condition?)",
          "avg(x, condition?)",
          "median(x, condition?)",
          "percentile(x, 0.9, condition?)",
          "min(x, condition?)",
          "max(x, condition?)");

  private static final Map<String, Signature> BY_LOWER_CASE_NAME =
      BY_NAME.entrySet().stream()
          .collect(
              Collectors.toMap(
                  each -> each.getKey().toLowerCase(Locale.ROOT), Map.Entry::getValue));

  private Functions() {}

  /** Every function that an expression may call, with what it takes. */
  public static List<String> usages() {
    return Stream.concat(
            BY_NAME.entrySet().stream()
                .map(each -> each.getKey() + "(" + each.getValue().nouns() + ")"),
            RESOLVED_APART.stream())
        .sorted()
        .toList();
  }

  private static List<String> names() {
    return usages().stream().map(usage -> usage.substring(0, usage.indexOf('('))).toList();
  }

  static Signature named(String name, Context at) {
    return Optional.ofNullable(BY_LOWER_CASE_NAME.get(name))
        .orElseThrow(
            () ->
                at.invalid(
                    "unknown_function",
                    "There is no function " + Names.quote(name) + ".",
                    Names.closest(name, names())
                        .map(match -> "Did you mean '" + match + "'?")
                        .orElse("Use one of: " + String.join(", ", usages()) + ".")));
  }

  /** {@code + - * / %} on two values. */
  static Expr arithmetic(String symbol, Expr left, Expr right, Context at) {
    var a = left.type();
    var b = right.type();
    var operator =
        switch (symbol) {
          case "+" -> a.is(Kind.TEXT) ? Operator.CONCATENATE : Operator.ADD;
          case "-" -> Operator.SUBTRACT;
          case "*" -> Operator.MULTIPLY;
          case "/" -> Operator.DIVIDE;
          default -> Operator.REMAINDER;
        };
    boolean additive = operator == Operator.ADD || operator == Operator.SUBTRACT;
    Type type = null;
    if (a.isNumber() && b.isNumber()) {
      var common = widened(a.commonWith(b).orElseThrow());
      type =
          (operator == Operator.DIVIDE && common.isInteger())
                  || (operator == Operator.REMAINDER && common.is(Kind.FLOAT))
              ? Type.DECIMAL
              : common;
    } else if (operator == Operator.CONCATENATE && b.is(Kind.TEXT)) {
      type = Type.TEXT;
    } else if (additive && b.is(Kind.INTERVAL) && (a.isPointInTime() || a.equals(b))) {
      type = a.is(Kind.DATE) ? Type.TIMESTAMP : a;
    } else if (operator == Operator.SUBTRACT
        && a.equals(b)
        && a.isPointInTime()
        && !a.is(Kind.DATE)) {
      type = Type.INTERVAL;
    }
    if (type == null) {
      throw at.invalid(
          "wrong_type",
          "'" + symbol + "' cannot take " + a + " and " + b + ".",
          a.isPointInTime()
              ? "Use daysBetween(from, to), addDays(date, n) or addMonths(date, n)."
              : "It takes two numbers; '+' also joins two texts, and text(x) makes one.");
    }
    return new Expr.Apply(operator, List.of(left, right), type);
  }

  /** Arithmetic on integers never overflows. */
  static Type widened(Type number) {
    return number.isInteger() ? Type.LONG : number;
  }

  private static Expr whole(Operator operator, List<Expr> operands) {
    return new Expr.Apply(
        operator, operands, operands.getFirst().type().is(Kind.FLOAT) ? Type.FLOAT : Type.LONG);
  }

  private static Signature giving(Type type, Operator operator, Takes... takes) {
    return new Signature(List.of(takes), 0, operands -> new Expr.Apply(operator, operands, type));
  }

  private static Signature inDocument(Type type) {
    var takes = new ArrayList<>(List.of(DOCUMENT));
    takes.addAll(Collections.nCopies(MOST_KEYS, TEXT.called("key")));
    return new Signature(
        takes, MOST_KEYS, operands -> new Expr.Apply(Operator.JSON_VALUE, operands, type));
  }

  private static Signature keepingType(Operator operator, Takes... takes) {
    return new Signature(
        List.of(takes),
        0,
        operands -> new Expr.Apply(operator, operands, operands.getFirst().type()));
  }

  private static Signature part(String name) {
    return new Signature(
        List.of(DATE),
        0,
        operands -> {
          var withName = new ArrayList<>(operands);
          withName.add(new Expr.Constant(name, Type.TEXT));
          return new Expr.Apply(Operator.DATE_PART, withName, Type.INT);
        });
  }
}
