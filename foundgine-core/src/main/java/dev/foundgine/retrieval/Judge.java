package dev.foundgine.retrieval;

import dev.foundgine.graph.Pick;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import dev.foundgine.value.ValueWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Decides whether a pick's candidates leave any doubt.
 *
 * @param mostCandidates how many a question may list
 */
record Judge(Pick pick, Pick.Method method, int mostCandidates) {

  /** {@code candidates} are best first, and there is at least one. */
  Outcome judge(List<Candidate> candidates) {
    return switch (pick.criterion()) {
      case Pick.ByRank rank -> byRank(rank.ranking(), candidates);
      case Pick.ByName name ->
          method == Pick.Method.EXACT
              ? alone(candidates, "explicit-name", Doubt.DUPLICATE_NAME)
              : ask(candidates, Doubt.APPROXIMATE_MATCH);
      case Pick.ByKey key -> alone(candidates, "key", Doubt.DUPLICATE_KEY);
      case Pick.ByNeighbours neighbours -> ask(candidates, Doubt.APPROXIMATE_MATCH);
    };
  }

  private Outcome alone(List<Candidate> candidates, String resolvedBy, Doubt reason) {
    return candidates.size() == 1
        ? new Outcome.Settled(
            pick, candidates, Json.object("resolvedBy", resolvedBy, "strategy", method.strategy()))
        : ask(candidates, reason);
  }

  private Outcome byRank(Member.Ranking ranking, List<Candidate> candidates) {
    var leader = candidates.getFirst();
    var rivals =
        candidates.stream().takeWhile(other -> isClose(leader, other, ranking.margin())).toList();
    if (rivals.size() > 1) {
      return ask(rivals, isEqual(leader, rivals.get(1)) ? Doubt.TIE : Doubt.NEAR_TIE);
    }
    var lead =
        candidates.size() == 1 ? Optional.<BigDecimal>empty() : lead(leader, candidates.get(1));
    var margin =
        lead.map(
                number ->
                    ValueWriter.raw(Type.DECIMAL, number.stripTrailingZeros().toPlainString()))
            .orElse(null);
    return new Outcome.Settled(
        pick,
        candidates.subList(0, Math.min(2, candidates.size())),
        Json.object(
            "resolvedBy",
            "ranking",
            "strategy",
            method.strategy(),
            "rank",
            1,
            "marginOverRunnerUp",
            margin));
  }

  private Outcome ask(List<Candidate> candidates, Doubt reason) {
    return new Outcome.Ambiguous(
        pick,
        method,
        candidates.stream().limit(mostCandidates).toList(),
        reason,
        candidates.size() > mostCandidates,
        Set.of());
  }

  private boolean isClose(Candidate leader, Candidate other, BigDecimal margin) {
    return isEqual(leader, other)
        || lead(leader, other)
            .filter(
                lead -> lead.compareTo(number(leader).orElseThrow().abs().multiply(margin)) <= 0)
            .isPresent();
  }

  private boolean isEqual(Candidate leader, Candidate other) {
    return lead(leader, other)
        .map(lead -> lead.signum() == 0)
        .orElseGet(() -> Objects.deepEquals(leader.score(), other.score()));
  }

  /** How far apart two candidates are; empty unless both have a finite number. */
  private Optional<BigDecimal> lead(Candidate leader, Candidate other) {
    return number(leader)
        .flatMap(first -> number(other).map(second -> first.subtract(second).abs()));
  }

  private Optional<BigDecimal> number(Candidate candidate) {
    var text = String.valueOf(candidate.score());
    return pick.criterion() instanceof Pick.ByRank rank
            && rank.valueType().isNumber()
            && Character.isDigit(text.charAt(text.length() - 1))
        ? Optional.of(new BigDecimal(text))
        : Optional.empty();
  }
}
