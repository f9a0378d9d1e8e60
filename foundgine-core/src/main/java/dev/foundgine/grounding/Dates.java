package dev.foundgine.grounding;

import dev.foundgine.model.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a time that names no field: "in 1997", "shipped last month", "older than 30 days". */
record Dates(Grammar grammar) {
  private record When(Route route, Member.Field date, Condition.Use use) {}

  void read(Noun noun, Glue glue, Cursor at, Then<Condition> then) {
    int before = at.position() - (glue.preposition().isEmpty() ? 1 : 2);
    // In "cancelled last month" the time is that of the cancelling, which may not be on record.
    boolean afterStatus =
        !glue.hasVerb() && !glue.isAttributive() && English.isParticiple(at.phrase().word(before));
    Then<Periods.Range> dated =
        (range, end) -> {
          var next =
              afterStatus
                  ? end.pay(Cost.CLEAR)
                      .doubt("No date records when a row was " + at.phrase().word(before) + ".")
                  : end;
          next.choose(
              options(noun, glue, next),
              (when, c) ->
                  during(when.date(), range)
                      .ifPresent(
                          inner -> {
                            if (glue.isAttributive()) {
                              then.accept(
                                  Condition.along(when.route(), inner, when.use()),
                                  c.past(Keyword.POSSESSIVE));
                            } else {
                              grammar.links().climb(when.route(), inner, when.use(), c, then);
                            }
                          }));
        };
    grammar.periods().range(glue.preposition(), at, dated);
    if (!glue.verb().isEmpty() && glue.preposition().isEmpty()) {
      // "Shipped after the required date".
      options(noun, glue, at).stream()
          .filter(option -> option.value().route().isEmpty())
          .forEach(
              option ->
                  against(
                      Quantity.Path.of(noun.entity(), option.value().date()), option.at(), then));
    }
    if (!glue.relates()) {
      age(noun, at, then);
    }
  }

  /** A field that holds only a year can only be compared with whole years. */
  static Optional<Condition> during(Member.Field date, Periods.Range range) {
    boolean wholeYears =
        Stream.of(range.from(), range.before())
            .allMatch(day -> day == null || day.getDayOfYear() == 1);
    return date.type().isInteger() && !wholeYears
        ? Optional.empty()
        : Optional.of(new Condition.During(date, range));
  }

  /** "Before" or "after" another date of the same row. */
  void against(Quantity.Path date, Cursor at, Then<Condition> then) {
    Map.of(Keyword.BEFORE, "lt", Keyword.AFTER, "gt")
        .forEach(
            (keyword, operator) ->
                at.on(
                    keyword,
                    c ->
                        grammar
                            .quantities()
                            .path(
                                date.route().from(),
                                c.past(Keyword.THEIR),
                                (other, next) -> {
                                  if (other.type().isPointInTime() && date.type().isPointInTime()) {
                                    then.accept(new Condition.Compare(date, operator, other), next);
                                  }
                                })));
  }

  private void age(Noun noun, Cursor at, Then<Condition> then) {
    Degree.comparative(
        at,
        (degree, than) -> {
          if (degree.isAboutTime() && than.sees(Keyword.THAN)) {
            degree.fields(
                grammar.schema(),
                noun.entity(),
                than,
                (date, c) ->
                    grammar
                        .periods()
                        .age(
                            c.past(Keyword.THAN),
                            Fields.isBirth(date),
                            (day, next) -> {
                              var range =
                                  degree.isDescending()
                                      ? new Periods.Range(day.plusDays(1), null)
                                      : new Periods.Range(null, day);
                              during(date, range)
                                  .ifPresent(condition -> then.accept(condition, next));
                            }));
          }
        });
  }

  /** The dates that a time could be about when it is said of {@code noun}. */
  void implied(Noun noun, Cursor at, Then<Quantity.Path> then) {
    var options =
        options(noun, Glue.NONE, at).stream()
            .filter(each -> !each.value().route().isMany())
            .toList();
    at.choose(
        options, (when, next) -> then.accept(new Quantity.Path(when.route(), when.date()), next));
  }

  private List<Option<When>> options(Noun noun, Glue glue, Cursor at) {
    var options = new ArrayList<Option<When>>();
    int cheapest = Integer.MAX_VALUE - Cost.HOPELESS;
    for (var routes : grammar.schema().reach(noun.entity()).values()) {
      if (routes.getFirst().cost() > cheapest + Cost.HOPELESS) {
        break;
      }
      for (var route : routes) {
        if (!noun.leadsBack(route) && !route.turns()) {
          var found = glue.verb().isEmpty() ? unnamed(noun, route, at) : named(glue, route, at);
          cheapest = found.isEmpty() ? cheapest : Math.min(cheapest, route.cost());
          options.addAll(found);
        }
      }
    }
    return options;
  }

  /** The dates of the deed that the verb names. */
  private List<Option<When>> named(Glue glue, Route route, Cursor at) {
    var dates = grammar.schema().dates(route.to());
    var meant = dates.stream().filter(glue::names).toList();
    if (meant.isEmpty() && glue.namesEvent(route.to())) {
      meant = Fields.principal(route.to(), dates);
    }
    // Only an event is another's too: a line is ordered when its order is, but is not hired.
    boolean sure =
        route.isEmpty() || route.isMany() || glue.namesEvent(route.to()) || isPartOf(route);
    return meant.stream()
        .map(
            date ->
                option(route, date, Condition.Use.SCOPE, at.doubtIf(!sure, elsewhere(route, date))))
        .toList();
  }

  private List<Option<When>> unnamed(Noun noun, Route route, Cursor at) {
    var dates = grammar.schema().dates(route.to());
    var principal = Fields.principal(route.to(), dates);
    if (route.isEmpty() && principal.isEmpty()) {
      var guess =
          at.pay(Cost.LARGE + Cost.CLEAR)
              .doubt("The phrase does not say which date of " + noun.entity() + " is meant.");
      return dates.stream().map(date -> option(route, date, Condition.Use.SCOPE, guess)).toList();
    }
    var options = new ArrayList<Option<When>>();
    for (var date : principal) {
      if (route.isMany()) {
        // Of a ranked noun, a time is likelier to say over what it is ranked than when it began.
        int cost =
            noun.rank() != null && !(noun.rank().by() instanceof Quantity.Path)
                ? -Cost.CLEAR
                : Cost.SLIGHT;
        options.add(option(route, date, Condition.Use.GUESS, at.pay(cost)));
      } else {
        boolean sure = route.isEmpty() || isPartOf(route);
        options.add(
            option(
                route,
                date,
                Condition.Use.SCOPE,
                sure ? at : at.pay(Cost.REMOTE).doubt(elsewhere(route, date))));
      }
    }
    return options;
  }

  /** Whether the rows are the lines of the row that the route reaches, and so share its date. */
  private boolean isPartOf(Route route) {
    return route.hops().stream()
        .allMatch(
            hop -> {
              var words = English.words(hop.from().name());
              return English.head(hop.from()).matches("line|item|detail|lineitem")
                  && Fields.mentions(hop.to(), English.stems(words.getFirst() + " order invoice"));
            });
  }

  private static String elsewhere(Route route, Member.Field date) {
    return "The date is %s.%s, not one of %s."
        .formatted(route.describe(), date.name(), route.from());
  }

  private static Option<When> option(Route route, Member.Field date, Condition.Use use, Cursor at) {
    var next = at.pay(route.cost()).remark(route.describe() + "." + date.name());
    return new Option<>(new When(route, date, use), next);
  }
}
