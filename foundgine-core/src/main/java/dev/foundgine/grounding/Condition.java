package dev.foundgine.grounding;

import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a phrase says about rows. The factories give one meaning one form. */
sealed interface Condition {

  /** An operator of an intent's {@code where}, applied to a field or a predicate. */
  record Test(Member member, String operator, @Nullable Object value) implements Condition {}

  record During(Member.Field date, Periods.Range range) implements Condition {}

  /** A comparison that needs an expression; {@code right} is a number or a {@link Quantity}. */
  record Compare(Quantity left, String operator, Object right) implements Condition {}

  /** The row that a pick by name settles on. */
  record Named(Term.Label label) implements Condition {}

  /** The row that a pick by rank settles on, with its ranking's list narrowed to {@code over}. */
  record Leader(Quantity.Defined ranking, Condition among, Condition over) implements Condition {}

  /** That some related row meets {@code inner}. */
  record Related(Model.Hop hop, Condition inner, Use use) implements Condition {}

  record Not(Condition inner) implements Condition {}

  record All(List<Condition> parts) implements Condition {}

  record Any(List<Condition> parts) implements Condition {}

  /** What a condition on a list does when the list is also ranked by or added up. */
  enum Use {
    /** "The top customer with open orders": it still filters. */
    FILTER,
    /** "The top customer for orders in 1997": it narrows what is added up. */
    SCOPE,
    /** "The top customer in 1997": it narrows, and would only be a guess as a filter. */
    GUESS
  }

  static Condition always() {
    return new All(List.of());
  }

  static Condition is(Member member, @Nullable Object value) {
    return new Test(member, "eq", value);
  }

  static Condition oneOf(Member member, List<?> values) {
    var distinct =
        values.stream().distinct().sorted(Comparator.comparing(String::valueOf)).toList();
    return distinct.size() == 1
        ? is(member, distinct.getFirst())
        : new Test(member, "in", distinct);
  }

  static Condition not(Condition inner) {
    return inner instanceof Not(var twice) ? twice : new Not(inner);
  }

  static Condition along(Route route, Condition inner, Use use) {
    var condition = inner;
    for (var hop : route.hops().reversed()) {
      condition = new Related(hop, condition, route.isMany() ? use : Use.FILTER);
    }
    return condition;
  }

  static Condition all(List<Condition> conditions) {
    var parts = new ArrayList<Condition>();
    conditions.stream()
        .flatMap(each -> each.conjuncts().stream())
        .forEach(each -> merge(parts, each, Condition::both));
    return parts.size() == 1 ? parts.getFirst() : new All(List.copyOf(parts));
  }

  static Condition any(List<Condition> conditions) {
    var parts = new ArrayList<Condition>();
    conditions.stream()
        .flatMap(each -> each instanceof Any(var inner) ? inner.stream() : Stream.of(each))
        .forEach(each -> merge(parts, each, Condition::either));
    return parts.size() == 1 ? parts.getFirst() : new Any(List.copyOf(parts));
  }

  private static void merge(
      List<Condition> parts,
      Condition next,
      BiFunction<Condition, Condition, Optional<Condition>> merger) {
    for (int i = 0; i < parts.size(); i++) {
      var merged = parts.get(i).equals(next) ? Optional.of(next) : merger.apply(parts.get(i), next);
      if (merged.isPresent()) {
        parts.set(i, merged.get());
        return;
      }
    }
    parts.add(next);
  }

  private static Optional<Condition> both(Condition first, Condition second) {
    return first instanceof Related a
            && second instanceof Related b
            && a.hop().equals(b.hop())
            && !a.hop().join().many()
        ? Optional.of(new Related(a.hop(), all(List.of(a.inner(), b.inner())), a.use()))
        : Optional.empty();
  }

  private static Optional<Condition> either(Condition first, Condition second) {
    if (first instanceof Related a && second instanceof Related b && a.hop().equals(b.hop())) {
      var use = Collections.max(List.of(a.use(), b.use()));
      return Optional.of(new Related(a.hop(), any(List.of(a.inner(), b.inner())), use));
    }
    return first instanceof Test a
            && second instanceof Test b
            && a.member().equals(b.member())
            && !valuesOf(a).isEmpty()
            && !valuesOf(b).isEmpty()
        ? Optional.of(oneOf(a.member(), Lists.join(valuesOf(a), valuesOf(b))))
        : Optional.empty();
  }

  private static List<Object> valuesOf(Test test) {
    var value = test.value();
    if (value instanceof List<?> list) {
      return List.copyOf(list);
    }
    return value != null && test.operator().equals("eq") && !(value instanceof Boolean)
        ? List.of(value)
        : List.of();
  }

  default boolean isAlways() {
    return conjuncts().isEmpty();
  }

  default List<Condition> conjuncts() {
    return this instanceof All(var parts) ? parts : List.of(this);
  }

  /**
   * What it picks one value of, such as {@code supplier.state}; empty if it does no such thing. Two
   * conditions on one subject are alternatives, even when "and" joins them.
   */
  default String subject() {
    return switch (this) {
      case Test test when test.member() instanceof Member.Predicate predicate ->
          Objects.requireNonNullElse(predicate.valueOf(), "");
      case Test test -> valuesOf(test).isEmpty() ? "" : test.member().name();
      case During(var date, var range) ->
          range.from() == null || range.before() == null ? "" : date.name();
      case Named named -> named.label().field().name();
      case Related(var hop, var inner, var use) ->
          inner.subject().isEmpty() ? "" : hop.join().name() + "." + inner.subject();
      case Any(var parts) ->
          parts.stream().map(Condition::subject).distinct().count() == 1
              ? parts.getFirst().subject()
              : "";
      case Compare compare -> "";
      case Leader leader -> "";
      case Not not -> "";
      case All all -> "";
    };
  }

  /** This condition and every one inside it. */
  default Stream<Condition> flatten() {
    List<Condition> inside =
        switch (this) {
          case Related related -> List.of(related.inner());
          case Not not -> List.of(not.inner());
          case Leader leader -> List.of(leader.among());
          case All all -> all.parts();
          case Any any -> any.parts();
          case Test test -> List.of();
          case During during -> List.of();
          case Compare compare -> List.of();
          case Named named -> List.of();
        };
    return Stream.concat(Stream.of(this), inside.stream().flatMap(Condition::flatten));
  }

  /** Whether one row can meet it and another of its {@link #subject} as well. */
  default boolean canOverlap() {
    return flatten()
        .anyMatch(
            each ->
                (each instanceof Related related && related.hop().join().many())
                    || (each instanceof Test test && test.member() instanceof Member.Predicate));
  }
}
