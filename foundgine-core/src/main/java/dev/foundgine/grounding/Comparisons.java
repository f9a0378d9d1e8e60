package dev.foundgine.grounding;

import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Names;
import java.util.List;
import java.util.Optional;

/** Reads conditions on a field or a total: "price over 10", "with at least 3 orders", "no fax". */
record Comparisons(Grammar grammar) {

  void read(Noun noun, Glue glue, Cursor start, Then<Condition> then) {
    if (glue.verb().isEmpty() && !glue.preposition().equals("by")) {
      start.maybe(
          Keyword.ARTICLE, at -> fieldFirst(noun, glue, at, start.sees(Keyword.INDEFINITE), then));
      start.on(
          Keyword.EMPTY,
          at -> {
            if (glue.isHaving()) {
              path(
                  noun,
                  at,
                  (path, next) -> then.accept(along(path, Condition.is(path.field(), null)), next));
            }
          });
    }
    Bounds.read(start, (bounds, at) -> numberFirst(noun, glue, bounds, at, then));
    if (!glue.relates()) {
      Degree.comparative(
          start,
          (degree, than) -> {
            if (!degree.isAboutTime() && than.sees(Keyword.THAN)) {
              degree.fields(
                  grammar.schema(),
                  noun.entity(),
                  than,
                  (field, c) ->
                      Numbers.amount(
                          c.remark(noun.entity() + "." + field.name()).past(Keyword.THAN),
                          (amount, end) ->
                              measured(
                                  Quantity.Path.of(noun.entity(), field),
                                  Bounds.of(degree.isDescending() ? "gt" : "lt", amount),
                                  end,
                                  then)));
            }
          });
      grammar
          .schema()
          .label(noun.entity())
          .ifPresent(
              label ->
                  pattern(
                      Quantity.Path.of(noun.entity(), label),
                      List.of(Keyword.STARTS, Keyword.ENDS),
                      start,
                      then));
    }
  }

  /** The "4-credit" of "4-credit courses". */
  void attributive(Noun noun, Cursor start, Then<Condition> then) {
    Bounds.read(
        start,
        (bounds, at) ->
            Quantities.own(
                Route.at(noun.entity()),
                at,
                (path, next) ->
                    bounds.on(path).ifPresent(condition -> then.accept(condition, next))));
  }

  /** Whether the words after a field's name go on to say what its value is. */
  static boolean isValued(Member.Field field, Cursor at) {
    return at.word().matches("of|between|[\\d$].*")
        || Bounds.OPERATORS.stream().anyMatch(at::sees)
        || (Fields.isTime(field) && Periods.mayStart(at))
        || at.matches().stream().anyMatch(match -> valueOf(field, match.term()).isPresent());
  }

  private void path(Noun noun, Cursor at, Then<Quantity.Path> then) {
    grammar
        .quantities()
        .path(
            noun.entity(),
            at,
            (path, next) -> {
              if (!noun.leadsBack(path.route())) {
                then.accept(path, next);
              }
            });
  }

  private static Condition along(Quantity.Path path, Condition condition) {
    return Condition.along(path.route(), condition, Condition.Use.FILTER);
  }

  private void fieldFirst(
      Noun noun, Glue glue, Cursor at, boolean indefinite, Then<Condition> then) {
    path(
        noun,
        at,
        (path, c) -> {
          var before = at.phrase().word(at.position() - 1);
          if (((glue.isHaving() && !before.equals("the")) || before.equals("no"))
              && !isValued(path.field(), c)) {
            var field = path.field();
            var present =
                field.type().is(Type.Kind.BOOL)
                    ? Condition.is(field, true)
                    : Fields.isPresent(field);
            // "With phone" may ask to see it; "with a phone" and "without phone" do not.
            boolean plain = indefinite || glue.isNegated() || glue.has(Keyword.HAVE);
            then.accept(along(path, present), c.pay(plain ? 0 : Cost.CLEAR));
          }
          predicate(path, c, then);
        });
    grammar.quantities().total(noun, at, (total, c) -> predicate(total, c, then));
  }

  /** What is said of a quantity, after an optional "is" and "not". */
  private void predicate(Quantity quantity, Cursor start, Then<Condition> then) {
    var at = start.past(Keyword.RELATIVE).past(Keyword.BE).past(Keyword.DO);
    Then<Condition> negated = (condition, next) -> then.accept(Condition.not(condition), next);
    test(quantity, at, then);
    if (at.word().equals("of")) {
      test(quantity, at.next("filler"), then);
    }
    at.on(Keyword.NOT, c -> test(quantity, c, negated));
    at.on(Keyword.EXCEPT, c -> test(quantity, c, negated));
  }

