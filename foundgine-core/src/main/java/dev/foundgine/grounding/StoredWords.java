package dev.foundgine.grounding;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the words of a phrase among the labels and text values that the caller may read. It looks
 * near the entities that the phrase names first, and further only for words that are still unknown.
 */
final class StoredWords {
  private static final int MOST_FIELDS = 150;

  private record Column(Entity entity, Member.Field field) {}

  private record Hit(Column column, String folded, String stored, boolean unique) {}

  private final Schema schema;
  private final Lexicon lexicon;
  private final Retrieval retrieval;

  StoredWords(Schema schema, Lexicon lexicon, Retrieval retrieval) {
    this.schema = schema;
    this.lexicon = lexicon;
    this.retrieval = retrieval;
  }

  /** The phrase, with the meanings that the data gives its words. */
  CompletableFuture<Phrase> add(Phrase phrase) {
    var wanted = Spellings.of(phrase);
    if (wanted.isEmpty()) {
      return CompletableFuture.completedFuture(phrase);
    }
    var entities = byDistance(phrase);
    var columns = entities.keySet().stream().flatMap(this::columns).toList();
    if (phrase.subjects().isEmpty() && columns.size() > MOST_FIELDS) {
      return CompletableFuture.completedFuture(phrase);
    }
    var rings =
        columns.stream()
            .limit(MOST_FIELDS)
            .collect(
                Collectors.partitioningBy(column -> entities.getOrDefault(column.entity(), false)));
    Function<List<Hit>, Phrase> matched =
        hits -> phrase.with(matches(hits, wanted, entities.keySet()));
    return read(rings.getOrDefault(true, List.of()), wanted.keySet())
        .thenCompose(
            near ->
                Spellings.unknown(matched.apply(near), lexicon).isEmpty()
                    ? CompletableFuture.completedFuture(near)
                    : read(rings.getOrDefault(false, List.of()), wanted.keySet())
                        .thenApply(far -> Lists.join(near, far)))
        .thenApply(matched)
        .thenCompose(
            found ->
                new CloseNames(schema, lexicon, retrieval)
                    .add(found, List.copyOf(entities.keySet())));
  }

  /** The entities to look in, nearest first, each with whether it is near. */
  private Map<Entity, Boolean> byDistance(Phrase phrase) {
    var entities = new LinkedHashMap<Entity, Boolean>();
    var subjects = phrase.subjects();
    if (subjects.isEmpty()) {
      schema.entities().forEach(entity -> entities.put(entity, true));
    }
    subjects.stream()
        .flatMap(subject -> schema.reach(subject).values().stream().map(List::getFirst))
        .sorted(Comparator.comparingInt(Route::cost))
        .forEach(
            route ->
                entities.merge(
                    route.to(), !route.isMany() || route.cost() <= Cost.LARGE, Boolean::logicalOr));
    return entities;
  }

  private Stream<Column> columns(Entity entity) {
    return schema.fields(entity).stream()
        .filter(field -> field.type().is(Type.Kind.TEXT) && field.vocabulary().values().isEmpty())
        .filter(field -> !field.sensitive())
        .filter(field -> field instanceof Member.Stored || isLabel(new Column(entity, field)))
        .map(field -> new Column(entity, field));
  }

  private boolean isLabel(Column column) {
    return column.entity().label().filter(column.field()::equals).isPresent()
        && !schema.key(column.entity()).isEmpty();
  }

  private CompletableFuture<List<Hit>> read(List<Column> columns, Set<String> texts) {
    return Retrieval.each(
        columns,
        column -> retrieval.run(lookup(column, texts)).thenApply(answer -> hits(column, answer)));
  }

  /** The same shape for every phrase, so that it is prepared once. */
  private static Map<String, Object> lookup(Column column, Set<String> texts) {
    var name = column.field().name();
    return Json.object(
        "resource", column.entity().name(),
        "groupBy",
            List.of(Json.object("storedText", name, "foldedText", "lower(trim(" + name + "))")),
        "aggregate", Json.object("rowsWithIt", "count()"),
        "having", Json.object("foldedText", List.copyOf(texts)));
  }

  private static List<Hit> hits(Column column, Answer answer) {
    if (answer.status() != Status.OK) {
      throw Budgets.failedLookup(answer);
    }
    return Json.asArray(answer.toMap().get("data")).stream()
        .map(Json::asObject)
        .map(
            row ->
                new Hit(
                    column,
                    String.valueOf(row.get("foldedText")),
                    String.valueOf(row.get("storedText")),
                    String.valueOf(row.get("rowsWithIt")).equals("1")))
        .toList();
  }

  private List<Match> matches(
      List<Hit> hits, Map<String, List<Match.Place>> wanted, Set<Entity> entities) {
    var byPlace = new LinkedHashMap<Match.Place, List<Hit>>();
    for (var hit : hits) {
      wanted
          .getOrDefault(hit.folded(), List.of())
          .forEach(place -> byPlace.computeIfAbsent(place, first -> new ArrayList<>()).add(hit));
    }
    var matches = new ArrayList<Match>();
    byPlace.forEach(
        (place, found) -> {
          if (place.exact() || !byPlace.containsKey(new Match.Place(place.span(), true))) {
            matches.addAll(meanings(place.span(), found, entities));
          }
        });
    return matches;
  }

  private List<Match> meanings(Phrase.Span span, List<Hit> hits, Set<Entity> entities) {
    var byColumn =
        hits.stream()
            .collect(Collectors.groupingBy(Hit::column, LinkedHashMap::new, Collectors.toList()));
    var labelled = byColumn.keySet().stream().filter(this::isLabel).map(Column::entity).toList();
    var matches = new ArrayList<Match>();
    var kinds = new HashMap<String, List<String>>();
    byColumn.forEach(
        (column, found) -> {
          var spellings = found.stream().map(Hit::stored).toList();
          var field = column.field();
          if (isLabel(column)) {
            boolean unique = found.size() == 1 && found.getFirst().unique();
            matches.add(
                Match.of(
                    span, new Term.Label(column.entity(), field, spellings.getFirst(), unique), 0));
          } else if (!labelled.contains(column.entity())
              || !column.entity().key().contains(field)) {
            // A copy of a name, as an order's shipName is, yields to the row that has it.
            boolean name = English.head(field).equals("name");
            int cost = name && !labelled.isEmpty() ? Cost.HOPELESS : 0;
            matches.add(Match.of(span, new Term.Value(column.entity(), field, spellings), cost));
            if (!name && !English.head(field).matches("id|code|description|note|number")) {
              kinds.putIfAbsent(English.head(field), spellings);
            }
          }
        });
    // A city that only suppliers are in is still a city: "customers in Tokyo" finds none of them.
    entities.stream()
        .flatMap(this::columns)
        .filter(
            column ->
                !byColumn.containsKey(column)
                    && !isLabel(column)
                    && kinds.containsKey(English.head(column.field())))
        .forEach(
            column -> {
              var spellings = kinds.getOrDefault(English.head(column.field()), List.of());
              matches.add(
                  Match.of(
                      span,
                      new Term.Value(column.entity(), column.field(), spellings),
                      Cost.TRACE));
            });
    return matches;
  }
}
