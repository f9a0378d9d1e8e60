package dev.foundgine.retrieval;

import dev.foundgine.graph.Pick;
import java.util.List;
import java.util.Map;

/** What came of one pick. */
public sealed interface Outcome {
  Pick pick();

  /** The strategy that found its candidates, or the last that was tried. */
  String strategy();

  /** The rows that were weighed. */
  List<Candidate> candidates();

  /**
   * The first candidate is the one.
   *
   * @param grounds what the evidence says about why, such as {@code resolvedBy}
   */
  record Settled(
      Pick pick, String strategy, List<Candidate> candidates, Map<String, Object> grounds)
      implements Outcome {
    public Candidate chosen() {
      return candidates.getFirst();
    }
  }

  /**
   * The caller has to choose.
   *
   * @param more whether there are further candidates than those listed
   */
  record Ambiguous(
      Pick pick, String strategy, List<Candidate> candidates, String reason, boolean more)
      implements Outcome {}

  record Missing(Pick pick, List<String> strategiesTried) implements Outcome {
    @Override
    public String strategy() {
      return strategiesTried.getLast();
    }

    @Override
    public List<Candidate> candidates() {
      return List.of();
    }
  }
}