  private void test(Quantity quantity, Cursor at, Then<Condition> then) {
    if (quantity.type().isNumber()) {
      Bounds.read(at, (bounds, next) -> numbers(quantity, bounds, next, then));
      against(quantity, at, then);
    }
    if (!(quantity instanceof Quantity.Path path)) {
      return;
    }
    var field = path.field();
    Then<Condition> own = (condition, next) -> then.accept(along(path, condition), next);
    at.on(Keyword.EMPTY, next -> own.accept(Condition.is(field, null), next));
    var value = at.past(Keyword.EQUAL);
    if (Fields.isTime(field)) {
      boolean preposition = at.sees(Keyword.PREPOSITION);
      grammar
          .periods()
          .range(
              preposition ? at.word() : "",
              preposition ? at.past(Keyword.PREPOSITION) : value,
              (range, next) -> {
                // A year that is a number has been read as one, unless words of time surround it.
                if (field.type().isPointInTime()
                    || preposition
                    || !at.word().matches("between|[<>=\\d]+")) {
                  Dates.during(field, range).ifPresent(condition -> own.accept(condition, next));
                }
              });
      grammar.dates().against(path, at, then);
    } else if (field.type().is(Type.Kind.BOOL)) {
      value.on(Keyword.TRUE, next -> own.accept(Condition.is(field, true), next));
      value.on(Keyword.FALSE, next -> own.accept(Condition.is(field, false), next));
    } else if (field.type().kind() == Type.Kind.TEXT) {
      pattern(path, List.of(Keyword.CONTAINS, Keyword.STARTS, Keyword.ENDS), at, then);
      if (!field.type().array()) {
        texts(path, List.of(), value.word().equals("in") ? value.next("filler") : value, own);
        at.on(
            Keyword.UNEQUAL,
            c -> texts(path, List.of(), c, (is, next) -> own.accept(Condition.not(is), next)));
      }
    }
  }

  /** The bounds, and any alternatives to them: "under 5 or over 50", "1, 2 or 3". */
  private static void numbers(Quantity quantity, Bounds bounds, Cursor end, Then<Condition> then) {
    measured(
        quantity,
        bounds,
        end,
        (first, at) -> {
          then.accept(first, at);
          var next = at.past(Keyword.COMMA).past(Keyword.OR);
          if (next.position() > at.position()) {
            Bounds.read(
                next,
                (more, c) ->
                    numbers(
                        quantity,
                        more,
                        c,
                        (rest, last) -> then.accept(Condition.any(List.of(first, rest)), last)));
          }
        });
  }

  /** The bounds on a quantity, past any unit. A unit that the model does not state is a doubt. */
  private static void measured(Quantity quantity, Bounds bounds, Cursor at, Then<Condition> then) {
    bounds
        .on(quantity)
        .ifPresent(
            condition -> {
              then.accept(condition, at);
              at.on(Keyword.UNITS, next -> then.accept(condition, next));
              if (Fields.isUnit(at.word())) {
                boolean stated = English.words(quantity.name()).contains(at.word());
                var why =
                    "The model does not say that %s is in %s."
                        .formatted(quantity.name(), at.word());
                then.accept(condition, at.next("a unit").pay(Cost.CLEAR).doubtIf(!stated, why));
              }
            });
  }

  /** "… below their reorder level". */
  private void against(Quantity quantity, Cursor at, Then<Condition> then) {
    if (quantity instanceof Quantity.Path path) {
      for (var operator : Bounds.OPERATORS) {
        at.on(
            operator,
            c ->
                grammar
                    .quantities()
                    .path(
                        path.route().from(),
                        c.past(Keyword.THEIR),
                        (other, next) -> {
                          if (other.type().isNumber() && !other.equals(path)) {
                            then.accept(
                                new Condition.Compare(path, operator.meaning(), other), next);
                          }
                        }));
      }
    }
  }

  private static void pattern(
      Quantity.Path path, List<Keyword> operators, Cursor at, Then<Condition> then) {
    for (var operator : operators) {
      at.on(
          operator,
          c ->
              Values.literal(
                  c,
                  true,
                  (text, next) ->
                      then.accept(
                          along(path, new Condition.Test(path.field(), operator.meaning(), text)),
                          next)));
    }
  }

