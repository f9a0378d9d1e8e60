package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes quantities, and the conditions inside them, in the expression language. */
final class Expressions {
  private static final Map<String, String> SYMBOLS =
      Map.of("eq", "==", "ne", "!=", "lt", "<", "lte", "<=", "gt", ">", "gte", ">=", "in", "in");
  private static final Set<String> AGGREGATES =
      Set.of("count", "countdistinct", "sum", "avg", "median", "min", "max");

  private final Schema schema;
  private int variables;

  Expressions(Schema schema) {
    this.schema = schema;
  }

  String of(Condition condition) {
    return condition(condition, "", List.of());
  }

  String of(Quantity quantity) {
    return quantity(quantity, "");
  }

  /** {@code row} is the path to the row at hand, empty or ending in a dot. */
  private String quantity(Quantity quantity, String row) {
    return switch (quantity) {
      case Quantity.Path path -> row + path.name();
      case Quantity.Bucket(var unit, var date) ->
          date.type().isInteger()
              ? quantity(date, row)
              : unit.equals("year")
                  ? "year(%s)".formatted(quantity(date, row))
                  : "trunc(%s, '%s')".formatted(quantity(date, row), unit);
      case Quantity.Total total -> total(total, row);
      case Quantity.Defined defined -> defined(defined, row);
      case Quantity.Average(var each) -> "avg(" + total(each, row) + ")";
    };
  }

  private String total(Quantity.Total total, String row) {
    var route = total.route();
    var function = total.function();
    var field = total.field();
    if (field == null && !route.hops().stream().allMatch(hop -> hop.join().many())) {
      // Several rows on the way may lead to the same row at the end.
      var key = schema.key(route.to());
      if (key.size() != 1) {
        throw new Inexpressible("Rows of " + route.to().name() + " cannot be counted from there.");
      }
      function = "countDistinct";
      field = key.getFirst();
    }
    var value = row + (field == null ? route.path() : route.path(field.name()));
    var only = condition(total.narrowing(), row, route.hops());
    return function + "(" + value + (only.isEmpty() ? "" : ", " + only) + ")";
  }

  private String defined(Quantity.Defined defined, String row) {
    var only = condition(defined.narrowing(), row, defined.list());
    if (only.isEmpty() && defined.member() instanceof Member.Measure measure) {
      return row + defined.route().path(measure.name());
    }
    var owner = row + defined.route().path("");
    return only.isEmpty() && owner.isEmpty()
        ? defined.formula().text()
        : formula(defined.formula().syntax(), defined.route().to(), owner, only);
  }

  /** A formula of {@code entity}, written from outside it, with {@code only} in each aggregate. */
  private String formula(Syntax syntax, Entity entity, String row, String only) {
    return switch (syntax) {
      case Syntax.Literal(var value) -> Json.text(value);
      case Syntax.Path path -> path(path.names(), entity, row, only);
      case Syntax.ListOf(var items) ->
          items.stream()
              .map(item -> formula(item, entity, row, only))
              .collect(Collectors.joining(", ", "[", "]"));
      case Syntax.Call call -> call(call, entity, row, only);
      case Syntax.Quantifier quantifier ->
          throw new Inexpressible("That measure cannot be narrowed in words.");
    };
  }

  private String path(List<String> names, Entity entity, String row, String only) {
    var member = entity.members().meanings(names.getFirst()).stream().findFirst().orElse(null);
    if (member instanceof Member.Measure measure) {
      return "(" + formula(measure.formula().syntax(), entity, row, only) + ")";
    }
    if (member instanceof Member.Relationship next && names.size() > 1) {
      var target = schema.model().target(entity, next);
      return path(names.subList(1, names.size()), target, row + next.name() + ".", only);
    }
    return (member == null ? "" : row) + String.join(".", names);
  }

  private String call(Syntax.Call call, Entity entity, String row, String only) {
    var name = call.function();
    boolean aggregate = AGGREGATES.contains(name);
    var given =
        call.arguments().stream()
            .map(each -> formula(each, entity, row, aggregate ? "" : only))
            .collect(Collectors.toCollection(ArrayList::new));
    if (aggregate && given.isEmpty() && !row.isEmpty()) {
      given.add(row.substring(0, row.length() - 1));
    }
    if (aggregate && !only.isEmpty()) {
      given.add(given.size() < 2 ? only : given.removeLast() + " && " + only);
    }
    if (name.equals("size") && !only.isEmpty()) {
      return "count(%s, %s)".formatted(given.getFirst(), only);
    }
    if (Character.isLetter(name.charAt(0)) && !name.equals("in")) {
      return name + "(" + String.join(", ", given) + ")";
    }
    return switch (given.size()) {
      case 1 -> "(" + name + given.getFirst() + ")";
      case 2 -> "(" + String.join(" " + name + " ", given) + ")";
      default -> "(%s ? %s : %s)".formatted(given.toArray());
    };
  }

  /** Empty if it always holds. {@code bound} is the list that an aggregate already runs over. */
  private String condition(Condition condition, String row, List<Model.Hop> bound) {
    return switch (condition) {
      case Condition.Test(var member, var operator, var value) ->
          test(row + member.name(), operator, value);
      case Condition.During(var date, var range) ->
          Filters.bounds(date, range).entrySet().stream()
              .map(end -> test(row + date.name(), end.getKey(), end.getValue()))
              .collect(Collectors.joining(" && "));
      case Condition.Compare(var left, var operator, var right) ->
          right instanceof Quantity other
              ? quantity(left, row) + " " + SYMBOLS.get(operator) + " " + quantity(other, row)
              : test(quantity(left, row), operator, right);
      case Condition.Named(var label) when label.unique() ->
          test(row + label.field().name(), "eq", label.name());
      case Condition.Named named -> throw pickInTotal();
      case Condition.Leader leader -> throw pickInTotal();
      case Condition.Related related -> related(related, row, bound);
      case Condition.Not(var inner) -> "!(" + orTrue(condition(inner, row, bound)) + ")";
      case Condition.All(var parts) ->
          parts.stream()
              .map(part -> condition(part, row, bound))
              .filter(text -> !text.isEmpty())
              .collect(Collectors.joining(" && "));
      case Condition.Any(var parts) ->
          parts.stream()
              .map(part -> orTrue(condition(part, row, bound)))
              .collect(Collectors.joining(" || ", "(", ")"));
    };
  }

  private static Inexpressible pickInTotal() {
    return new Inexpressible("A row that needs a pick cannot narrow a total. Ask for it first.");
  }

  private static String orTrue(String condition) {
    return condition.isEmpty() ? "true" : condition;
  }

  private static String test(String subject, String operator, @Nullable Object value) {
    return SYMBOLS.containsKey(operator)
        ? subject + " " + SYMBOLS.get(operator) + " " + Json.text(value)
        : operator + "(" + subject + ", " + Json.text(value) + ")";
  }

  private String related(Condition.Related related, String row, List<Model.Hop> bound) {
    var path = row + related.hop().join().name();
    if (!bound.isEmpty() && bound.getFirst().equals(related.hop())) {
      return condition(related.inner(), path + ".", bound.subList(1, bound.size()));
    }
    if (related.hop().join().many()) {
      var variable = "row" + ++variables;
      var inner = condition(related.inner(), variable + ".", List.of());
      return "%s.exists(%s, %s)".formatted(path, variable, orTrue(inner));
    }
    var inner = condition(related.inner(), path + ".", List.of());
    return path + " != null" + (inner.isEmpty() ? "" : " && " + inner);
  }
}
