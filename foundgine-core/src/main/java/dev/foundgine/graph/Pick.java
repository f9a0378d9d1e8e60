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
 * @param needs the picks inside its own {@code where}, which come before it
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

  public sealed interface Criterion {}

  public record ByRank(Member.Ranking ranking) implements Criterion {}

  public record ByName(Expr.Param name) implements Criterion {}

  public record ByKey() implements Criterion {}

  public record Retrieval(String strategy, Level level) {}

  /** The type of a candidate's {@link #SCORE}. */
  public Type scoreType() {
    return retrievals.getLast().level().values().getLast().value().type();
  }
}
