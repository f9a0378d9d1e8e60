package dev.foundgine.grounding;

import dev.foundgine.model.Member;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a query as an intent. */
record Intents(Schema schema) {

  /** An intent, and why it may only be offered, if there is a reason. */
  record Written(Map<String, Object> intent, @Nullable String doubt) {}

  /** Throws {@link Inexpressible} if no intent means it. */
  Written write(Query given) {
    var noun = given.noun();
    var rank = noun.pick().isPresent() ? null : noun.rank();
    var query = given;
    var limit = noun.pick().isPresent() ? null : noun.limit();
    if (rank != null) {
      var by = rank.by();
      if (by == null) {
        throw new Inexpressible(
            noun.entity().name() + " has no such ranking. Say by what, as in \"top 5 … by …\".");
      }
      if (!query.order().isEmpty()) {
        throw new Inexpressible("Rows cannot be chosen by one order and listed in another.");
      }
      query = query.sorted(by, rank.descending());
      limit = limit == null && noun.form() != Noun.Form.PLURAL ? Integer.valueOf(1) : limit;
    }
    if (!query.totals().isEmpty()
        && (rank != null || (limit != null && query.groups().isEmpty()))) {
      throw new Inexpressible("A total cannot be taken of only the first rows.");
    }
    var filter = noun.condition();
    var aggregates =
        query.totals().isEmpty()
            ? query.order().stream().map(Query.Sort::by).toList()
            : query.totals();
    var narrowed = new HashMap<Quantity, Quantity>();
    var whole = filter;
    for (var quantity : aggregates) {
      if (quantity instanceof Quantity.Aggregate aggregate) {
        narrowed.put(
            aggregate, aggregate.narrowed(Noun.split(whole, aggregate.list()).narrowing()));
        filter = Noun.split(filter, aggregate.list()).filter();
      }
    }
    Function<Quantity, String> text =
        quantity -> new Expressions(schema).of(narrowed.getOrDefault(quantity, quantity));
    var intent =
        Json.object(
            "resource", Names.decapitalize(noun.entity().name()),
            "select", query.totals().isEmpty() ? select(query, text) : null,
            "where", new Filters(schema).whereIfAny(filter));
    intent.putAll(query.totals().isEmpty() ? rows(query, limit, text) : totals(query, limit, text));
    return new Written(intent, guess(filter));
  }

  private static @Nullable String guess(Condition filter) {
    return filter
        .flatten()
        .flatMap(
            each ->
                each instanceof Condition.Related related && related.use() == Condition.Use.GUESS
                    ? Stream.of(related.hop())
                    : Stream.empty())
        .findFirst()
        .map(hop -> "The phrase does not mention %s.%s.".formatted(hop.from(), hop.join().name()))
        .orElse(null);
  }

  /** Null for every readable field, unless something was asked for that those would not show. */
  private @Nullable List<Object> select(Query query, Function<Quantity, String> text) {
    var ordering = query.order().stream().map(Query.Sort::by).toList();
    if (query.shown().isEmpty()
        && query.lists().isEmpty()
        && Lists.join(ordering, query.groups()).stream().allMatch(Intents::isStored)) {
      return null;
    }
    var columns = new LinkedHashSet<Object>();
    schema.identity(query.entity()).forEach(field -> columns.add(field.name()));
    Stream.of(query.shown(), query.groups(), ordering)
        .flatMap(List::stream)
        .forEach(quantity -> columns.add(column(quantity, text)));
    for (var list : query.lists()) {
      var where = new Filters(schema).whereIfAny(list.getValue().condition());
      columns.add(Json.object(list.getKey(), Json.object("where", where)));
    }
    return List.copyOf(columns);
  }

  private static boolean isStored(Quantity quantity) {
    return quantity instanceof Quantity.Path(var route, Member.Stored field) && route.isEmpty();
  }

  private static Object column(Quantity quantity, Function<Quantity, String> text) {
    var expression = text.apply(quantity);
    return quantity instanceof Quantity.Path || isField(quantity, expression)
        ? expression
        : Json.object(quantity.name(), expression);
  }

  /** A ranking by a plain field shows under that field's name. */
  private static boolean isField(Quantity quantity, String expression) {
    return quantity instanceof Quantity.Defined defined
        && defined.list().isEmpty()
        && expression.matches("[\\w.]+");
  }

  private static Map<String, Object> rows(
      Query query, @Nullable Integer limit, Function<Quantity, String> text) {
    var order = order(query, text);
    if (query.groups().isEmpty()) {
      return Json.object("orderBy", order, "limit", limit);
    }
    if (order == null || limit == null) {
      throw new Inexpressible("Say what to count or add up for each group.");
    }
    var per = query.groups().stream().map(text).toList();
    return Json.object(
        "window", Json.object("rank", Json.object("rank", order.getFirst(), "per", per)),
        "having", Json.object("rank", Json.object("lte", limit)),
        "orderBy", Lists.plus(per, "rank"));
  }

  private static Map<String, Object> totals(
      Query query, @Nullable Integer limit, Function<Quantity, String> text) {
    if (!query.shown().isEmpty() || !query.lists().isEmpty()) {
      throw new Inexpressible("Totals cannot be shown together with the fields of single rows.");
    }
    var aggregate = new LinkedHashMap<String, Object>();
    query.totals().forEach(total -> aggregate.put(total.name(), text.apply(total)));
    var having =
        query.having().stream()
            .map(
                each -> Json.object(each.left().name(), Json.object(each.operator(), each.right())))
            .toList();
    var keys = query.groups().stream().distinct().map(key -> column(key, text)).toList();
    return Json.object(
        "groupBy",
        keys.isEmpty() ? null : keys,
        "aggregate",
        aggregate,
        "having",
        having.isEmpty() ? null : having.size() == 1 ? having.getFirst() : having,
        "orderBy",
        order(query, Quantity::name),
        "limit",
        limit);
  }

  private static @Nullable List<String> order(Query query, Function<Quantity, String> text) {
    return query.order().isEmpty()
        ? null
        : query.order().stream()
            .map(sort -> text.apply(sort.by()) + (sort.descending() ? " desc" : ""))
            .toList();
  }
}
