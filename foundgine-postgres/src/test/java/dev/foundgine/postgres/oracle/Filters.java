package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.postgres.oracle.Expressions.Bindings;
import dev.foundgine.postgres.oracle.View.Sight;
import dev.foundgine.syntax.ExpressionParser;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Turns a {@code where} object into a test of a row. */
final class Filters {
  private final View view;
  private final Set<String> deniedFields;
  private final List<Pick> picks = new ArrayList<>();

  Filters(View view, Set<String> deniedFields) {
    this.view = view;
    this.deniedFields = deniedFields;
  }

  /** Settles the picks met so far, as has to be done before a row is tested. Gives their doubts. */
  List<String> settlePicks() {
    return picks.stream()
        .flatMap(pick -> pick.settle().stream())
        .flatMap(ending -> ending.outcomes().stream())
        .toList();
  }

  /** Of a part of a request that is left out, the picks are still checked and settled. */
  void addPicksIn(Entity entity, Object part) {
    if (part instanceof List<?> items) {
      items.forEach(item -> addPicksIn(entity, item));
    } else if (part instanceof Map) {
      Json.asObject(part)
          .forEach(
              (key, value) -> {
                if (key.equals("pick")) {
                  addPick(entity, value);
                } else if (entity.members().declared(key).orElse(null)
                    instanceof Member.Relationship relationship) {
                  addPicksIn(view.model.target(entity, relationship), value);
                } else {
                  addPicksIn(entity, value);
                }
              });
    }
  }

  private Pick addPick(Entity entity, Object options) {
    var pick = new Pick(view, entity, Json.asObject(options), this, deniedFields);
    picks.add(pick);
    return pick;
  }

  Predicate<Row> compile(Entity entity, Object where) {
    Predicate<Row> filter = row -> true;
    if (where != null) {
      for (var entry : Json.asObject(where).entrySet()) {
        filter = filter.and(entry(entity, entry.getKey(), entry.getValue()));
      }
    }
    return filter;
  }

  private Predicate<Row> entry(Entity entity, String key, Object value) {
    var expressions = new Expressions(view, entity, Sight.CALLER);
    return switch (key) {
      case "and" ->
          Json.asArray(value).stream()
              .map(part -> compile(entity, part))
              .reduce(row -> true, Predicate::and);
      case "or" ->
          Json.asArray(value).stream()
              .map(part -> compile(entity, part))
              .reduce(row -> false, Predicate::or);
      case "not" -> compile(entity, value).negate();
      case "expr" -> {
        var condition = expressions.condition(ExpressionParser.parse((String) value));
        yield row -> condition.test(Bindings.of(row));
      }
      case "pick" -> addPick(entity, value)::isChosen;
      default ->
          entity.members().declared(key).orElse(null) instanceof Member.Relationship relationship
              ? related(entity, relationship, value)
              : field(entity, expressions, key, value);
    };
  }

  private Predicate<Row> related(Entity entity, Member.Relationship relationship, Object value) {
    var follow = view.follow(entity, relationship, Sight.CALLER);
    var target = view.model.target(entity, relationship);
    if (value == null) {
      return row -> follow.apply(row).isEmpty();
    }
    var quantified =
        view.model.isMany(entity, relationship)
            ? Json.asObject(value).entrySet().iterator().next()
            : Map.entry("some", value);
    var filter = compile(target, quantified.getValue());
    return switch (quantified.getKey()) {
      case "some" -> row -> follow.apply(row).stream().anyMatch(filter);
      case "none" -> row -> follow.apply(row).stream().noneMatch(filter);
      default -> row -> follow.apply(row).stream().allMatch(filter);
    };
  }

  private Predicate<Row> field(Entity entity, Expressions expressions, String path, Object test) {

    Predicate<Bindings> filter = all -> true;
    for (var operation : operations(test).entrySet()) {
      var operator = operation.getKey();
      var operand = operation.getValue();
      var operands = operand instanceof List<?> list ? list : Collections.singletonList(operand);
      var word =
          entity.members(Member.Predicate.class).stream()
              .filter(
                  predicate ->
                      path.equals(predicate.valueOf()) && operands.contains(predicate.name()))
              .findAny();
      if (word.isPresent()) {
        var meaning = expressions.member(word.get());
        var others = operands.stream().filter(other -> !word.get().name().equals(other)).toList();
        // The word alone stands for the predicate, and needs no more than that does.
        Function<Bindings, Object> field =
            operand instanceof List ? expressions.compile(path) : all -> null;
        boolean negated = operator.equals("ne") || operator.equals("notIn");
        filter =
            filter.and(
                all ->
                    negated
                        != (Values.isTrue(meaning.apply(all))
                            || Values.holds(field.apply(all), "in", others)));
      } else {
        var field = expressions.compile(path);
        filter = filter.and(all -> Values.holds(field.apply(all), operator, operand));
      }
    }
    var whole = filter;
    return row -> whole.test(Bindings.of(row));
  }

  /** A test of a value, as operators and their operands. */
  static Map<String, Object> operations(Object test) {
    return test instanceof Map
        ? Json.asObject(test)
        : Collections.singletonMap(test instanceof List ? "in" : "eq", test);
  }
}
