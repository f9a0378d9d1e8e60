package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Finds the rows whose labels are close to an unknown name. They are only ever a question. */
record CloseNames(Schema schema, Lexicon lexicon, Retrieval retrieval) {
  private static final int MOST_PICKS = 12;
  private static final int MOST_CANDIDATES = 5;

  CompletableFuture<Phrase> add(Phrase phrase, List<Entity> entities) {
    var unknown = Spellings.unknown(phrase, lexicon);
    var names =
        phrase
            .runs(
                i ->
                    phrase.looksLikeName(i)
                        && !phrase.isGrammar(i)
                        && phrase.matches(i).stream()
                            .noneMatch(
                                match -> match.term() instanceof Term.Thing && match.cost() == 0))
            .stream()
            .filter(
                run ->
                    unknown.stream()
                        .anyMatch(gap -> gap.start() < run.end() && run.start() < gap.end()))
            .filter(run -> phrase.text(run.start(), run.end()).indexOf(0) < 0);
    var picks =
        names
            .flatMap(
                run ->
                    entities.stream()
                        .filter(
                            entity ->
                                schema.label(entity).isPresent() && !schema.key(entity).isEmpty())
                        .map(entity -> Map.entry(run, entity)))
            .limit(MOST_PICKS)
            .toList();
    return Retrieval.each(picks, pick -> candidates(phrase, pick.getKey(), pick.getValue()))
        .thenApply(phrase::with);
  }

  private CompletableFuture<List<Match>> candidates(
      Phrase phrase, Phrase.Span span, Entity entity) {
    var label = schema.label(entity).orElseThrow();
    var name = phrase.text(span.start(), span.end());
    var intent =
        Json.object(
            "resource", entity.name(),
            "select", List.of(label.name()),
            "where", Json.object("pick", Json.object("name", name)));
    return retrieval
        .run(intent)
        .thenApply(
            answer -> {
              var json = answer.toMap();
              boolean exact = !"approximate_match".equals(json.get("reason"));
              var rows =
                  switch (answer.status()) {
                    case OK -> Json.asArray(json.get("data"));
                    case CLARIFICATION_NEEDED -> Json.asArray(json.get("candidates"));
                    case NOT_FOUND -> List.of();
                    default -> throw Budgets.failedLookup(answer);
                  };
              var doubt =
                  exact ? null : "No " + entity + " is named exactly " + Names.quote(name) + ".";
              return rows.stream()
                  .map(row -> String.valueOf(Json.asObject(row).get(label.name())))
                  .distinct()
                  .limit(MOST_CANDIDATES)
                  .map(found -> new Term.Label(entity, label, found, false))
                  .map(
                      term ->
                          new Match(
                              span.start(), span.end(), term, null, exact ? 0 : Cost.SLIGHT, doubt))
                  .toList();
            });
  }
}
