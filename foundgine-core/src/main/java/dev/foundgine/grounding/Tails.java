package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads what follows a phrase's subject: conditions, groups, order, a limit and fields to show. */
record Tails(Grammar grammar) {

  void read(Query query, Cursor at, Then<Query> done) {
    if (at.isAtEnd()) {
      done.accept(query, at);
      return;
    }
    Then<Query> more = (longer, next) -> next.later(() -> read(longer, next, done));
    // In "total amount by city over 100" the number is sooner said of the total than of each row.
    boolean ofTotal = !query.groups().isEmpty() && Bounds.OPERATORS.stream().anyMatch(at::sees);
    grammar
        .clauses()
        .one(
            query.noun(),
            true,
            ofTotal ? at.pay(Cost.CLEAR) : at,
            (noun, next) -> more.accept(query.about(noun), next));
    var rest = at.past(Keyword.COMMA);
    if (rest.isAtEnd()) {
      done.accept(query, rest);
    }
    rest.on(Keyword.CLOSER, next -> more.accept(query, next.withToll(at.toll())));
    grouping(query, rest, more);
    new Orders(grammar).read(query, rest.past(Keyword.AND), more);
    if (query.totals().isEmpty()) {
      grammar.selections().read(query, at, more);
    } else {
      var and = rest.past(Keyword.AND);
      if (and.position() > at.position() || and.word().equals("with")) {
        total(
            query.entity(),
            and.past(Keyword.PREPOSITION).past(Keyword.THEIR),
            (total, next) -> more.accept(query.totalling(List.of(total)), next));
      }
      if (!query.groups().isEmpty()) {
        having(query, rest, more);
      }
    }
  }

  private void grouping(Query query, Cursor at, Then<Query> then) {
    boolean totalled = !query.totals().isEmpty();
    boolean ranked = query.noun().rank() != null;
    if (totalled) {
      at.on(Keyword.BY, c -> keys(query, c, then));
      at.on(
          Keyword.PER,
          c ->
              keys(
                  query,
                  c,
                  (grouped, next) -> {
                    boolean inverted = at.sees(Keyword.DO);
                    then.accept(
                        grouped, inverted ? next.past(Keyword.HAVE).past(Keyword.VERB) : next);
                  }));
    } else if (ranked) {
      at.on(
          Keyword.PER,
          c -> keys(query, c, (grouped, next) -> then.accept(perGroup(grouped), next)));
    } else if (query.lists().isEmpty() && query.order().isEmpty()) {
      // "Orders per country" counts them; "orders by country" may as well sort them.
      Consumer<Cursor> implied =
          c ->
              implied(query, c)
                  .ifPresent(
                      option ->
                          keys(
                              option.value(),
                              option.at(),
                              (grouped, next) -> {
                                if (grouped.groups().stream().noneMatch(Tails::isMeasured)) {
                                  then.accept(grouped, next);
                                }
                              }));
      at.on(Keyword.PER, implied);
      at.on(Keyword.BY, implied);
    }
  }

  private static boolean isMeasured(Quantity key) {
    return key instanceof Quantity.Path(var route, var field)
        && route.isEmpty()
        && (!(field.type().is(Type.Kind.TEXT) || field.type().is(Type.Kind.BOOL))
            || route.from().label().filter(field::equals).isPresent());
  }

  /** The total that is meant when rows, or one of their numbers, are asked for by group. */
  private static Optional<Option<Query>> implied(Query query, Cursor at) {
    var rows = Query.of(query.noun());
    if (query.shown().isEmpty()) {
      var count = Quantity.Total.count(Route.at(query.entity()), Condition.always());
      return Optional.of(new Option<>(rows.totalling(List.of(count)), at));
    }
    return query.shown().size() == 1
            && query.shown().getFirst() instanceof Quantity.Path path
            && Fields.isAdditive(path.field())
        ? Optional.of(
            new Option<>(
                rows.totalling(List.of(Quantity.Total.of("sum", path))), at.pay(-Cost.CLEAR)))
        : Optional.empty();
  }

  /** "The top supplier in each state" is no single row, so no pick. */
  private static Query perGroup(Query query) {
    var noun = query.noun();
    var rows =
        new Noun(
            noun.route(),
            Noun.Form.GROUPED,
            noun.before(),
            noun.after(),
            noun.rank(),
            noun.limit());
    return query.about(
        noun.limit() == null && noun.form() != Noun.Form.PLURAL ? rows.limited(1) : rows);
  }