  /** One value of a text field, or a list of them. */
  private static void texts(
      Quantity.Path path, List<Condition> known, Cursor start, Then<Condition> then) {
    Then<Condition> more =
        (one, at) -> {
          var all = Lists.plus(known, one);
          then.accept(Condition.any(all), at);
          var next = at.past(Keyword.COMMA).past(Keyword.AND).past(Keyword.OR);
          if (next.position() > at.position()) {
            next.later(() -> texts(path, all, next, then));
          }
        };
    var field = path.field();
    var own =
        start.matches().stream().filter(match -> match.entity().equals(path.route().to())).toList();
    boolean found = false;
    for (var match : own) {
      var condition = valueOf(field, match.term());
      found |= condition.isPresent();
      condition.ifPresent(one -> more.accept(one, start.take(match).pay(-match.cost())));
    }
    var declared = field.vocabulary().values();
    if (!found && declared.isEmpty() && (known.isEmpty() || start.matches().isEmpty())) {
      Values.literal(
          start,
          false,
          (text, next) -> more.accept(Condition.is(field, text), next.pay(Cost.CLEAR)));
    } else if (!found) {
      declared.stream()
          .filter(value -> value.equalsIgnoreCase(start.word()))
          .forEach(
              value -> more.accept(Condition.is(field, value), start.next(Names.quote(value))));
    }
  }

  private static Optional<Condition> valueOf(Member.Field field, Term term) {
    if (term instanceof Term.Label label && label.field().equals(field)) {
      return Optional.of(Condition.is(field, label.name()));
    }
    boolean own =
        (term instanceof Term.Value value && value.field().equals(field))
            || (term instanceof Term.Quality quality
                && (quality.member().equals(field)
                    || quality.condition().subject().equals(field.name())));
    return own ? Values.conditionOf(term) : Optional.empty();
  }

  private void numberFirst(Noun noun, Glue glue, Bounds bounds, Cursor at, Then<Condition> then) {
    var links = grammar.links();
    if (glue.verb().isEmpty() && glue.preposition().matches("with|of|at|for|")) {
      path(
          noun,
          at,
          (path, next) -> bounds.on(path).ifPresent(condition -> then.accept(condition, next)));
      grammar
          .quantities()
          .total(
              noun,
              at.word().matches("in|of") ? at.next("filler") : at,
              (total, next) ->
                  bounds.on(total).ifPresent(condition -> then.accept(condition, next)));
    }
    if (glue.relates() && !bounds.money()) {
      grammar
          .quantities()
          .counted(
              noun,
              at.past(Keyword.DISTINCT),
              (count, next) -> {
                if (glue.fits(count.route(), count.route().to())) {
                  bounds.on(count).ifPresent(condition -> then.accept(condition, next));
                }
              });
      at.on(
          Keyword.TIMES,
          c -> {
            var options =
                links.events(noun, glue).stream()
                    .map(route -> new Option<>(route, c.pay(route.cost())))
                    .toList();
            c.choose(
                options,
                (route, from) ->
                    grammar
                        .quantities()
                        .narrowed(
                            Quantity.Total.count(route, Condition.always()),
                            route,
                            from,
                            (count, next) ->
                                bounds
                                    .on(count)
                                    .ifPresent(condition -> then.accept(condition, next))));
          });
    }
    if (glue.preposition().matches("at|for|by|with|of|")
        && (!bounds.bare() || !glue.verb().isEmpty() || (bounds.money() && glue.relates()))) {
      implied(noun, glue, bounds, at, then);
    }
  }

  /** "Products under $20" names no field. Only money, a verb or a unit can say which it is. */
  private void implied(Noun noun, Glue glue, Bounds bounds, Cursor at, Then<Condition> then) {
    var amounts = grammar.schema().amounts(noun.entity());
    var money = amounts.stream().filter(Fields::isMoney).toList();
    var meant = glue.measures(grammar.schema(), noun.entity());
    if (meant.isEmpty() && (glue.isAboutMoney() || (glue.verb().isEmpty() && bounds.money()))) {
      var prices = money.stream().filter(field -> English.head(field).equals("price")).toList();
      meant = prices.isEmpty() ? money : prices;
    } else if (meant.isEmpty() && !glue.verb().isEmpty()) {
      return;
    } else if (meant.isEmpty() && amounts.size() == 1) {
      meant = money;
    }
    var why = "The phrase does not say which number of " + noun.entity() + " is meant.";
    var from =
        meant.isEmpty()
            ? at.pay(Cost.REMOTE).doubt(why)
            : at.pay(bounds.mayBeYears() ? Cost.LARGE : Cost.SLIGHT);
    var options =
        (meant.isEmpty() ? amounts : meant)
            .stream()
                .map(field -> new Option<>(field, from.remark(noun.entity() + "." + field.name())))
                .toList();
    at.choose(
        options,
        (field, next) -> numbers(Quantity.Path.of(noun.entity(), field), bounds, next, then));
  }
}
