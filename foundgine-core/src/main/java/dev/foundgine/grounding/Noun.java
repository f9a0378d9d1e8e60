package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of an entity, with what the phrase has said of them so far.
 *
 * @param route how they are reached from the rows that they qualify; empty for the phrase's subject
 * @param before the conditions that came before the noun
 * @param after the conditions that follow it, in their order
 */
record Noun(
    Route route,
    Form form,
    List<Condition> before,
    List<Condition> after,
    @Nullable Rank rank,
    @Nullable Integer limit) {

  enum Form {
    SINGULAR,
    PLURAL,
    /** Only a row's name was said. */
    NAME,
    /** Ranked within each of several groups. */
    GROUPED,
    /** Never said, but passed through on the way to another noun. */
    PASSED
  }

  /**
   * An order in which the first rows are wanted.
   *
   * @param by null until a "by …" says what "top" means
   * @param words those that asked for it
   */
  record Rank(@Nullable Quantity by, boolean descending, Phrase.Span words) {}

  /** Conditions that stay filters, and those that narrow the list of an aggregate instead. */
  record Split(Condition filter, Condition narrowing) {}

  static Noun of(Route route, Form form) {
    return new Noun(route, form, List.of(), List.of(), null, null);
  }

  Entity entity() {
    return route.to();
  }

  Noun preceded(Condition condition) {
    return new Noun(route, form, Lists.plus(before, condition), after, rank, limit);
  }

  Noun followed(Condition condition) {
    return withAfter(Lists.plus(after, condition));
  }

  Noun withAfter(List<Condition> conditions) {
    return new Noun(route, form, before, conditions, rank, limit);
  }

  Noun ranked(Rank order) {
    return new Noun(route, form, before, after, order, limit);
  }

  Noun limited(int rows) {
    return new Noun(route, form, before, after, rank, rows);
  }

  /** Whether {@code onward} starts by undoing the step that led here. */
  boolean leadsBack(Route onward) {
    return !route.isEmpty()
        && !onward.isEmpty()
        && Schema.mirrors(route.hops().getLast(), onward.hops().getFirst());
  }

  /** Whether it has been narrowed to one row by a name or a key. */
  boolean isIdentified() {
    return filter().conjuncts().stream()
        .anyMatch(
            each ->
                each instanceof Condition.Named
                    || (each instanceof Condition.Test test
                        && test.operator().equals("eq")
                        && entity().key().contains(test.member())));
  }

  Condition filter() {
    return Condition.all(Lists.join(before, after));
  }

  /** The model's ranking, if one row is wanted by it: then a pick asks about a tie. */
  Optional<Quantity.Defined> pick() {
    return rank != null
            && rank.by() instanceof Quantity.Defined defined
            && defined.member() instanceof Member.Ranking ranking
            && ranking.descending() == rank.descending()
            && form != Form.GROUPED
            && (limit == null ? form != Form.PLURAL : limit == 1)
        ? Optional.of(defined)
        : Optional.empty();
  }

  /** Whether {@link #condition} says all of it, with no order or limit left over. */
  boolean isCondition() {
    return pick().isPresent() || (rank == null && limit == null);
  }

  Condition condition() {
    return pick()
        .<Condition>map(
            ranking -> {
              var split = split(filter(), ranking.list());
              return new Condition.Leader(ranking, split.filter(), split.narrowing());
            })
        .orElseGet(this::filter);
  }

  static Split split(Condition condition, List<Model.Hop> list) {
    var filters = new ArrayList<Condition>();
    var narrowings = new ArrayList<Condition>();
    for (var part : condition.conjuncts()) {
      var positive = part instanceof Condition.Not(var inner) ? inner : part;
      if (!list.isEmpty()
          && positive instanceof Condition.Related related
          && related.use() != Condition.Use.FILTER
          && related.hop().equals(list.getFirst())) {
        narrowings.add(positive.equals(part) ? part : negatedWithin(related, list));
      } else {
        filters.add(part);
      }
    }
    return new Split(Condition.all(filters), Condition.all(narrowings));
  }

  /** "Excluding cancelled orders" leaves out those orders, not the customers who have one. */
  private static Condition negatedWithin(Condition condition, List<Model.Hop> list) {
    return condition instanceof Condition.Related(var hop, var inner, var use)
            && !list.isEmpty()
            && hop.equals(list.getFirst())
        ? new Condition.Related(hop, negatedWithin(inner, list.subList(1, list.size())), use)
        : Condition.not(condition);
  }
}
