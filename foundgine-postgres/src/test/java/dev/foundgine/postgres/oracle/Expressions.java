package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.oracle.View.Sight;
import dev.foundgine.syntax.ExpressionParser;
import dev.foundgine.syntax.Syntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Turns expressions about an entity's rows into functions. Whatever is {@link Denied} is found
 * here, before any row is looked at.
 */
final class Expressions {
  /**
   * What an expression is evaluated on.
   *
   * @param group the rows that an aggregate starts from; outside totals, just the one
   * @param bound the row that each variable, or each start of an aggregate's path, stands for
   */
  record Bindings(List<Row> group, Map<List<String>, Row> bound) {
    static Bindings of(Row row) {
      return new Bindings(List.of(row), Map.of());
    }

    Row row() {
      return group.getFirst();
    }

    Bindings with(List<String> path, Row row) {
      var more = new HashMap<>(bound);
      more.put(path, row);
      return new Bindings(group, more);
    }
  }

  /** The row that a path reaches, which may be null. */
  private record Reached(Entity entity, Function<Bindings, Row> row) {}

  private final View view;
  private final Entity entity;
  private final Sight sight;
  private final Map<List<String>, Entity> bound;

  /** A pick's {@code over}: which rows of a relationship an aggregate takes. */
  private final Map<String, Predicate<Row>> over;

  Expressions(View view, Entity entity, Sight sight) {
    this(view, entity, sight, Map.of(), Map.of());
  }

  private Expressions(
      View view,
      Entity entity,
      Sight sight,
      Map<List<String>, Entity> bound,
      Map<String, Predicate<Row>> over) {
    this.view = view;
    this.entity = entity;
    this.sight = sight;
    this.bound = bound;
    this.over = over;
  }

  Expressions over(Map<String, Predicate<Row>> narrowed) {
    return new Expressions(view, entity, sight, bound, narrowed);
  }

  private Expressions with(List<String> path, Entity target) {
    var more = new HashMap<>(bound);
    more.put(path, target);
    return new Expressions(view, entity, sight, more, over);
  }

  Function<Bindings, Object> compile(String text) {
    return compile(ExpressionParser.parse(text));
  }

  /**
   * A row's values for a key of groups: one, unless it is through a list or of an array's items.
   */
  Function<Bindings, List<Object>> keyValues(String text) {
    var syntax = ExpressionParser.parse(text);
    if (syntax instanceof Syntax.Call call && call.function().equals("unnest")) {
      return compile(call.arguments().getFirst())
          .andThen(items -> items == null ? List.of() : new ArrayList<>((List<?>) items));
    }
    return syntax instanceof Syntax.Path
        ? values(new Syntax.Call("each", List.of(syntax)))
        : compile(syntax).andThen(Collections::singletonList);
  }

  Predicate<Bindings> condition(Syntax syntax) {
    var value = compile(syntax);
    return all -> Values.isTrue(value.apply(all));
  }

  Function<Bindings, Object> compile(Syntax syntax) {
    return switch (syntax) {
      case Syntax.Literal literal -> all -> literal.value();
      case Syntax.Path path -> path(path.names());
      case Syntax.ListOf list -> each(list.items())::apply;
      case Syntax.Quantifier q -> quantify(q, inside(q).condition(q.condition()))::test;
      case Syntax.Call call when isAggregate(call) ->
          values(call).andThen(all -> Functions.aggregate(call.function(), all));
      case Syntax.Call call ->
          each(call.arguments())
              .andThen(values -> Functions.apply(call.function(), values, view.model.timeZone()));
    };
  }

  private Function<Bindings, List<Object>> each(List<Syntax> items) {
    var compiled = items.stream().map(this::compile).toList();
    return all -> compiled.stream().map(item -> item.apply(all)).toList();
  }

  private static List<String> owner(List<String> path) {
    return path.subList(0, path.size() - 1);
  }

  private Member last(List<String> path) {
    return View.member(reach(owner(path)).entity(), path.getLast());
  }

  boolean isRelationship(List<String> path) {
    return last(path) instanceof Member.Relationship;
  }

  /** The path with each {@code through} spelled out. */
  List<String> joins(List<String> path) {
    if (path.isEmpty() || bound.containsKey(path)) {
      return path;
    }
    var hops = view.model.hops(reach(owner(path)).entity(), (Member.Relationship) last(path));
    return Stream.concat(joins(owner(path)).stream(), hops.stream().map(hop -> hop.join().name()))
        .toList();
  }

  Type typeOf(Syntax.Path path) {
    return ((Member.Field) last(path.names())).type();
  }

  private Reached reach(List<String> path) {
    if (path.isEmpty()) {
      return new Reached(entity, Bindings::row);
    } else if (bound.containsKey(path)) {
      return new Reached(bound.get(path), all -> all.bound().get(path));
    }
    return new Reached(
        target(path), rows(path).andThen(rows -> rows.isEmpty() ? null : rows.getFirst()));
  }

