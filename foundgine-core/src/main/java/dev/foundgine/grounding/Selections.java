package dev.foundgine.grounding;

import dev.foundgine.model.Member;
import java.util.List;
import java.util.Optional;

/** Reads what is to be shown of each row: "with their phone", "and how many orders". */
record Selections(Grammar grammar) {

  void read(Query query, Cursor start, Then<Query> then) {
    var rest = start.past(Keyword.COMMA).past(Keyword.AND);
    if (rest.position() > start.position()) {
      item(query, rest, false, then);
    }
    rest.on(Keyword.SHOWING, at -> item(query, at, true, then));
    if (rest.word().equals("with")) {
      var at = rest.next("fields follow");
      boolean plain = at.sees(Keyword.THEIR);
      item(
          query,
          at,
          false,
          (longer, next) -> {
            // One bare field after "with" may as well be a condition; a list of them is not.
            boolean several = longer.shown().size() > query.shown().size() + 1;
            if (plain || longer.lists().size() == query.lists().size()) {
              then.accept(longer, next.pay(plain || several ? 0 : Cost.CLEAR));
            }
          });
    }
  }

  /** The query as it is, and with each further item of a list of things to show. */
  void moreShown(Query query, Cursor at, Then<Query> then) {
    then.accept(query, at);
    var next = at.past(Keyword.COMMA).past(Keyword.AND);
    if (next.position() > at.position()) {
      next.later(() -> item(query, next, false, then));
    }
  }

  private void item(Query query, Cursor start, boolean announced, Then<Query> then) {
    var noun = query.noun();
    var quantities = grammar.quantities();
    var at = start.past(Keyword.THEIR);
    Then<List<Quantity>> show = (more, next) -> moreShown(query.showing(more), next, then);
    quantities.path(
        noun.entity(),
        at,
        (path, next) -> {
          // In "with price over 5" the field is tested, not shown.
          if (next.word().equals("of") || !Comparisons.isValued(path.field(), next)) {
            show.accept(List.of(path), next);
          }
        });
    at.on(
        Keyword.HOW_MUCH,
        c ->
            quantities.path(
                noun.entity(),
                c,
                (path, next) -> {
                  if (path.type().isNumber()) {
                    show.accept(List.of(path), next);
                  }
                }));
    quantities.total(noun, at, (total, next) -> show.accept(List.of(total), next));
    // "Orders and customers" may be two requests; "orders and their customers" is one.
    boolean theirs = announced || at.position() > start.position() || !query.shown().isEmpty();
    quantities.owner(
        noun.entity(),
        false,
        at,
        (route, c) -> {
          if (!route.isEmpty()
              && (theirs || !English.isPlural(c.phrase().word(c.position() - 1)))) {
            quantities.identity(route, c, show);
          }
        });
    if (theirs) {
      grammar
          .nouns()
          .related(
              noun,
              at,
              (related, c) ->
                  listName(related.route())
                      .ifPresent(
                          name ->
                              grammar
                                  .links()
                                  .qualified(
                                      related,
                                      false,
                                      c,
                                      (rows, next) ->
                                          moreShown(query.listing(name, rows), next, then))));
    }
  }

  /** The to-many relationship that is the whole of {@code route}. */
  private Optional<String> listName(Route route) {
    var schema = grammar.schema();
    return schema.members(route.from(), Member.Relationship.class).stream()
        .filter(
            each -> route.isMany() && schema.route(route.from(), each).hops().equals(route.hops()))
        .map(Member::name)
        .findFirst();
  }
}
