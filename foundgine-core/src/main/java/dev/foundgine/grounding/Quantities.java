package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads fields and totals: "price", "the supplier's state", "total freight in 1997". */
record Quantities(Grammar grammar) {
  private static final List<Keyword> FUNCTIONS =
      List.of(Keyword.SUM, Keyword.AVERAGE, Keyword.MEDIAN, Keyword.MAX, Keyword.MIN);

  /** A field of the row, or of one row that is related to it. */
  void path(Entity entity, Cursor at, Then<Quantity.Path> then) {
    reached(entity, false, at, then);
  }

  private void reached(Entity entity, boolean many, Cursor at, Then<Quantity.Path> then) {
    var options = new ArrayList<Option<Quantity.Path>>();
    for (var match : at.matches()) {
      var field = match.member(Member.Field.class).orElse(null);
      for (var route : field == null ? List.<Route>of() : ways(entity, match.entity(), many)) {
        var next = at.take(match, route).pay(route.isEmpty() ? 0 : Cost.CLEAR);
        options.add(new Option<>(new Quantity.Path(route, Objects.requireNonNull(field)), next));
      }
    }
    at.choose(options, then);
    owner(
        entity,
        many,
        at,
        (route, c) -> {
          own(route, c.past(Keyword.POSSESSIVE), then);
          if (!route.isEmpty()) {
            owner(
                route.to(),
                false,
                c.past(Keyword.POSSESSIVE),
                (more, next) -> {
                  if (!more.isEmpty()) {
                    own(route.then(more), next.past(Keyword.POSSESSIVE), then);
                  }
                });
          }
        });
    // "The name of their supplier".
    for (int end :
        at.matches().stream()
            .filter(m -> m.member(Member.Field.class).isPresent())
            .mapToInt(Match::end)
            .distinct()
            .toArray()) {
      if (at.phrase().word(end).equals("of")) {
        ownerAfter(entity, many, at, end, then);
      }
    }
  }

  private void ownerAfter(
      Entity entity, boolean many, Cursor at, int of, Then<Quantity.Path> then) {
    var ahead =
        new Cursor(
            new Search(grammar.schema().model().grounding(), () -> false),
            at.phrase(),
            of + 1,
            0,
            0,
            null);
    for (var option : owners(entity, many, ahead.past(Keyword.THEIR))) {
      if (!option.value().isEmpty()) {
        own(
            option.value(),
            at,
            (path, c) -> {
              if (c.position() == of) {
                owner(
                    entity,
                    many,
                    c.next("of").past(Keyword.THEIR),
                    (route, next) -> {
                      if (route.hops().equals(path.route().hops())) {
                        then.accept(path, next);
                      }
                    });
              }
            });
      }
    }
  }

  private List<Route> ways(Entity from, Entity to, boolean many) {
    return grammar.schema().ways(from, to).stream()
        .filter(route -> route.isMany() == many && !route.turns())
        .toList();
  }

  /** A field of the entity at the end of {@code route}. */
  static void own(Route route, Cursor at, Then<Quantity.Path> then) {
    for (var match : at.matches()) {
      if (match.entity().equals(route.to())) {
        match
            .member(Member.Field.class)
            .ifPresent(
                field ->
                    then.accept(
                        new Quantity.Path(route, field), at.take(match, route).pay(-route.cost())));
      }
    }
  }

  /** A bare word for the row itself or for related ones. */
  void owner(Entity entity, boolean many, Cursor at, Then<Route> then) {
    at.choose(owners(entity, many, at), then);
  }

  private List<Option<Route>> owners(Entity entity, boolean many, Cursor at) {
    var direct = new ArrayList<Option<Route>>();
    var others = new ArrayList<Option<Route>>();
    for (var match : at.matches()) {
      var relationship = match.member(Member.Relationship.class).orElse(null);
      if (relationship != null && match.entity().equals(entity)) {
        direct.add(new Option<>(grammar.schema().route(entity, relationship), at.take(match)));
      } else if (match.term() instanceof Term.Thing) {
        ways(entity, match.entity(), many)
            .forEach(route -> others.add(new Option<>(route, at.take(match, route))));
      }
    }
    direct.removeIf(option -> option.value().isMany() != many);
    others.removeIf(
        other ->
            !other.value().isEmpty()
                && direct.stream()
                    .anyMatch(
                        option ->
                            option.value().to().equals(other.value().to())
                                && option.at().position() == other.at().position()));
    return Lists.join(direct, others);
  }

  /** "Total", "average", "highest", "earliest", as the function's name. */
  static void function(Cursor at, Then<String> then) {
    FUNCTIONS.forEach(
        keyword ->
            at.on(keyword, next -> then.accept(keyword.meaning(), next.past(Keyword.THEIR))));
    Degree.superlative(
        at, (degree, next) -> then.accept(degree.isDescending() ? "max" : "min", next));
  }

  static boolean applies(String function, Member.Field field) {
    return field.type().isNumber() || (function.matches("min|max") && field.type().isPointInTime());
  }

  /** A total over one of a row's lists, which is said to be one. */
  void total(Noun noun, Cursor at, Then<Quantity> then) {
    at.on(Keyword.COUNT, c -> counted(noun, c.past(Keyword.DISTINCT), then::accept));
    owner(
        noun.entity(),
        true,
        at,
        (route, c) -> {
          if (c.word().equals("count")) {
            narrowed(Quantity.Total.count(route, Condition.always()), route, c.next("count"), then);
          }
        });
    function(
        at,
        (function, c) ->
            reached(
                noun.entity(),
                true,
                c,
                (path, next) -> {
                  if (applies(function, path.field())) {
                    narrowed(Quantity.Total.of(function, path), path.route(), next, then);
                  }
                }));
    at.maybe(Keyword.SUM, c -> measure(noun.entity(), c, then));
  }

