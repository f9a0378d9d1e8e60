package dev.foundgine.retrieval;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.graph.Pick;
import dev.foundgine.model.Member;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.Syntax;
import dev.foundgine.value.ValueWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Puts the outcomes of picks into the words of an answer. */
public final class Questions {
  private Questions() {}

  /** The answer if any pick is unsettled. One that found nothing comes first: no reply mends it. */
  public static Optional<Answer> ask(List<Outcome> outcomes, List<String> deniedFields) {
    var open =
        outcomes.stream()
            .filter(outcome -> !(outcome instanceof Outcome.Settled))
            .sorted(Comparator.comparing(outcome -> outcome instanceof Outcome.Ambiguous))
            .toList();
    if (open.isEmpty()) {
      return Optional.empty();
    }
    var first = open.getFirst();
    var members = new LinkedHashMap<>(question(first));
    members.put("alsoUnsettled", open.stream().skip(1).map(Questions::question).toList());
    members.put(
        "evidence",
        Json.object(
            "strategy",
            first.strategy(),
            "strategiesTried",
            first instanceof Outcome.Missing missing ? missing.strategiesTried() : null,
            "deniedFields",
            deniedFields));
    return Optional.of(Answer.of(statusOf(first), members));
  }

  /** What the evidence of an answer says about picks that were all settled. */
  public static Map<String, Object> evidence(List<Outcome> outcomes) {
    var evidence = new LinkedHashMap<String, Object>();
    var resolved = new ArrayList<Object>();
    for (var outcome : outcomes) {
      var settled = (Outcome.Settled) outcome;
      var entry = Json.object("path", outcome.pick().subject());
      entry.putAll(settled.grounds());
      entry.put("row", shown(outcome.pick(), settled.chosen()));
      resolved.add(entry);
      evidence.putIfAbsent(outcome.pick().subject(), settled.chosen().title());
    }
    if (!resolved.isEmpty()) {
      evidence.put("strategy", outcomes.getFirst().strategy());
      evidence.put("resolved", resolved);
    }
    return evidence;
  }

  /**
   * A candidate as the caller sees it, with its score, or its ranking value unless that is a field.
   */
  public static Map<String, Object> shown(Pick pick, Candidate candidate) {
    var shown = new LinkedHashMap<>(candidate.shown());
    if (pick.criterion() instanceof Pick.ByRank(var ranking, var valueType)) {
      var field =
          ranking.by().syntax() instanceof Syntax.Path path
              ? pick.entity().members().declared(path.toString())
              : Optional.<Member>empty();
      shown.putIfAbsent(
          field.map(Member::name).filter(shown::containsKey).orElse("rankValue"),
          ValueWriter.raw(valueType, candidate.score()));
    } else if (candidate.score() != null) {
      shown.put(
          shown.containsKey("score") ? "matchScore" : "score",
          new BigDecimal(candidate.score().toString()));
    }
    return shown;
  }

  private static Status statusOf(Outcome outcome) {
    return outcome instanceof Outcome.Missing ? Status.NOT_FOUND : Status.CLARIFICATION_NEEDED;
  }

  private static Map<String, Object> question(Outcome outcome) {
    var pick = outcome.pick();
    if (!(outcome instanceof Outcome.Ambiguous ambiguous)) {
      return Json.object(
          "reason", "no_candidates",
          "path", pick.subject(),
          "at", pick.path(),
          "message", nothingFits(pick),
          "strategiesTried", ((Outcome.Missing) outcome).strategiesTried());
    }
    return Json.object(
        "reason", ambiguous.reason().name().toLowerCase(Locale.ROOT),
        "path", pick.subject(),
        "at", pick.path(),
        "message", doubt(ambiguous) + " Which one is meant?",
        "candidates",
            ambiguous.candidates().stream().map(candidate -> shown(pick, candidate)).toList(),
        "moreCandidates", ambiguous.more() ? true : null,
        "suggestedRefinements",
            ambiguous.candidates().stream()
                .flatMap(candidate -> refinement(ambiguous, candidate).stream())
                .toList());
  }

  private static String nothingFits(Pick pick) {
    var none = "No " + pick.entity().name();
    return switch (pick.criterion()) {
      case Pick.ByRank rank -> none + " fits the pick and has a value to rank by.";
      case Pick.ByName name -> none + " that fits the pick has that name, or one like it.";
      case Pick.ByKey key -> none + " that fits the pick has that key.";
      case Pick.ByNeighbours(var via) ->
          none + " that fits the pick has any of its " + Names.quote(via) + " in common.";
    };
  }

  private static String doubt(Outcome.Ambiguous ambiguous) {
    var entity = ambiguous.pick().entity().name();
    return switch (ambiguous.reason()) {
      case TIE -> "Several " + entity + " rows tie for first place.";
      case NEAR_TIE -> "The leading " + entity + " rows are too close to call.";
      case DUPLICATE_KEY -> "Several tenants have a " + entity + " with that key.";
      case DUPLICATE_NAME -> "Several " + entity + " rows have that name.";
      case APPROXIMATE_MATCH ->
          ambiguous.pick().criterion() instanceof Pick.ByNeighbours(var via)
              ? "These " + entity + " rows have the most of its " + Names.quote(via) + " in common."
              : "No " + entity + " has exactly that name; these come closest.";
    };
  }

  /** What to send for {@code candidate}. A name comes first: a capability may take nothing else. */
  private static Optional<String> refinement(Outcome.Ambiguous question, Candidate candidate) {
    var option = question.pick().criterion() instanceof Pick.ByKey key ? key.option() : "key";
    var byKey = "set \"" + option + "\": " + Json.text(candidate.key()) + " in the pick.";
    // Only a role that sees all tenants, but may not read which is which, finds a key twice.
    boolean keySettles =
        question.candidates().stream().filter(other -> other.key().equals(candidate.key())).count()
            == 1;
    if (candidate.name() != null && question.uniqueNames().contains(candidate.name())) {
      return Optional.of(
          "Use the name " + Json.text(candidate.name()) + (keySettles ? ", or " + byKey : "."));
    }
    return keySettles ? Optional.of("For " + candidate.title() + ", " + byKey) : Optional.empty();
  }
}
