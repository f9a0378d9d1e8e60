package dev.foundgine.graph;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import java.util.List;

/**
 * A candidate node: one row named in words, which has to be settled before the graph can run.
 *
 * @param subject the relationship that it stands for, such as {@code supplier}
 * @param path where it is in the request
 * @param retrievals the reads that find its candidates, in the order in which they are tried
 * @param needs the picks inside it, which come before it
 */
public record Pick(
    String subject,
    String path,
    Entity entity,
    Criterion criterion,
    List<Retrieval> retrievals,
    List<Integer> needs) {

  /** The output that holds a candidate's ranking value or score. No field can have this name. */
  public static final String SCORE = "#score";

  /** The output that holds a candidate's label as the text that a {@code name} is compared with. */
  public static final String NAME = "#name";

  public sealed interface Criterion {}

  public record ByRank(Member.Ranking ranking, Type valueType) implements Criterion {}

  public record ByName(Expr.Param name) implements Criterion {}

  /** {@code option} holds the key in the request: {@code key} or {@code similarTo}. */
  public record ByKey(String option) implements Criterion {}

  /** The rows that reach the same rows as another does, along {@code via}. */
  public record ByNeighbours(String via) implements Criterion {}

  /** What a retrieval looks for. */
  public enum Method {
    /** The rows with the key or the name, or the leaders of the ranking. */
    EXACT("relational"),
    /** Labels that share many trigrams with the name. */
    TRIGRAMS("fuzzy"),
    /** Labels that have every word of the name, whatever its ending. */
    ALL_WORDS("fulltext"),
    /** Labels that have the words but for slips, which leave a short word too few trigrams. */
    MISSPELLED_WORDS("fuzzy"),
    /** Labels that have any word of the name, by BM25. */
    ANY_WORD("search"),
    SHARED_NEIGHBOURS("graph"),
    /** No candidates, but those of their names that only one row has. */
    UNIQUE_NAMES("relational");

    private final String strategy;

    Method(String strategy) {
      this.strategy = strategy;
    }

    /** What an answer calls it. */
    public String strategy() {
      return strategy;
    }
  }

  public record Retrieval(Method method, Level level) {}

  /** The place among {@link #retrievals} of the one with {@code method}; -1 if there is none. */
  public int indexOf(Method method) {
    return retrievals.stream().map(Retrieval::method).toList().indexOf(method);
  }
}
