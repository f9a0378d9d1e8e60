package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads a phrase that starts with a count or a total: "how many orders", "average price". */
record Totals(Grammar grammar) {
  /** A word that this many entities share says too little about which of them is meant. */
  private static final int FEW_OWNERS = 4;

  static Query counting(Noun noun) {
    var count = Quantity.Total.count(Route.at(noun.entity()), Condition.always());
    return Query.of(noun).totalling(List.of(count));
  }

  void read(Cursor at, Then<Query> then) {
    var nouns = grammar.nouns();
    at.on(
        Keyword.COUNT,
        c -> {
          nouns.subject(
              c.past(Keyword.DISTINCT),
              (noun, next) ->
                  then.accept(
                      counting(noun),
                      next.doubtIf(noun.form() == Noun.Form.NAME, "A name is one row.")));
          owned(
              c.past(Keyword.DISTINCT),
              Member.Field.class,
              (path, next) -> {
                if (path.getValue().type().is(Type.Kind.TEXT)) {
                  of(
                      Quantity.Total.of(
                          "countDistinct", Quantity.Path.of(path.getKey(), path.getValue())),
                      path.getKey(),
                      next.pay(Cost.CLEAR),
                      then);
                }
              });
        });
    Quantities.function(
        at,
        (function, c) -> {
          Then<Map.Entry<Entity, Member.Field>> total =
              (owned, next) -> {
                if (Quantities.applies(function, owned.getValue())) {
                  of(
                      Quantity.Total.of(
                          function, Quantity.Path.of(owned.getKey(), owned.getValue())),
                      owned.getKey(),
                      next,
                      then);
                }
              };
          owned(c, Member.Field.class, total);
          c.on(
              Keyword.AND,
              and ->
                  Quantities.function(
                      and,
                      (second, from) ->
                          owned(
                              from,
                              Member.Field.class,
                              (owned, next) -> {
                                var path = Quantity.Path.of(owned.getKey(), owned.getValue());
                                of(
                                    Quantity.Total.of(function, path),
                                    owned.getKey(),
                                    next,
                                    (query, end) ->
                                        then.accept(
                                            query.totalling(
                                                List.of(Quantity.Total.of(second, path))),
                                            end));
                              })));
          nouns.subject(c, (noun, next) -> ofNoun(function, noun, next, then));
        });
    at.on(Keyword.AVERAGE, c -> c.on(Keyword.COUNT, from -> averageCount(from, then)));
    at.maybe(
        Keyword.HOW_MUCH,
        start ->
            start.maybe(
                Keyword.SUM,
                c ->
                    owned(
                        c,
                        Member.Measure.class,
                        (owned, next) -> {
                          var route = Route.at(owned.getKey());
                          var measure = owned.getValue();
                          of(
                              Quantity.Defined.of(
                                  grammar.schema().model(), route, measure, measure.formula()),
                              owned.getKey(),
                              next,
                              then);
                        })));
    // A field such as totalAmount asks for its own sum, and so does "how many units".
    at.maybe(
        Keyword.HOW_MUCH,
        c ->
            owned(
                c,
                Member.Field.class,
                (owned, next) -> {
                  boolean asked =
                      c.position() > at.position()
                          || (c.word().equals("total")
                              && !English.isPlural(c.phrase().word(next.position() - 1)));
                  if (asked
                      && Fields.isAdditive(owned.getValue())
                      && !(c.position() > at.position()
                          && next.sees(Keyword.BE)
                          && !next.sees(Keyword.CLOSER))) {
                    of(
                        Quantity.Total.of(
                            "sum", Quantity.Path.of(owned.getKey(), owned.getValue())),
                        owned.getKey(),
                        next,
                        (query, end) -> {
                          if (query.noun().form() == Noun.Form.PLURAL) {
                            then.accept(query, end);
                          }
                        });
                  }
                }));
  }

  /** "Average product price"; and "total payments", which may be their number or their sum. */
  private void ofNoun(String function, Noun noun, Cursor at, Then<Query> then) {
    var own = Route.at(noun.entity());
    Quantities.own(
        own,
        at,
        (path, next) -> {
          if (Quantities.applies(function, path.field())) {
            then.accept(Query.of(noun).totalling(List.of(Quantity.Total.of(function, path))), next);
          }
        });
    if (function.matches("sum|avg") && noun.form() != Noun.Form.NAME) {
      var next = at.pay(Cost.CLEAR);
      var money = grammar.schema().amounts(noun.entity()).stream().filter(Fields::isMoney).toList();
      if (function.equals("sum") && noun.form() == Noun.Form.PLURAL) {
        then.accept(counting(noun), next);
      }
      for (var field : money) {
        var total = Quantity.Total.of(function, new Quantity.Path(own, field));
        if (function.equals("avg") || Fields.isAdditive(field)) {
          then.accept(
              Query.of(noun).totalling(List.of(total)),
              next.doubt("The phrase does not name a field of " + noun.entity() + "."));
        }
      }
    }
  }

  /** "Average number of orders per customer". */
  private void averageCount(Cursor at, Then<Query> then) {
    for (var entity : at.phrase().subjects()) {
      grammar
          .quantities()
          .counted(
              Noun.of(Route.at(entity), Noun.Form.PLURAL),
              at,
              (count, c) ->
                  c.on(
                      Keyword.PER,
                      per ->
                          grammar
                              .nouns()
                              .subject(
                                  per,
                                  (noun, next) -> {
                                    if (noun.entity().equals(entity)) {
                                      then.accept(
                                          Query.of(noun)
                                              .totalling(List.of(new Quantity.Average(count))),
                                          next);
                                    }
                                  })));
    }
  }

  /** A member that comes before any noun, and so decides what the phrase is about. */
  private static <M extends Member> void owned(
      Cursor at, Class<M> kind, Then<Map.Entry<Entity, M>> then) {
    var matches = at.matches().stream().filter(match -> match.member(kind).isPresent()).toList();
    var subjects = at.phrase().subjects();
    var named = matches.stream().filter(match -> subjects.contains(match.entity())).toList();
    var options =
        (matches.size() <= FEW_OWNERS || named.isEmpty() ? matches : named)
            .stream()
                .map(
                    match ->
                        new Option<>(
                            Map.entry(match.entity(), match.member(kind).orElseThrow()),
                            at.take(match)))
                .toList();
    at.choose(options, then);
  }

  /** The rows that a total is taken over, which need not be named; and any further totals. */
  private void of(Quantity total, Entity entity, Cursor start, Then<Query> then) {
    var unnamed = Query.of(Noun.of(Route.at(entity), Noun.Form.PLURAL)).totalling(List.of(total));
    grammar
        .tails()
        .moreTotals(
            unnamed,
            start,
            (query, at) -> {
              then.accept(query, at.pay(Cost.CLEAR));
              Consumer<Cursor> named =
                  c ->
                      grammar
                          .nouns()
                          .subject(
                              c,
                              (noun, next) -> {
                                if (noun.entity().equals(entity)) {
                                  then.accept(query.about(noun), next);
                                }
                              });
              at.on(Keyword.OF, named);
              if (at.word().equals("per")
                  && total instanceof Quantity.Total mean
                  && mean.function().equals("avg")) {
                named.accept(at.next("of"));
              }
            });
  }
}
