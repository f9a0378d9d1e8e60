package dev.foundgine.grounding;

import dev.foundgine.model.Member;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads conditions that go through other rows: "from suppliers in Texas", "never ordered". */
record Links(Grammar grammar) {

  void read(Noun noun, Glue glue, Cursor at, Then<Condition> then) {
    if (glue.equates()) {
      grammar
          .nouns()
          .same(
              noun,
              at,
              (same, c) ->
                  qualified(
                      same,
                      false,
                      c,
                      (rows, next) -> {
                        if (!rows.condition().isAlways()) {
                          then.accept(rows.condition(), next);
                        }
                      }));
    }
    intransitive(noun, glue, at, then);
    byStatus(noun, glue, at, then);
    boolean verbal = endsInPreposition(noun, at);
    boolean stated =
        glue.relates() || glue.has(Keyword.WHOSE) || glue.has(Keyword.EXCEPT) || verbal;
    if (stated || glue.has(Keyword.DO) || glue.has(Keyword.RELATIVE)) {
      grammar
          .nouns()
          .related(
              noun,
              at,
              (related, c) -> {
                boolean self = related.entity().equals(noun.entity());
                if (!(self && glue.has(Keyword.EXCEPT) && !glue.relates())) {
                  qualified(
                      related,
                      glue.has(Keyword.WHOSE),
                      verbal ? c.past(Keyword.ANYONE) : c,
                      (rows, next) -> link(rows, glue, stated, next, then));
                }
              });
    }
  }

  /** A relationship such as reportsTo needs no other word to tie it on. */
  private static boolean endsInPreposition(Noun noun, Cursor at) {
    return at.matches().stream()
        .anyMatch(
            match ->
                match.entity().equals(noun.entity())
                    && match.member(Member.Relationship.class).isPresent()
                    && at.phrase().end(Keyword.PREPOSITION, match.end() - 1) > 0);
  }

  /** A noun with all its conditions, provided that it can stand inside another's. */
  void qualified(Noun noun, boolean mayPredicate, Cursor at, Then<Noun> then) {
    grammar
        .clauses()
        .all(
            noun,
            mayPredicate,
            at,
            (rows, next) -> {
              var rank = rows.rank();
              if (rows.isCondition()) {
                then.accept(rows, next.withToll(Cost.CLEAR));
              } else if (rank != null && next.isAtEnd()) {
                var message =
                    "Only one row, by a ranking of the model, can qualify other rows. Ask for these first.";
                next.search()
                    .obstruct(
                        new Search.Obstacle(rank.words().start(), rank.words().end(), message));
              }
            });
  }

  private void link(Noun rows, Glue given, boolean stated, Cursor end, Then<Condition> then) {
    var inner = rows.condition();
    // "Orders by customer" groups or sorts them.
    boolean key = given.preposition().equals("by") && !given.hasVerb();
    if (key && inner.isAlways()) {
      return;
    }
    boolean vague =
        key && rows.form() == Noun.Form.SINGULAR && !rows.isIdentified() && rows.rank() == null;
    finish(
        given,
        stated,
        end.pay(vague ? Cost.LARGE : 0).withToll(end.toll()),
        (glue, at) -> {
          var route = directed(rows.route(), glue).orElse(null);
          if (route == null || !glue.fits(rows.route(), route.to())) {
            return;
          }
          var use =
              glue.isHaving() || glue.has(Keyword.WHOSE)
                  ? Condition.Use.FILTER
                  : glue.has(Keyword.EXCEPT) ? Condition.Use.GUESS : Condition.Use.SCOPE;
          var next =
              at.pay(glue.misfit(route, route.to()))
                  .doubtIf(
                      route.turns(), "The rows are related only through " + route.describe() + ".");
          climb(route, inner, use, next, signed(given, glue, then));
        });
  }

  /** Negates a condition whose "not" came after it: "that Acme has not supplied". */
  static Then<Condition> signed(Glue before, Glue whole, Then<Condition> then) {
    boolean late = whole.isNegated() && !before.isNegated();
    return (condition, at) -> then.accept(late ? Condition.not(condition) : condition, at);
  }

