package dev.foundgine.grounding;

/** Reads an order or a limit after the subject: "by price", "newest first", "limit 5". */
record Orders(Grammar grammar) {

  void read(Query query, Cursor at, Then<Query> then) {
    var noun = query.noun();
    boolean totalled = !query.totals().isEmpty();
    if (totalled && query.groups().isEmpty()) {
      return;
    }
    at.on(Keyword.SORTED, c -> terms(query, c, then));
    if (!totalled && noun.rank() != null) {
      at.on(
          Keyword.BY,
          c ->
              grammar
                  .ranks()
                  .by(noun, c, (ranked, next) -> then.accept(query.about(ranked), next)));
    } else if (!totalled && query.order().isEmpty()) {
      at.on(Keyword.BY, c -> terms(query, c, then));
    }
    if (noun.limit() == null) {
      at.on(
          Keyword.LIMIT,
          c ->
              Numbers.count(
                  c, (rows, next) -> limited(query, at.word().equals("top"), rows, next, then)));
    }
    if (query.order().isEmpty()) {
      unnamed(query, at, then);
    }
  }

  /** "Top 5" needs an order: that of the total, if none is given. */
  private static void limited(Query query, boolean top, int rows, Cursor at, Then<Query> then) {
    var limited = query.about(query.noun().limited(rows));
    if (!top || !query.order().isEmpty()) {
      then.accept(limited, at);
    } else if (query.totals().size() == 1) {
      then.accept(limited.sorted(query.totals().getFirst(), true), at);
    }
  }

  /** Orders that do not start by saying so. */
  private void unnamed(Query query, Cursor at, Then<Query> then) {
    var noun = query.noun();
    var values =
        query.totals().isEmpty()
            ? query.shown().stream().filter(each -> each.type().isNumber()).toList()
            : query.totals();
    if (values.size() == 1) {
      var from = at.word().matches("sorted|ordered") ? at.next("order") : at;
      from.on(Keyword.DESCENDING, next -> then.accept(query.sorted(values.getFirst(), true), next));
      from.on(Keyword.ASCENDING, next -> then.accept(query.sorted(values.getFirst(), false), next));
    }
    if (!query.totals().isEmpty()) {
      return;
    }
    at.on(
        Keyword.ALPHABETICAL,
        next ->
            grammar
                .schema()
                .label(noun.entity())
                .ifPresent(
                    label ->
                        then.accept(
                            query.sorted(Quantity.Path.of(noun.entity(), label), false), next)));
    Degree.superlative(
        at,
        (degree, c) ->
            degree.fields(
                grammar.schema(),
                noun.entity(),
                c,
                (field, end) ->
                    end.on(
                        Keyword.FIRST,
                        next ->
                            then.accept(
                                query.sorted(
                                    Quantity.Path.of(noun.entity(), field), degree.isDescending()),
                                next))));
    Ranks.extreme(
        at,
        (descending, c) ->
            grammar
                .quantities()
                .metric(
                    noun,
                    c,
                    (by, end) ->
                        end.on(
                            Keyword.FIRST,
                            next -> then.accept(query.sorted(by, descending), next))));
  }

  private void terms(Query query, Cursor start, Then<Query> then) {
    Then<Query> more =
        (sorted, at) -> {
          then.accept(sorted, at);
          var next = at.past(Keyword.COMMA).past(Keyword.AND);
          if (next.position() > at.position()) {
            next.later(() -> terms(sorted, next, then));
          }
        };
    term(
        query,
        start,
        (by, at) -> {
          more.accept(query.sorted(by, false), at);
          direction(
              by,
              at.past(Keyword.COMMA),
              (descending, next) -> more.accept(query.sorted(by, descending), next));
        });
    Then<Boolean> stated =
        (descending, c) ->
            term(
                query,
                c,
                (by, next) -> more.accept(query.sorted(by, descending), next.past(Keyword.FIRST)));
    start.on(Keyword.DESCENDING, c -> stated.accept(true, c));
    start.on(Keyword.ASCENDING, c -> stated.accept(false, c));
    Ranks.extreme(start, stated);
  }

  private static void direction(Quantity by, Cursor at, Then<Boolean> then) {
    at.on(Keyword.DESCENDING, next -> then.accept(true, next));
    at.on(Keyword.ASCENDING, next -> then.accept(false, next));
    Degree.superlative(
        at,
        (degree, c) -> {
          if (degree.isAboutTime() == by.type().isPointInTime()) {
            c.on(Keyword.FIRST, next -> then.accept(degree.isDescending(), next));
          }
        });
  }

  private void term(Query query, Cursor at, Then<Quantity> then) {
    var quantities = grammar.quantities();
    if (!query.totals().isEmpty()) {
      grammar.tails().again(query, at, then);
      quantities.key(
          query.noun(),
          at,
          (keys, next) -> {
            if (query.groups().containsAll(keys)) {
              then.accept(keys.getLast(), next);
            } else if (query.totals().getFirst() instanceof Quantity.Total total
                && keys.getFirst() instanceof Quantity.Path path
                && path.field().equals(total.field())) {
              then.accept(total, next);
            }
          });
      return;
    }
    quantities.metric(query.noun(), at, then);
    quantities.owner(
        query.entity(),
        false,
        at,
        (route, c) -> {
          if (!route.isEmpty()) {
            quantities.identity(route, c, (fields, next) -> then.accept(fields.getLast(), next));
          }
        });
  }
}