  private Entity target(List<String> path) {
    return view.model.target(reach(owner(path)).entity(), (Member.Relationship) last(path));
  }

  /** The rows of the relationship at the end of {@code path}. */
  private Function<Bindings, List<Row>> rows(List<String> path) {
    var from = reach(owner(path));
    var follow = view.follow(from.entity(), (Member.Relationship) last(path), sight);
    return from.row().andThen(row -> row == null ? List.of() : follow.apply(row));
  }

  private Function<Bindings, Object> path(List<String> path) {
    if (bound.containsKey(path) || isRelationship(path)) {
      return reach(path).row()::apply;
    } else if (path.size() == 1 && last(path) instanceof Member.Measure measure) {
      return member(measure);
    }
    var from = reach(owner(path));
    var value = new Expressions(view, from.entity(), sight).member(last(path));
    Object missing = last(path) instanceof Member.Predicate ? false : null;
    return from.row().andThen(row -> row == null ? missing : value.apply(Bindings.of(row)));
  }

  /** The value of a member of this entity that is not a relationship. */
  Function<Bindings, Object> member(Member member) {
    boolean named = view.role.names(entity, member);
    if (sight == Sight.CALLER
        && !(member instanceof Member.Stored stored
            ? view.role.mayRead(entity, stored)
            : named || !member.sensitive())) {
      throw new Denied(entity, member);
    }
    var inner =
        new Expressions(view, entity, sight == Sight.CALLER && named ? Sight.NAMED : sight)
            .over(over);
    Function<Bindings, Object> value =
        switch (member) {
          case Member.Stored stored -> all -> all.row().get(stored.name());
          case Member.Computed computed -> inner.compile(computed.formula().syntax());
          case Member.Predicate predicate -> inner.condition(predicate.formula().syntax())::test;
          case Member.Measure measure -> inner.compile(measure.formula().syntax());
          case Member.Ranking ranking -> inner.compile(ranking.by().syntax());
          case Member.Relationship relationship ->
              throw new IllegalArgumentException(relationship.name() + " has no value");
        };
    return sight == Sight.CALLER && view.role.condition(entity, member).isPresent()
        ? all -> view.shows(entity, member, all.row()) ? value.apply(all) : null
        : value;
  }

  /** Where the condition of {@code quantifier} is compiled. */
  Expressions inside(Syntax.Quantifier quantifier) {
    return with(List.of(quantifier.variable()), target(quantifier.path().names()));
  }

  Predicate<Bindings> quantify(Syntax.Quantifier quantifier, Predicate<Bindings> condition) {
    var rows = rows(quantifier.path().names());
    return all -> {
      var elements =
          rows.apply(all).stream().map(row -> all.with(List.of(quantifier.variable()), row));
      return quantifier.all() ? elements.allMatch(condition) : elements.anyMatch(condition);
    };
  }

  /** Takes one value for each way along the deepest to-many path, or else for each root row. */
  private Function<Bindings, List<Object>> values(Syntax.Call call) {
    var inner = this;
    Function<Bindings, Stream<Bindings>> ways = all -> all.group().stream().map(Bindings::of);
    var deepest = manyPaths(call).max(Comparator.comparingInt(List::size)).orElse(List.of());
    for (int length = 1; length <= deepest.size(); length++) {
      var start = deepest.subList(0, length);
      var rows = inner.rows(start);
      var taken = over.getOrDefault(String.join(".", start), row -> true);
      ways =
          ways.andThen(
              all ->
                  all.flatMap(
                      way ->
                          rows.apply(way).stream().filter(taken).map(row -> way.with(start, row))));
      inner = inner.with(start, inner.target(start));
    }
    var arguments = call.arguments();
    var value =
        inner.compile(arguments.isEmpty() ? new Syntax.Literal(true) : arguments.getFirst());
    var condition =
        inner.condition(arguments.size() < 2 ? new Syntax.Literal(true) : arguments.get(1));
    return ways.andThen(all -> all.filter(condition).map(value).toList());
  }

  private static boolean isAggregate(Syntax syntax) {
    return syntax instanceof Syntax.Call call && Functions.AGGREGATES.contains(call.function());
  }

  /** Each path in {@code syntax}, up to its last to-many relationship. */
  private Stream<List<String>> manyPaths(Syntax syntax) {
    if (syntax instanceof Syntax.Call call) {
      return call.arguments().stream()
          .filter(argument -> !isAggregate(argument))
          .flatMap(this::manyPaths);
    } else if (syntax instanceof Syntax.Path(var names)) {
      int end = 0;
      var at = entity;
      for (int i = 0;
          i < names.size() && View.member(at, names.get(i)) instanceof Member.Relationship step;
          i++) {
        end = view.model.isMany(at, step) ? i + 1 : end;
        at = view.model.target(at, step);
      }
      return Stream.of(names.subList(0, end));
    }
    return Stream.empty();
  }
}
