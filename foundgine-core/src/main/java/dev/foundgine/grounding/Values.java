package dev.foundgine.grounding;

import dev.foundgine.model.Declared;
import dev.foundgine.model.Member;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads a condition that is only a value, a name or an adjective: "in Texas", "overdue". */
record Values(Grammar grammar) {
  private static final Set<String> LIFECYCLE = Set.of("statu", "stage", "phas", "type", "kind");

  private record Reached(Match match, Route route) {
    int cost() {
      return match.cost() + route.cost();
    }
  }

  void read(Noun noun, Glue glue, Cursor start, Then<Condition> then) {
    if (!glue.isAttributive()) {
      start.on(Keyword.NAMED, at -> named(noun, glue, at, then));
      start.on(Keyword.ARTICLE, at -> value(noun, glue, at, then));
    }
    value(noun, glue, start, then);
  }

  private void value(Noun noun, Glue glue, Cursor at, Then<Condition> then) {
    var found = new ArrayList<Reached>();
    for (var match : at.matches()) {
      if (conditionOf(match.term()).isPresent()) {
        boolean owns = glue.isAttributive() && at.phrase().word(match.end()).equals("'s");
        routes(noun, glue, match, owns).forEach(route -> found.add(new Reached(match, route)));
      }
    }
    int cheapest = found.stream().mapToInt(Reached::cost).min().orElse(0);
    var options = new ArrayList<Option<Reached>>();
    for (var each : found) {
      if (each.cost() <= cheapest + Cost.HOPELESS) {
        var match = each.match();
        var next =
            at.take(match, each.route()).pay(glue.misfit(each.route(), memberOf(match.term())));
        options.add(new Option<>(each, weigh(noun, glue, match, each.route(), next)));
      }
    }
    at.choose(
        options,
        (reached, next) -> {
          var first = conditionOf(reached.match().term()).orElseThrow();
          listed(
              reached,
              glue,
              first,
              next,
              (condition, end) -> finish(glue, reached, condition, end, then));
        });
  }

  static Optional<Condition> conditionOf(Term term) {
    return Optional.ofNullable(
        switch (term) {
          case Term.Quality quality -> quality.condition();
          case Term.Value value -> Condition.oneOf(value.field(), value.spellings());
          case Term.Label label -> new Condition.Named(label);
          case Term.Thing thing -> null;
          case Term.Part part -> null;
        });
  }

  private static Declared memberOf(Term term) {
    return switch (term) {
      case Term.Quality quality -> quality.member();
      case Term.Value value -> value.field();
      case Term.Part part -> part.member();
      case Term.Label label -> label.entity();
      case Term.Thing thing -> thing.entity();
    };
  }

  private List<Route> routes(Noun noun, Glue glue, Match match, boolean owns) {
    var schema = grammar.schema();
    var from = noun.entity();
    // "Employees of Ann" and "Ann's employees" are not Ann.
    boolean other = match.term() instanceof Term.Label && (glue.relates() || owns);
    var routes = other ? schema.routes(from, match.entity()) : schema.ways(from, match.entity());
    if (match.term() instanceof Term.Quality && !glue.preposition().matches("with|in|")) {
      return List.of();
    }
    return routes.stream().filter(route -> !noun.leadsBack(route)).toList();
  }

  /** The costs and doubts of taking a value for a noun that does not itself have it. */
  private Cursor weigh(Noun noun, Glue glue, Match match, Route route, Cursor at) {
    var term = match.term();
    var phrase = at.phrase();
    var next = at;
    if (!glue.isAttributive()
        && English.isParticiple(phrase.word(match.end() - 1))
        && !(term instanceof Term.Label)
        && at.sees(Keyword.PREPOSITION)) {
      // In "orders shipped to Peru" the word is a verb sooner than a status.
      next = next.pay(Cost.CLEAR + Cost.SLIGHT);
    }
    if (route.isEmpty() || term instanceof Term.Label) {
      return next;
    }
    var member = memberOf(term);
    // A row shares its parent's city, unless it has a city of its own; never its parent's status.
    boolean shadowed =
        grammar.schema().fields(noun.entity()).stream()
            .anyMatch(field -> field.name().equals(member.name()));
    boolean state =
        shadowed || term instanceof Term.Quality || LIFECYCLE.contains(English.head(member));
    var why =
        "%s is said of %s, not of %s."
            .formatted(
                Names.quote(phrase.text(match.start(), match.end())),
                match.entity(),
                noun.entity());
    return state && !route.isMany() ? next.pay(Cost.LARGE).doubt(why) : next;
  }

