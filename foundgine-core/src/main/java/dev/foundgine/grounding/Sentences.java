package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads how a phrase starts: with its rows, a count, a total, or the fields that it wants. */
record Sentences(Grammar grammar) {
  /** A word that this many entities share says too little about which of them is meant. */
  private static final int FEW_OWNERS = 4;

  private static final Map<String, String> RECURRING =
      Map.of(
          "daily",
          "day",
          "weekly",
          "week",
          "monthly",
          "month",
          "quarterly",
          "quarter",
          "yearly",
          "year");

  void read(Cursor start, Then<Query> done) {
    Then<Query> then = (query, at) -> at.later(() -> grammar.tails().read(query, at, done));
    start.many(
        Keyword.OPENER,
        at -> {
          rows(at, then);
          doer(at, then);
          var bare = at.past(Keyword.EVERY).past(Keyword.ARTICLE);
          var unit = RECURRING.get(bare.word());
          if (unit == null) {
            totals(bare, then);
            fields(bare, then);
            new Groups(grammar).read(bare, then);
            relative(bare, then);
          } else {
            totals(
                bare.next("per " + unit),
                (query, c) ->
                    grammar
                        .quantities()
                        .bucket(
                            query.noun(),
                            unit,
                            c,
                            (keys, next) -> then.accept(query.grouped(keys), next)));
          }
        });
  }

  private void rows(Cursor at, Then<Query> then) {
    grammar
        .nouns()
        .subject(
            at,
            (noun, end) -> {
              boolean kind =
                  noun.form() == Noun.Form.NAME
                      && English.isPlural(end.phrase().word(end.position() - 1))
                      && !end.phrase().looksLikeName(end.position() - 1);
              then.accept(
                  Query.of(noun),
                  end.doubtIf(kind, "A name alone does not say which rows are meant."));
              // "Customer names", "Acme's phone", "order count by country".
              grammar
                  .clauses()
                  .names(
                      noun,
                      end,
                      (named, c) -> {
                        var owned = c.past(Keyword.POSSESSIVE).pay(Cost.CLEAR);
                        Quantities.own(
                            Route.at(noun.entity()),
                            owned,
                            (field, next) ->
                                grammar
                                    .tails()
                                    .moreShown(
                                        Query.of(named).showing(List.of(field)), next, then));
                        c.on(
                            Keyword.POSSESSIVE,
                            from ->
                                grammar
                                    .quantities()
                                    .total(
                                        named,
                                        from,
                                        (total, next) ->
                                            then.accept(
                                                Query.of(named).showing(List.of(total)), next)));
                        if (c.word().equals("count")) {
                          then.accept(counting(named), c.next("count"));
                        }
                      });
            });
  }

  /** "Who supplies Chai" asks for the rows that are named after the verb. */
  private void doer(Cursor at, Then<Query> then) {
    if (at.word().equals("who")) {
      var glue = new Glue(Set.of(), "", at.phrase().word(at.position() + 1));
      var options =
          grammar.schema().entities().stream()
              .filter(
                  entity ->
                      English.kin(glue.verb()).contains(English.stem(English.head(entity)))
                          && !glue.namesEvent(entity))
              .map(entity -> new Option<>(entity, at.next(entity.name()).pay(Cost.CLEAR)))
              .toList();
      at.choose(
          options,
          (entity, next) ->
              then.accept(Query.of(Noun.of(Route.at(entity), Noun.Form.PLURAL)), next));
    }
  }

  private static Query counting(Noun noun) {
    var count = Quantity.Total.count(Route.at(noun.entity()), Condition.ALWAYS);
    return Query.of(noun).totalling(List.of(count));
  }

  private void totals(Cursor at, Then<Query> then) {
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

  /** "Names and phones of customers in Peru", "how many days late is PO 7". */
  private void fields(Cursor start, Then<Query> then) {
    var at = start.past(Keyword.HOW_MUCH);
    var distinct = at.past(Keyword.DISTINCT);
    boolean isDistinct = distinct.position() > at.position();
    if (isDistinct && at.position() > start.position()) {
      return;
    }
    for (var entity : start.phrase().subjects()) {
      var unnamed = Noun.of(Route.at(entity), Noun.Form.PLURAL);
      grammar
          .quantities()
          .path(
              entity,
              distinct,
              (first, c) -> {
                if (at.position() > start.position() && !first.type().isNumber()) {
                  return;
                }
                grammar
                    .tails()
                    .moreShown(
                        Query.of(unnamed).showing(List.of(first)),
                        c.pay(Cost.CLEAR),
                        (shown, end) -> {
                          var query = isDistinct ? counting(unnamed).grouped(shown.shown()) : shown;
                          Consumer<Cursor> named =
                              from ->
                                  grammar
                                      .nouns()
                                      .subject(
                                          from,
                                          (noun, next) -> {
                                            if (noun.entity().equals(entity)) {
                                              then.accept(query.about(noun), next);
                                            }
                                          });
                          end.on(Keyword.OF, named);
                          end.on(Keyword.BE, named);
                          end.on(
                              Keyword.DO,
                              from ->
                                  grammar
                                      .nouns()
                                      .subject(
                                          from,
                                          (noun, next) -> {
                                            if (noun.entity().equals(entity)
                                                && next.sees(Keyword.HAVE)) {
                                              then.accept(
                                                  query.about(noun), next.past(Keyword.HAVE));
                                            }
                                          }));
                          if (first.route().isEmpty()) {
                            then.accept(
                                query,
                                end.pay(Cost.REMOTE)
                                    .doubtIf(
                                        !isDistinct, "The phrase does not name " + entity + "."));
                          }
                        });
              });
    }
  }

  /** "The mentor of Ann": rows that are named only by their relationship to others. */
  private void relative(Cursor at, Then<Query> then) {
    var schema = grammar.schema();
    for (var match : at.matches()) {
      var relationship = match.member(Member.Relationship.class).orElse(null);
      if (relationship == null
          || !at.phrase().word(match.end()).equals("of")
          || !at.phrase().subjects().contains(match.entity())) {
        continue;
      }
      var back = schema.reverse(schema.route(match.entity(), relationship)).orElse(null);
      boolean namesEntity =
          at.matches().stream()
              .anyMatch(other -> other.term() instanceof Term.Thing && other.end() == match.end());
      if (back != null && !namesEntity) {
        grammar
            .nouns()
            .subject(
                at.take(match).next("of"),
                (owner, c) -> {
                  if (owner.entity().equals(match.entity())) {
                    grammar
                        .links()
                        .qualified(
                            owner,
                            false,
                            c,
                            (rows, next) -> {
                              var related =
                                  Condition.along(back, rows.condition(), Condition.Use.FILTER);
                              then.accept(
                                  Query.of(
                                      Noun.of(Route.at(back.from()), Noun.Form.PLURAL)
                                          .preceded(related)),
                                  next);
                            });
                  }
                });
      }
    }
  }
}
