package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads which rows come first, and how many: "top 5", "the cheapest", "with the most orders". */
record Ranks(Grammar grammar) {

  /** What may come before a noun. */
  void before(Noun noun, Cursor at, Then<Noun> then) {
    if (noun.limit() == null && (noun.rank() != null || !Periods.isYear(at.word()))) {
      boolean subject = noun.route().isEmpty();
      if (subject || noun.rank() != null) {
        Numbers.count(at, (rows, next) -> then.accept(noun.limited(rows), next));
      }
      if (subject && noun.rank() == null) {
        at.on(
            Keyword.FIRST,
            c -> Numbers.count(c, (rows, next) -> then.accept(noun.limited(rows), next)));
      }
    }
    var rank = noun.rank();
    // In "the top 3 cheapest" it is the second word that says by what.
    if (rank != null
        && !(rank.descending() && at.phrase().word(rank.words().start()).equals("top"))) {
      return;
    }
    Degree.superlative(
        at,
        (degree, c) ->
            degree.fields(
                grammar.schema(),
                noun.entity(),
                c,
                (field, next) ->
                    then.accept(
                        ranked(
                            noun,
                            Quantity.Path.of(noun.entity(), field),
                            degree.isDescending(),
                            at,
                            next),
                        next)));
    byVerb(noun, at, Keyword.MOST, then);
    byVerb(noun, at, Keyword.FEWEST, then);
    if (!declared(noun, at, then) && rank == null) {
      undeclared(noun, at, Keyword.TOP, then);
      undeclared(noun, at, Keyword.BOTTOM, then);
    }
  }

  private static Noun ranked(
      Noun noun, @Nullable Quantity by, boolean descending, Cursor from, Cursor to) {
    var words = new Phrase.Span(from.position(), to.position());
    return noun.ranked(new Noun.Rank(by, descending, words));
  }

  private Quantity valueOf(Entity entity, Member.Ranking ranking) {
    return Quantity.Defined.of(grammar.schema().model(), Route.at(entity), ranking, ranking.by());
  }

  /** Whether the word is one of the entity's own rankings. */
  private boolean declared(Noun noun, Cursor at, Then<Noun> then) {
    var options = new ArrayList<Option<Noun>>();
    for (var match : at.matches()) {
      var ranking = match.member(Member.Ranking.class).orElse(null);
      if (ranking != null && match.entity().equals(noun.entity())) {
        var next = at.take(match);
        var value = valueOf(noun.entity(), ranking);
        options.add(new Option<>(ranked(noun, value, ranking.descending(), at, next), next));
      }
    }
    at.choose(options, then);
    return !options.isEmpty();
  }

  /** "Top" where the model does not say what it means: a "by" has to follow, or it is a guess. */
  private void undeclared(Noun noun, Cursor at, Keyword keyword, Then<Noun> then) {
    if (!at.sees(keyword)) {
      return;
    }
    var schema = grammar.schema();
    var next = at.past(keyword);
    boolean top = keyword == Keyword.TOP;
    then.accept(ranked(noun, null, top, at, next), next);
    var guess = next.pay(Cost.LARGE).doubt(Names.quote(at.word()) + " does not say by what.");
    var options = new ArrayList<Option<Noun>>();
    for (var ranking : schema.members(noun.entity(), Member.Ranking.class)) {
      boolean opposite = at.word().equals("bottom") && ranking.name().equalsIgnoreCase("top");
      var rows =
          ranked(noun, valueOf(noun.entity(), ranking), ranking.descending() == top, at, next);
      options.add(new Option<>(rows, opposite ? next : guess));
    }
    if (at.sees(Keyword.MOST) || at.sees(Keyword.FEWEST)) {
      var amounts = schema.amounts(noun.entity());
      // An invoice is as big as its one amount, but a vet is not as big as a salary.
      boolean sole =
          options.isEmpty()
              && amounts.size() == 1
              && English.head(amounts.getFirst()).matches("amount|total");
      for (var field : amounts) {
        var rows = ranked(noun, Quantity.Path.of(noun.entity(), field), top, at, next);
        options.add(new Option<>(rows, sole ? next.pay(Cost.LARGE) : guess));
      }
    }
    at.choose(options, then);
  }