  private void keys(Query query, Cursor at, Then<Query> then) {
    grammar
        .quantities()
        .key(
            query.noun(),
            at,
            (keys, c) -> {
              var grouped = query.grouped(keys);
              then.accept(grouped, c);
              var next = c.past(Keyword.COMMA).past(Keyword.AND);
              if (next.position() > c.position()) {
                keys(grouped, next.past(Keyword.BY), then);
              }
            });
    // "Films per category": a row may be in several groups, so each group counts its own.
    if (query.groups().isEmpty()
        && query.totals().size() == 1
        && query.totals().getFirst() instanceof Quantity.Total total
        && total.field() == null
        && query.noun().isCondition()) {
      grammar
          .quantities()
          .owner(
              query.entity(),
              true,
              at,
              (route, next) ->
                  grammar
                      .schema()
                      .reverse(route)
                      .filter(Route::isMany)
                      .ifPresent(
                          back -> {
                            var count =
                                Quantity.Total.count(
                                    back,
                                    Condition.along(
                                        back, query.noun().condition(), Condition.Use.SCOPE));
                            var groups =
                                Query.of(Noun.of(Route.at(back.from()), Noun.Form.PLURAL))
                                    .showing(List.of(count));
                            // A condition after this would be taken for one on the groups.
                            if (next.isAtEnd()
                                || next.past(Keyword.COMMA).sees(Keyword.DESCENDING)
                                || next.sees(Keyword.HAVE)) {
                              then.accept(groups, next);
                            }
                          }));
    }
  }

  /** A total of the subject's own rows. */
  void total(Entity entity, Cursor at, Then<Quantity> then) {
    var own = Route.at(entity);
    at.on(
        Keyword.COUNT,
        c -> {
          var count = Quantity.Total.count(own, Condition.always());
          then.accept(count, c);
          rows(entity, c, next -> then.accept(count, next));
        });
    Quantities.function(
        at,
        (function, c) ->
            grammar
                .quantities()
                .path(
                    entity,
                    c,
                    (path, next) -> {
                      if (path.route().isEmpty() && Quantities.applies(function, path.field())) {
                        then.accept(Quantity.Total.of(function, path), next);
                      }
                    }));
    at.maybe(
        Keyword.SUM,
        c -> {
          for (var match : c.matches()) {
            match
                .member(Member.Measure.class)
                .filter(measure -> match.entity().equals(entity))
                .ifPresent(
                    measure ->
                        then.accept(
                            Quantity.Defined.of(
                                grammar.schema().model(), own, measure, measure.formula()),
                            c.take(match)));
          }
        });
  }

  private static void rows(Entity entity, Cursor at, Consumer<Cursor> then) {
    at.matches().stream()
        .filter(match -> match.term().equals(new Term.Thing(entity)))
        .forEach(match -> then.accept(at.take(match)));
  }

  /** The query as it is, and with each further total of a list. */
  void moreTotals(Query query, Cursor at, Then<Query> then) {
    then.accept(query, at);
    var next = at.past(Keyword.COMMA).past(Keyword.AND);
    if (next.position() > at.position()) {
      total(
          query.entity(),
          next.past(Keyword.THEIR),
          (total, end) -> moreTotals(query.totalling(List.of(total)), end, then));
    }
  }

  /** A mention of one of the totals that the query already has: "count", "the total". */
  void again(Query query, Cursor start, Then<Quantity> then) {
    var at = start.past(Keyword.THEIR);
    for (var known : query.totals()) {
      total(
          query.entity(),
          at,
          (total, next) -> {
            if (total.name().equals(known.name())) {
              then.accept(known, next);
            }
          });
      if (known instanceof Quantity.Total total) {
        Quantities.function(
            at,
            (function, next) -> {
              if (function.equals(total.function())) {
                then.accept(known, next);
              }
            });
      }
    }
  }

  /** "… with more than 5 orders", "… where the total is over 100", said of each group. */
  private void having(Query query, Cursor start, Then<Query> then) {
    Glue.NONE.read(
        grammar.lexicon(),
        start,
        (glue, at) -> {
          if (glue.isNegated() || glue.hasVerb() || !glue.preposition().matches("with|")) {
            return;
          }
          again(
              query,
              at.past(Keyword.INDEFINITE),
              (total, c) ->
                  Bounds.read(
                      c.past(Keyword.BE),
                      (bounds, next) -> then.accept(query.keeping(bounds.comparing(total)), next)));
          if (glue.equals(Glue.NONE) && query.totals().size() == 1) {
            Bounds.read(
                at,
                (bounds, next) -> {
                  if (!bounds.bare() && !bounds.mayBeYears()) {
                    then.accept(query.keeping(bounds.comparing(query.totals().getFirst())), next);
                  }
                });
          }
          if (query.totals().getFirst() instanceof Quantity.Total total && total.field() == null) {
            Bounds.read(
                at,
                (bounds, c) ->
                    rows(
                        query.entity(),
                        c,
                        next -> then.accept(query.keeping(bounds.comparing(total)), next)));
          }
        });
  }
}
