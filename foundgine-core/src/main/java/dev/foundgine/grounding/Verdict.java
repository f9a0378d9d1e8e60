package dev.foundgine.grounding;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Collects the readings of a phrase, and answers with one of them, a question, or neither. */
final class Verdict {
  private static final int MOST_INTERPRETATIONS = 8;

  private final Schema schema;
  private final Phrase phrase;
  private final Search search;
  private final Lookups lookups;
  private final Map<String, Reading> readings = new LinkedHashMap<>();
  private final Map<String, Optional<Answer>> refusals = new HashMap<>();

  Verdict(Schema schema, Phrase phrase, Search search, Lookups lookups) {
    this.schema = schema;
    this.phrase = phrase;
    this.search = search;
    this.lookups = lookups;
  }

  /** Keeps a reading that the engine would run. The same meaning found twice is kept once. */
  void consider(Query query, Cursor end) {
    Reading reading;
    try {
      reading = Reading.of(new Intents(schema).write(query), end);
    } catch (Inexpressible why) {
      obstruct(query, String.valueOf(why.getMessage()));
      return;
    }
    var meaning = Json.text(reading.intent());
    var refusal =
        refusals.computeIfAbsent(
            meaning, first -> search.aside(() -> lookups.refusal(reading.intent())));
    if (refusal.isPresent()) {
      obstruct(query, "The intent for it would be refused: " + Budgets.cause(refusal.get()));
      return;
    }
    readings.merge(meaning, reading, Verdict::better);
    search.found(reading.cost());
  }

  private static Reading better(Reading first, Reading second) {
    return !first.doubts().isEmpty() && second.doubts().isEmpty() ? second : first;
  }

  private void obstruct(Query query, String message) {
    var rank = query.noun().rank();
    var words = rank == null ? new Phrase.Span(0, phrase.size()) : rank.words();
    search.obstruct(new Search.Obstacle(words.start(), words.end(), message));
  }

  /** Empty if the phrase has no reading. */
  Optional<Answer> answer() {
    var settings = schema.model().grounding();
    var sorted = readings.values().stream().sorted(Comparator.comparingInt(Reading::cost)).toList();
    if (sorted.isEmpty()) {
      return Optional.empty();
    }
    var best = sorted.getFirst();
    var rivals = sorted.stream().filter(each -> search.isRival(each.cost())).toList();
    var weak = best.weakAliases(settings.minimumWeight());
    if (rivals.size() > 1) {
      return Optional.of(question("ambiguous", "The phrase has several meanings.", rivals));
    }
    if (!weak.isEmpty()) {
      var message =
          weak.stream()
              .map(
                  note ->
                      "The alias %s of %s has weight %d, below the minimum of %d."
                          .formatted(
                              Names.quote(phrase.text(note.start(), note.end())),
                              note.meaning(),
                              note.weight().orElseThrow(),
                              settings.minimumWeight()))
              .collect(Collectors.joining(" "));
      return Optional.of(question("weak_alias", message, List.of(best)));
    }
    if (!best.doubts().isEmpty()) {
      return Optional.of(question("uncertain", String.join(" ", best.doubts()), List.of(best)));
    }
    return Optional.of(
        Answer.of(
            Status.OK,
            Json.object(
                "intent", best.intent(), "words", best.words(phrase), "score", best.score())));
  }

  private Answer question(String reason, String message, List<Reading> offered) {
    var words = offered.stream().map(reading -> reading.words(phrase)).toList();
    var interpretations = new ArrayList<Object>();
    for (int i = 0; i < Math.min(offered.size(), MOST_INTERPRETATIONS); i++) {
      var reading = offered.get(i);
      // Only what sets it apart from the others, unless it stands alone.
      var own =
          words.get(i).stream()
              .filter(
                  word ->
                      offered.size() == 1
                          || !words.stream().allMatch(other -> other.contains(word)));
      interpretations.add(
          Json.object(
              "intent", reading.intent(),
              "words", own.toList(),
              "score", reading.score(),
              "doubts", reading.doubts().isEmpty() ? null : reading.doubts()));
    }
    var advice =
        offered.size() == 1
            ? " Send the intent if it is what was meant."
            : " Send the intent of the one that is meant.";
    return Answer.of(
        Status.CLARIFICATION_NEEDED,
        Json.object(
            "reason",
            reason,
            "message",
            message + advice,
            "interpretations",
            interpretations,
            "moreInterpretations",
            offered.size() > MOST_INTERPRETATIONS ? true : null));
  }

  /** The answer for a phrase with no reading. */
  Answer unresolved(Lexicon lexicon) {
    var unknown = Spellings.unknown(phrase, lexicon);
    if (!unknown.isEmpty()) {
      var words = unknown.stream().map(span -> phrase.text(span.start(), span.end())).toList();
      var guesses =
          words.stream()
              .limit(3)
              .flatMap(
                  word ->
                      lexicon.closest(word).stream()
                          .map(known -> Names.quote(known) + " for " + Names.quote(word)))
              .toList();
      var message =
          "Nothing that the caller may see is called "
              + Names.list(words.stream().map(Names::quote).toList())
              + ".";
      return notFound(
          "unknown_words",
          words,
          message,
          guesses.isEmpty() ? null : "Did you mean " + Names.list(guesses) + "?");
    }
    var obstacle = search.obstacle();
    if (obstacle.isPresent()) {
      var words = phrase.text(obstacle.get().start(), obstacle.get().end());
      return notFound("unsupported", List.of(words), obstacle.get().message(), null);
    }
    if (search.ranOutOfHops()) {
      return Budgets.spent(
              "hops", schema.model().grounding().hops(), "The entities are more hops apart")
          .answer();
    }
    int stuck = Math.min(search.furthest(), phrase.size() - 1);
    var words = phrase.text(stuck, phrase.size());
    return notFound(
        "not_understood",
        List.of(words),
        "The phrase could not be followed from " + Names.quote(words) + " on.",
        null);
  }

  private static Answer notFound(
      String reason, List<String> words, String message, @Nullable String hint) {
    var usual = "Use the names that the capabilities list, or send a structured intent.";
    return Answer.of(
        Status.NOT_FOUND,
        Json.object(
            "reason",
            reason,
            "unresolved",
            words,
            "message",
            message,
            "hint",
            hint == null ? usual : hint));
  }
}
