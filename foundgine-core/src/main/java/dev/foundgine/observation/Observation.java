package dev.foundgine.observation;

import dev.foundgine.answer.Status;
import dev.foundgine.model.Arrival;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request that has ended. Apart from {@code who} and the arrival's {@code traceparent}, each
 * text in it is the model's or the engine's own.
 *
 * @param who null if the request was refused before its caller was known
 * @param entity as the model spells it; those of a batch are joined by commas
 * @param code the first error's code, or a question's reason
 * @param stages in order; together they last {@code nanos}
 */
public record Observation(
    Instant start,
    long nanos,
    Arrival arrival,
    @Nullable Who who,
    Operation operation,
    @Nullable String entity,
    @Nullable String capability,
    Status status,
    @Nullable String code,
    Evidence evidence,
    List<Timing> stages) {

  /** A caller, without its credential and attributes. */
  public record Who(String actor, String role, @Nullable String tenant) {}

  /**
   * What was decided and done, as far as the request got.
   *
   * @param deniedFields those left out of the answer, or the one that the request was refused for
   * @param rowCount the rows returned at the top level, or written
   * @param receipt the id of a write's receipt
   */
  public record Evidence(
      @Nullable String planFingerprint,
      @Nullable String authorizationBinding,
      List<String> deniedFields,
      @Nullable Integer rowCount,
      @Nullable String receipt,
      boolean replayed,
      boolean dryRun) {}

  public record Timing(Stage stage, long nanos) {}
}