  /** Further values of the same field, for which the route is paid only once. */
  private static void listed(
      Reached first, Glue glue, Condition sofar, Cursor at, Then<Condition> then) {
    then.accept(sofar, at);
    var comma = at.past(Keyword.COMMA);
    var next = comma.past(Keyword.AND).past(Keyword.OR);
    if (next.position() == at.position() || first.route().isEmpty()) {
      return;
    }
    boolean open = comma.sees(Keyword.AND) && first.route().isMany() && !glue.has(Keyword.EXCEPT);
    for (var match : next.matches()) {
      var second = conditionOf(match.term()).orElse(null);
      if (second != null
          && match.entity().equals(first.match().entity())
          && !second.subject().isEmpty()
          && second.subject().equals(sofar.subject())) {
        var end = next.take(match).pay(open ? first.route().cost() : 0);
        listed(
            first,
            glue,
            Condition.any(List.of(sofar, second)),
            end.doubtIf(open, "'And' may mean each of them, or any."),
            then);
      }
    }
  }

  private void finish(
      Glue given, Reached reached, Condition inner, Cursor end, Then<Condition> then) {
    var term = reached.match().term();
    boolean own = reached.route().isEmpty();
    boolean stated =
        own
            || given.relates()
            || given.isAttributive()
            || (given.equates() && !reached.route().isMany());
    Then<Glue> finished =
        (glue, at) -> {
          var route = grammar.links().directed(reached.route(), glue).orElse(null);
          if (route == null
              || !glue.fits(reached.route(), memberOf(term))
              || (own && term instanceof Term.Label && glue.relates())) {
            return;
          }
          boolean sure =
              !route.turns()
                  && (!glue.verb().isEmpty() || (term instanceof Term.Label && route.isPlain()));
          var use =
              !sure
                  ? Condition.Use.GUESS
                  : glue.isHaving() ? Condition.Use.FILTER : Condition.Use.SCOPE;
          var next = at.pay(route.isMany() && !sure ? Cost.LARGE : 0);
          if (glue.isAttributive() && own) {
            then.accept(inner, at);
          } else if (glue.isAttributive()) {
            then.accept(Condition.along(route, inner, use), next.past(Keyword.POSSESSIVE));
          } else {
            grammar.links().climb(route, inner, use, next, Links.signed(given, glue, then));
          }
        };
    if (own) {
      finished.accept(given, end);
    } else {
      grammar.links().finish(given, stated, end, finished);
    }
    if (given.isAttributive()
        && English.isParticiple(end.word())
        && new Glue(Set.of(), "", end.word()).names(fieldOf(term))) {
      finished.accept(given, end.next(fieldOf(term).name()));
    }
    // "In the open status", "with a PG rating".
    for (var match : end.matches()) {
      if (stated && match.term().equals(new Term.Part(term.entity(), fieldOf(term)))) {
        finished.accept(given, end.take(match));
      }
    }
  }

  private static Member fieldOf(Term term) {
    return term instanceof Term.Label label ? label.field() : (Member) memberOf(term);
  }

  /** What follows "named": one row for a pick to settle, or every row of that name. */
  private void named(Noun noun, Glue glue, Cursor at, Then<Condition> then) {
    if (glue.relates()) {
      return;
    }
    var label = grammar.schema().label(noun.entity()).orElse(null);
    boolean known = false;
    for (var match : at.matches()) {
      if (match.entity().equals(noun.entity())) {
        if (match.term() instanceof Term.Label found) {
          known = true;
          var all = noun.form() == Noun.Form.PLURAL && !found.unique();
          then.accept(
              all ? Condition.is(found.field(), found.name()) : new Condition.Named(found),
              at.take(match));
        } else if (match.term() instanceof Term.Value value
            && English.head(value.field()).endsWith("name")) {
          known = true;
          then.accept(
              Condition.oneOf(value.field(), value.spellings()), at.take(match).pay(Cost.CLEAR));
        }
      }
    }
    if (!known && label != null) {
      literal(
          at,
          true,
          (name, next) ->
              then.accept(
                  new Condition.Named(new Term.Label(noun.entity(), label, name, false)), next));
    }
  }

  /**
   * Text that stands for itself: a quotation, a run of capitalized words, or a code.
   *
   * @param anyWord whether a word that means nothing else will do too
   */
  static void literal(Cursor at, boolean anyWord, Then<String> then) {
    var phrase = at.phrase();
    int start = at.position();
    if (at.isAtEnd()) {
      return;
    }
    var first = phrase.token(start);
    int end = start;
    if (first.kind() == Token.Kind.QUOTED || first.hasDigit()) {
      end++;
    } else if (first.isCapitalized()) {
      while (end < phrase.size()
          && phrase.token(end).isCapitalized()
          && (end == start || !Keyword.isStructural(phrase.word(end)))) {
        end++;
      }
    } else if (anyWord
        && first.kind() == Token.Kind.WORD
        && (!Keyword.isStructural(first.word()) || start + 1 == phrase.size())) {
      end++;
    }
    if (end > start) {
      var text = phrase.text(start, end);
      then.accept(text, at.take(end, "the text " + Names.quote(text)));
    }
  }
}
