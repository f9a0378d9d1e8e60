package dev.foundgine.retrieval;

import dev.foundgine.graph.Pick;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What came of one pick. */
public sealed interface Outcome {
  Pick pick();

  /** The first method that found any candidate, or the last that was tried. */
  Pick.Method method();

  default String strategy() {
    return method().strategy();
  }

  /** The rows that were weighed. */
  List<Candidate> candidates();

  /**
   * The first candidate is the one.
   *
   * @param grounds what the evidence says about why, such as {@code resolvedBy}
   */
  record Settled(Pick pick, List<Candidate> candidates, Map<String, Object> grounds)
      implements Outcome {
    public Candidate chosen() {
      return candidates.getFirst();
    }

    /** Nothing approximate ever settles a pick. */
    @Override
    public Pick.Method method() {
      return Pick.Method.EXACT;
    }
  }

  /**
   * The caller has to choose.
   *
   * @param more whether there are further candidates than those listed
   * @param uniqueNames those of the candidates' names that would settle the pick
   */
  record Ambiguous(
      Pick pick,
      Pick.Method method,
      List<Candidate> candidates,
      Doubt reason,
      boolean more,
      Set<String> uniqueNames)
      implements Outcome {
    Ambiguous withUniqueNames(Set<String> names) {
      return new Ambiguous(pick, method, candidates, reason, more, names);
    }
  }

  record Missing(Pick pick, List<Pick.Method> tried) implements Outcome {
    public List<String> strategiesTried() {
      return tried.stream().map(Pick.Method::strategy).distinct().toList();
    }

    @Override
    public Pick.Method method() {
      return tried.getLast();
    }

    @Override
    public List<Candidate> candidates() {
      return List.of();
    }
  }
}
