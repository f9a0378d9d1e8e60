package dev.foundgine.grounding;

import dev.foundgine.model.Member;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads how a phrase starts: with its rows, a count, a total, or the fields that it wants. */
record Sentences(Grammar grammar) {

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
            new Totals(grammar).read(bare, then);
            fields(bare, then);
            new Groups(grammar).read(bare, then);
            relative(bare, then);
          } else {
            new Totals(grammar)
                .read(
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
                                    .selections()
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
                          then.accept(Totals.counting(named), c.next("count"));
                        }
                      });
            });
  }

  /**
   * "Who supplies Chai" asks for the rows that are named after the verb; "who reports to", for
   * those that have that relationship.
   */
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
      var related =
          at.phrase().matches(at.position() + 1).stream()
              .filter(match -> match.member(Member.Relationship.class).isPresent())
              .filter(match -> at.phrase().end(Keyword.PREPOSITION, match.end() - 1) > 0)
              .map(
                  match ->
                      new Option<>(match.entity(), at.next(match.entity().name()).pay(Cost.CLEAR)))
              .toList();
      at.choose(
          Lists.join(options, related),
          (entity, next) ->
              then.accept(Query.of(Noun.of(Route.at(entity), Noun.Form.PLURAL)), next));
    }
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
                    .selections()
                    .moreShown(
                        Query.of(unnamed).showing(List.of(first)),
                        c.pay(Cost.CLEAR),
                        (shown, end) -> {
                          var query =
                              isDistinct ? Totals.counting(unnamed).grouped(shown.shown()) : shown;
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