  /** "Highest rated", "lowest priced", "most ordered". */
  private void byVerb(Noun noun, Cursor at, Keyword keyword, Then<Noun> then) {
    boolean most = keyword == Keyword.MOST;
    var verb = at.past(at.sees(keyword) ? keyword : most ? Keyword.TOP : Keyword.BOTTOM);
    if (verb.position() == at.position() || !English.isParticiple(verb.word())) {
      return;
    }
    var glue = new Glue(Set.of(), "", verb.word());
    var options = new ArrayList<Option<Noun>>();
    for (var field : glue.measures(grammar.schema(), noun.entity())) {
      var next = verb.next(noun.entity() + "." + field.name());
      options.add(
          new Option<>(ranked(noun, Quantity.Path.of(noun.entity(), field), most, at, next), next));
    }
    for (var route : grammar.links().events(noun, glue)) {
      var next = verb.next("count of " + route.describe()).pay(route.cost());
      var count = Quantity.Total.count(route, Condition.always());
      var why = "It may mean how often, or how much.";
      options.add(new Option<>(ranked(noun, count, most, at, next), next.doubt(why)));
    }
    at.choose(options, then);
  }

  /** "With the most orders", "that has the lowest price", "with the latest hire date". */
  void after(Noun noun, Glue glue, Cursor start, Then<Noun> then) {
    var rank = noun.rank();
    if (glue.isNegated() || !(glue.isHaving() || glue.hasVerb()) || !isOpen(rank, start)) {
      return;
    }
    extreme(
        start.past(Keyword.THEIR),
        (descending, c) ->
            grammar
                .quantities()
                .metric(
                    noun,
                    c,
                    (by, next) -> {
                      if ((by.type().isNumber() || by.type().isPointInTime()) && fits(glue, by)) {
                        then.accept(ranked(noun, by, descending, start, c), next);
                      }
                    }));
  }

  private static boolean fits(Glue glue, Quantity quantity) {
    return glue.verb().isEmpty()
        || (quantity instanceof Quantity.Total total
            && glue.fits(total.route(), total.route().to()));
  }

  /** Whether something later may still say by what the rows are ranked. */
  static boolean isOpen(Noun.@Nullable Rank rank, Cursor at) {
    return rank == null
        || rank.by() == null
        || (at.phrase().word(rank.words().start()).matches("top|best|bottom")
            && rank.by() instanceof Quantity.Defined defined
            && defined.member() instanceof Member.Ranking);
  }

  /** A word for one end of an order, as whether that order descends. */
  static void extreme(Cursor at, Then<Boolean> then) {
    at.on(Keyword.MOST, next -> then.accept(true, next));
    at.on(Keyword.FEWEST, next -> then.accept(false, next));
    Degree.superlative(at, (degree, next) -> then.accept(degree.isDescending(), next));
  }

  /** The "by …" of "top 5 products by price". */
  void by(Noun noun, Cursor at, Then<Noun> then) {
    var rank = noun.rank();
    if (rank == null) {
      return;
    }
    grammar
        .quantities()
        .metric(
            noun,
            at,
            (by, next) -> {
              var expressions = new Expressions(grammar.schema());
              var before = rank.by();
              if (before != null
                  && by instanceof Quantity.Path
                  && expressions.of(before).equals(by.name())) {
                then.accept(noun, next);
              } else if (isOpen(rank, at) && (by.type().isNumber() || by.type().isPointInTime())) {
                boolean descending =
                    !at.phrase().word(rank.words().start()).equals("bottom")
                        && (before != null || rank.descending());
                then.accept(noun.ranked(new Noun.Rank(by, descending, rank.words())), next);
              }
            });
  }
}
