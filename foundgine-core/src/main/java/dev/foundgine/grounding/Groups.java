package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a phrase about a field's values: "which country has the most customers". */
record Groups(Grammar grammar) {

  void read(Cursor start, Then<Query> then) {
    keys(start, null, null, then);
    Numbers.count(start, (rows, at) -> keys(at, null, rows, then));
    for (var keyword : List.of(Keyword.TOP, Keyword.BOTTOM)) {
      start.on(
          keyword,
          c -> {
            keys(c, keyword == Keyword.TOP, null, then);
            Numbers.count(c, (rows, at) -> keys(at, keyword == Keyword.TOP, rows, then));
          });
    }
  }

  private void keys(Cursor at, @Nullable Boolean top, @Nullable Integer limit, Then<Query> then) {
    for (var entity : at.phrase().subjects()) {
      var rows = Noun.of(Route.at(entity), Noun.Form.PLURAL);
      grammar
          .quantities()
          .key(
              rows,
              at,
              (keys, c) -> {
                if (keys.size() > 1 || c.position() == at.position() || namesRows(at, c)) {
                  return;
                }
                boolean one = limit == null && !English.isPlural(c.phrase().word(c.position() - 1));
                var first = one ? Integer.valueOf(1) : limit;
                var from = c.pay(Cost.CLEAR);
                if (top != null) {
                  from.on(Keyword.BY, by -> ranked(entity, keys, top, first, by, then));
                }
                Glue.NONE.read(
                    grammar.lexicon(),
                    from,
                    (glue, having) -> {
                      if (glue.isHaving() && !glue.isNegated()) {
                        Ranks.extreme(
                            having.past(Keyword.THEIR),
                            (descending, next) ->
                                ranked(entity, keys, descending, first, next, then));
                        if (top == null && limit == null) {
                          Bounds.read(
                              having,
                              (bounds, next) ->
                                  total(
                                      entity,
                                      next,
                                      (query, end) ->
                                          then.accept(
                                              query
                                                  .grouped(keys)
                                                  .keeping(
                                                      bounds.comparing(query.totals().getFirst())),
                                              end)));
                        }
                      }
                    });
              });
    }
  }

  /** Rows that have an entity of their own are ranked as such. */
  private static boolean namesRows(Cursor from, Cursor to) {
    return from.matches().stream()
        .anyMatch(
            match ->
                match.term() instanceof Term.Thing
                    && match.end() == to.position()
                    && match.cost() == 0);
  }

  private void ranked(
      Entity entity,
      List<Quantity> keys,
      boolean descending,
      @Nullable Integer limit,
      Cursor at,
      Then<Query> then) {
    total(
        entity,
        at,
        (query, next) -> {
          var sorted = query.grouped(keys).sorted(query.totals().getFirst(), descending);
          then.accept(limit == null ? sorted : sorted.about(query.noun().limited(limit)), next);
        });
  }

  private void total(Entity entity, Cursor at, Then<Query> then) {
    var own = Route.at(entity);
    var all = Query.of(Noun.of(own, Noun.Form.PLURAL));
    grammar
        .nouns()
        .subject(
            at.past(Keyword.COUNT),
            (noun, next) -> {
              if (noun.entity().equals(entity) && noun.form() == Noun.Form.PLURAL) {
                then.accept(
                    Query.of(noun)
                        .totalling(List.of(Quantity.Total.count(own, Condition.always()))),
                    next);
              }
            });
    grammar
        .tails()
        .total(
            entity,
            at,
            (total, next) -> {
              if (!at.sees(Keyword.COUNT)) {
                then.accept(all.totalling(List.of(total)), next);
              }
            });
    Quantities.own(
        own,
        at,
        (path, next) -> {
          if (Fields.isAdditive(path.field())) {
            var why = "It may mean the sum of " + path.name() + ", or its extreme in one row.";
            boolean ranked = at.phrase().word(at.position() - 1).matches("by|most");
            then.accept(
                all.totalling(List.of(Quantity.Total.of("sum", path))), next.doubtIf(!ranked, why));
          }
        });
  }
}
