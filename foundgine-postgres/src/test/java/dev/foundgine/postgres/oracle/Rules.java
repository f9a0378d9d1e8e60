package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Formula;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.oracle.Expressions.Bindings;
import dev.foundgine.postgres.oracle.View.Sight;
import dev.foundgine.syntax.Syntax;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Row rules and field conditions, which fail closed. */
final class Rules {
  private final View view;

  private boolean lacksAttribute;

  private Rules(View view) {
    this.view = view;
  }

  static Predicate<Row> compile(View view, Entity entity, Formula rule) {
    var rules = new Rules(view);
    var expressions = new Expressions(view, entity, Sight.RULE);

    var reaches = reaches(expressions, rule.syntax());
    var holds = rules.condition(expressions, rule.syntax(), true);
    return row -> !rules.lacksAttribute && reaches.and(holds).test(Bindings.of(row));
  }

  /**
   * Whether each to-one path of one scope reaches a row, or stops where the scope tests for null.
   */
  private static Predicate<Bindings> reaches(Expressions expressions, Syntax scope) {
    var tested =
        parts(scope)
            .filter(
                part ->
                    part instanceof Syntax.Call call
                        && call.arguments().contains(new Syntax.Literal(null)))
            .map(test -> ((Syntax.Path) ((Syntax.Call) test).arguments().getFirst()).names())
            .filter(expressions::isRelationship)
            .toList();
    Predicate<Bindings> reaches = all -> true;
    for (var part : parts(scope).toList()) {
      if (part instanceof Syntax.Path path && !isCaller(path) && path.names().size() > 1) {
        var owner = path.names().subList(0, path.names().size() - 1);
        var joins = expressions.joins(owner);
        var reached = isReached(expressions, owner);
        for (var test : tested) {
          if (Collections.indexOfSubList(joins, expressions.joins(test)) == 0) {
            reached = reached.or(isReached(expressions, test).negate());
          }
        }
        reaches = reaches.and(reached);
      }
    }
    return reaches;
  }

  private static Predicate<Bindings> isReached(Expressions expressions, List<String> path) {
    var row = expressions.compile(new Syntax.Path(path));
    return all -> row.apply(all) != null;
  }

  /** Every node but those in a quantifier's condition, which is a scope of its own. */
  private static Stream<Syntax> parts(Syntax syntax) {
    return switch (syntax) {
      case Syntax.Call call ->
          Stream.concat(Stream.of(call), call.arguments().stream().flatMap(Rules::parts));
      case Syntax.Quantifier quantifier -> Stream.of(quantifier.path());
      case Syntax leaf -> Stream.of(leaf);
    };
  }

  /** {@code wanted} is the outcome of this part that speaks for admitting the row. */
  private Predicate<Bindings> condition(Expressions expressions, Syntax syntax, boolean wanted) {
    if (syntax instanceof Syntax.Quantifier quantifier) {
      var inner = expressions.inside(quantifier);
      var reaches = reaches(inner, quantifier.condition());
      var holds = condition(inner, quantifier.condition(), wanted);
      return expressions.quantify(quantifier, all -> reaches.test(all) ? holds.test(all) : !wanted);
    } else if (syntax instanceof Syntax.Call(var function, var arguments)) {
      if (function.equals("!")) {
        return condition(expressions, arguments.getFirst(), !wanted).negate();
      } else if (function.equals("&&") || function.equals("||")) {
        return arguments.stream()
            .map(argument -> condition(expressions, argument, wanted))
            .reduce(function.equals("&&") ? Predicate::and : Predicate::or)
            .orElseThrow();
      } else if (arguments.getLast() instanceof Syntax.Path path && isCaller(path)) {
        var field = expressions.compile(arguments.getFirst());
        var value =
            attribute(
                path.names().getLast(), expressions.typeOf((Syntax.Path) arguments.getFirst()));
        lacksAttribute |= value == null;
        return all -> Values.holds(field.apply(all), function, value);
      }
    }
    return expressions.condition(syntax);
  }

  private static boolean isCaller(Syntax.Path path) {
    return path.names().getFirst().equals("caller");
  }

  private Object attribute(String name, Type type) {
    var caller = view.caller;
    return convert(
        name.equals("id")
            ? caller.id()
            : name.equals("tenant") ? caller.tenant() : caller.attributes().get(name),
        type);
  }

  /** Null if the value is absent, empty or not of that type. */
  private static Object convert(Object value, Type type) {
    if (value instanceof List<?> list) {
      var items = list.stream().map(item -> convert(item, type)).toList();
      return items.isEmpty() || items.contains(null) ? null : items;
    } else if (value == null || value.equals("")) {
      return null;
    }
    try {
      return switch (type.kind()) {
        case INT -> BigDecimal.valueOf(Values.number(value).intValueExact());
        case DATE -> LocalDate.parse(value.toString());
        default -> value;
      };
    } catch (ArithmeticException | NumberFormatException | DateTimeException e) {
      return null;
    }
  }
}
