package dev.foundgine.grounding;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * What a number is said to be: "over 5", "between 1 and 9", "10 or more", "over 1 and under 9".
 *
 * @param bare whether it was only a number, which may as well be a key or a year
 */
record Bounds(List<Bounds.Bound> all, boolean money, boolean bare) {
  static final List<Keyword> OPERATORS =
      List.of(
          Keyword.GREATER,
          Keyword.AT_LEAST,
          Keyword.LESS,
          Keyword.AT_MOST,
          Keyword.EQUAL,
          Keyword.UNEQUAL);

  record Bound(String operator, BigDecimal value) {}

  static Bounds of(String operator, Numbers.Amount amount) {
    return new Bounds(List.of(new Bound(operator, amount.value())), amount.money(), false);
  }

  private Bounds and(Bounds more) {
    return new Bounds(Lists.join(all, more.all), money || more.money, false);
  }

  static void read(Cursor at, Then<Bounds> then) {
    compared(
        at,
        (first, c) -> {
          then.accept(first, c);
          c.on(
              c.sees(Keyword.BUT) ? Keyword.BUT : Keyword.AND,
              and -> compared(and, (second, next) -> then.accept(first.and(second), next)));
        });
    at.on(Keyword.BETWEEN, c -> range(c, "and", then));
    range(at.word().equals("from") ? at.next("between") : at, "to", then);
    Numbers.amount(
        at,
        (amount, c) -> {
          then.accept(new Bounds(of("eq", amount).all, amount.money(), true), c);
          c.on(Keyword.OR_MORE, next -> then.accept(of("gte", amount), next));
          c.on(Keyword.OR_LESS, next -> then.accept(of("lte", amount), next));
        });
  }

  private static void compared(Cursor at, Then<Bounds> then) {
    for (var operator : OPERATORS) {
      at.on(
          operator,
          c ->
              Numbers.amount(
                  c, (amount, next) -> then.accept(of(operator.meaning(), amount), next)));
    }
  }

  private static void range(Cursor at, String joiner, Then<Bounds> then) {
    Numbers.amount(
        at,
        (low, c) -> {
          if (c.word().equals(joiner)) {
            Numbers.amount(
                c.next("between"),
                (high, next) -> {
                  if (low.value().compareTo(high.value()) <= 0) {
                    then.accept(of("gte", low).and(of("lte", high)), next);
                  }
                });
          }
        });
  }

  /** "From 2024 to 2025". */
  boolean mayBeYears() {
    return !money
        && all.size() == 2
        && all.stream().allMatch(bound -> Periods.isYear(bound.value().toPlainString()));
  }

  List<Condition.Compare> comparing(Quantity quantity) {
    return all.stream()
        .map(bound -> new Condition.Compare(quantity, bound.operator(), bound.value()))
        .toList();
  }

  /** Empty if the quantity cannot hold such numbers. */
  Optional<Condition> on(Quantity quantity) {
    if (!all.stream().allMatch(bound -> Fields.holds(quantity.type(), bound.value()))) {
      return Optional.empty();
    }
    if (!(quantity instanceof Quantity.Path(var route, var field))) {
      return Optional.of(Condition.all(List.copyOf(comparing(quantity))));
    }
    var tests =
        all.stream()
            .<Condition>map(bound -> new Condition.Test(field, bound.operator(), bound.value()));
    return Optional.of(Condition.along(route, Condition.all(tests.toList()), Condition.Use.FILTER));
  }
}