  /** Completes the glue with a verb that follows the related rows: "did Nancy handle". */
  void finish(Glue glue, boolean stated, Cursor at, Then<Glue> then) {
    if (stated) {
      then.accept(glue, at);
    }
    if (glue.relates() || glue.has(Keyword.WHOSE) || glue.isAttributive()) {
      return;
    }
    glue.read(
        grammar.lexicon(),
        at,
        (whole, next) -> {
          boolean late = whole.isNegated() && !glue.isNegated();
          if (whole.hasVerb() || (!late && whole.isHaving() && whole.preposition().isEmpty())) {
            then.accept(whole, next);
          }
        });
  }

  /** Those "who manage Ann" are at the other end of {@code manager} from those "managed by" her. */
  Optional<Route> directed(Route route, Glue glue) {
    return !route.isEmpty()
            && route.from().equals(route.to())
            && !glue.verb().isEmpty()
            && !glue.preposition().matches("by|to")
        ? grammar.schema().reverse(route)
        : Optional.of(route);
  }

  /**
   * Wraps {@code inner} in the hops of {@code route}. The rows on the way may take conditions too,
   * so that "bought Chai in 1997" is about one order.
   */
  void climb(Route route, Condition inner, Condition.Use use, Cursor at, Then<Condition> then) {
    if (route.isEmpty() || !route.withoutLast().isMany()) {
      then.accept(Condition.along(route, inner, use), at);
      return;
    }
    var passed =
        Noun.of(route.withoutLast(), Noun.Form.PASSED)
            .preceded(new Condition.Related(route.hops().getLast(), inner, use));
    grammar
        .clauses()
        .all(
            passed, false, at, (rows, next) -> climb(rows.route(), rows.filter(), use, next, then));
  }

  /** "Never ordered", "who have ordered": that there is a row which records the deed. */
  private void intransitive(Noun noun, Glue glue, Cursor at, Then<Condition> then) {
    if (glue.preposition().isEmpty() && !glue.verb().isEmpty()) {
      var options =
          events(noun, glue).stream()
              .map(
                  route ->
                      new Option<>(route, at.past(Keyword.ANYONE).pay(route.cost() + Cost.CLEAR)))
              .toList();
      at.choose(
          options,
          (route, next) ->
              then.accept(Condition.along(route, Condition.always(), Condition.Use.FILTER), next));
    }
  }

  /** "Who completed Mechanics": the verb is the status of the row that links the two. */
  private void byStatus(Noun noun, Glue glue, Cursor at, Then<Condition> then) {
    if (glue.hasVerb() || !glue.preposition().isEmpty() || !English.isParticiple(at.word())) {
      return;
    }
    for (var match : at.matches()) {
      for (var route : grammar.schema().routes(noun.entity(), match.entity())) {
        if (match.term() instanceof Term.Value value && route.isMany() && route.isPlain()) {
          var link = Noun.of(route, Noun.Form.PASSED);
          var status = Condition.oneOf(value.field(), value.spellings());
          var after = at.take(match, route);
          var verb =
              new Glue(
                  Set.of(Keyword.VERB), after.sees(Keyword.PREPOSITION) ? after.word() : "", "");
          Then<Condition> object =
              (row, next) -> {
                if (row instanceof Condition.Related related && !related.hop().join().many()) {
                  climb(
                      route, Condition.all(List.of(status, row)), Condition.Use.FILTER, next, then);
                }
              };
          grammar.values().read(link, verb, after.past(Keyword.PREPOSITION), object);
          read(link, verb, after.past(Keyword.PREPOSITION), object);
        }
      }
    }
  }

  /** The routes to the lists that record what the verb of {@code glue} does. */
  List<Route> events(Noun noun, Glue glue) {
    return grammar.schema().reach(noun.entity()).entrySet().stream()
        .filter(reached -> glue.namesEvent(reached.getKey()))
        .flatMap(reached -> reached.getValue().stream())
        .filter(route -> route.isMany() && !route.turns())
        .toList();
  }

  /** The first noun of "customer orders", which only says whose they are. */
  void compound(Noun noun, Cursor at, Then<Condition> then) {
    for (var match : at.matches()) {
      var join = match.member(Member.Join.class).orElse(null);
      if (join != null && !join.many() && match.entity().equals(noun.entity())) {
        var route = grammar.schema().route(noun.entity(), join);
        if (!route.to().equals(noun.entity())) {
          then.accept(
              Condition.along(route, Condition.always(), Condition.Use.FILTER),
              at.take(match).pay(Cost.REMOTE));
        }
      }
    }
  }
}