  private void measure(Entity entity, Cursor at, Then<Quantity> then) {
    var options = new ArrayList<Option<Quantity.Defined>>();
    for (var match : at.matches()) {
      var measure = match.member(Member.Measure.class).orElse(null);
      for (var route : grammar.schema().ways(entity, match.entity())) {
        if (measure != null && !route.turns() && (route.isEmpty() || route.isMany())) {
          var defined =
              Quantity.Defined.of(grammar.schema().model(), route, measure, measure.formula());
          if (!defined.list().isEmpty()) {
            options.add(new Option<>(defined, at.take(match, route)));
          }
        }
      }
    }
    at.choose(
        options,
        (defined, next) -> narrowed(defined, new Route(entity, defined.list(), 0), next, then));
  }

  /** A total, and then with conditions on the rows that it is taken over: "… in 1997". */
  void narrowed(Quantity.Aggregate total, Route list, Cursor at, Then<Quantity> then) {
    grammar
        .clauses()
        .all(
            Noun.of(list, Noun.Form.PASSED),
            false,
            at,
            (rows, c) ->
                grammar
                    .links()
                    .climb(
                        list,
                        rows.filter(),
                        Condition.Use.SCOPE,
                        c,
                        (only, next) -> {
                          boolean whole = next.position() == at.position();
                          then.accept(
                              whole ? total : total.narrowed(only), next.withToll(Cost.SLIGHT));
                        }));
  }

  /** A noun for related rows, as their number. */
  void counted(Noun noun, Cursor at, Then<Quantity.Total> then) {
    grammar
        .nouns()
        .related(
            noun,
            at,
            (related, c) -> {
              var route = related.route();
              if (route.isMany() && !route.turns()) {
                grammar
                    .links()
                    .qualified(
                        related,
                        false,
                        c.word().equals("placed") ? c.past(Keyword.VERB) : c,
                        (rows, end) ->
                            grammar
                                .links()
                                .climb(
                                    route,
                                    rows.condition(),
                                    Condition.Use.SCOPE,
                                    end,
                                    (only, next) ->
                                        then.accept(Quantity.Total.count(route, only), next)));
              }
            });
  }

  /**
   * What rows are ranked or sorted by, where a list stands for its size and its field for a sum.
   */
  void metric(Noun noun, Cursor start, Then<Quantity> then) {
    var at = start.past(Keyword.THEIR);
    path(noun.entity(), at, then::accept);
    total(noun, at, then);
    counted(
        noun,
        at,
        (count, next) -> {
          if (IntStream.range(at.position(), next.position())
              .anyMatch(i -> English.isPlural(at.phrase().word(i)))) {
            then.accept(count, next.pay(Cost.SLIGHT).withToll(next.toll()));
          }
        });
    reached(
        noun.entity(),
        true,
        at,
        (path, next) -> {
          if (path.type().isNumber()) {
            var why = "The phrase does not say how to combine the values of " + path.name() + ".";
            var sum = Quantity.Total.of("sum", path);
            narrowed(sum, path.route(), next.doubtIf(!Fields.isAdditive(path.field()), why), then);
          }
        });
  }

  /** What rows can be grouped by: a field, a related row, or a unit of time. */
  void key(Noun noun, Cursor start, Then<List<Quantity>> then) {
    var at = start.past(Keyword.THEIR);
    path(noun.entity(), at, (path, next) -> then.accept(List.of(path), next));
    owner(
        noun.entity(),
        false,
        at,
        (route, next) -> {
          if (!route.isEmpty()) {
            identity(route, next, then);
          }
        });
    Periods.unit(at.word()).ifPresent(unit -> bucket(noun, unit, at.next(unit), then));
    // "By order year", "by hire month".
    var unit = Periods.unit(at.phrase().word(at.position() + 1)).orElse("");
    var glue = new Glue(Set.of(), "", at.word());
    for (var date :
        unit.isEmpty() ? List.<Member.Field>of() : grammar.schema().dates(noun.entity())) {
      if (glue.names(date) && date.type().isPointInTime()) {
        var bucket = new Quantity.Bucket(unit, Quantity.Path.of(noun.entity(), date));
        then.accept(List.of(bucket), at.take(at.position() + 2, unit + " of " + date.name()));
      }
    }
  }

  /** The fields that tell the rows at the end of {@code route} apart. */
  void identity(Route route, Cursor at, Then<List<Quantity>> then) {
    var fields = grammar.schema().identity(route.to());
    if (!fields.isEmpty()) {
      then.accept(
          fields.stream().<Quantity>map(field -> new Quantity.Path(route, field)).toList(), at);
    }
  }

  void bucket(Noun noun, String unit, Cursor at, Then<List<Quantity>> then) {
    Then<Quantity.Path> dated =
        (date, next) -> {
          if (date.type().isPointInTime() || (unit.equals("year") && Fields.isTime(date.field()))) {
            then.accept(
                List.of(date.type().isInteger() ? date : new Quantity.Bucket(unit, date)), next);
          }
        };
    grammar.dates().implied(noun, at.pay(Cost.CLEAR), dated);
    if (at.word().equals("of")) {
      path(noun.entity(), at.next("of").past(Keyword.THEIR), dated);
    }
  }
}
