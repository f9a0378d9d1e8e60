package dev.foundgine.retrieval;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.graph.Pick;
import dev.foundgine.model.Member;
import dev.foundgine.model.Tenancy;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Syntax;
import dev.foundgine.value.ValueWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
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

  /** A candidate as the caller sees it, with its ranking value unless that is one of its fields. */
  public static Map<String, Object> shown(Pick pick, Candidate candidate) {
    var shown = new LinkedHashMap<>(candidate.shown());
    if (pick.criterion() instanceof Pick.ByRank(var ranking)) {
      var field =
          ranking.by().syntax() instanceof Syntax.Path path
              ? pick.entity().members().declared(path.toString())
              : Optional.<Member>empty();
      shown.putIfAbsent(
          field.map(Member::name).filter(shown::containsKey).orElse("rankValue"),
          ValueWriter.raw(pick.scoreType(), candidate.score()));
    }
    return shown;
  }

  /** Keys repeat between tenants, so a caller who sees several has to name the tenant too. */
  private static String tenantFilter(Pick pick, Candidate candidate) {
    return pick.entity().tenancy() instanceof Tenancy.ByField(var tenant)
            && candidate.identity().size() > pick.entity().key().size()
            && candidate.shown().containsKey(tenant.name())
        ? " and \"where\": "
            + Json.text(Json.object(tenant.name(), candidate.shown().get(tenant.name())))
        : "";
  }

  private static Status statusOf(Outcome outcome) {
    return outcome instanceof Outcome.Missing ? Status.NOT_FOUND : Status.CLARIFICATION_NEEDED;
  }

  private static Map<String, Object> question(Outcome outcome) {
    var pick = outcome.pick();
    var entity = pick.entity().name();
    if (!(outcome instanceof Outcome.Ambiguous ambiguous)) {
      return Json.object(
          "reason", "no_candidates",
          "path", pick.subject(),
          "at", pick.path(),
          "message", "No " + entity + " fits the pick.",
          "strategiesTried", ((Outcome.Missing) outcome).strategiesTried());
    }
    var message =
        switch (ambiguous.reason()) {
          case "tie" -> "Several " + entity + " rows tie for first place.";
          case "near_tie" -> "The leading " + entity + " rows are too close to call.";
          case "duplicate_key" -> "Several tenants have a " + entity + " with that key.";
          default -> "Several " + entity + " rows have that name.";
        };
    return Json.object(
        "reason", ambiguous.reason(),
        "path", pick.subject(),
        "at", pick.path(),
        "message", message + " Which one is meant?",
        "candidates",
            ambiguous.candidates().stream().map(candidate -> shown(pick, candidate)).toList(),
        "moreCandidates", ambiguous.more() ? true : null,
        "suggestedRefinements",
            ambiguous.candidates().stream()
                .map(
                    candidate ->
                        "For "
                            + candidate.title()
                            + ", add \"key\": "
                            + Json.text(candidate.key())
                            + tenantFilter(pick, candidate)
                            + " to the pick.")
                .toList());
  }
}
