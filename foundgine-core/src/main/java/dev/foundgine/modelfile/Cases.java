package dev.foundgine.modelfile;

import dev.foundgine.answer.Status;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Capability;
import dev.foundgine.model.Location;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file of requests and the answers that a policy should give them.
 *
 * @param now where the clock stands; null for the real one
 */
public record Cases(@Nullable Instant now, List<Case> cases) {

  /** Its steps see each other's writes, and those of its {@code setup}. */
  public record Case(String name, Location at, List<Setup> setup, List<Step> steps) {}

  public record Setup(String sql, Location at) {}

  public record Step(Location at, Caller caller, Action action, Expected expected) {}

  public sealed interface Action {}

  public record Execute(Map<String, @Nullable Object> intent) implements Action {}

  public record Invoke(Capability capability, Map<String, @Nullable Object> arguments)
      implements Action {}

  /** Decides the approval that the case was last asked for. */
  public record Decide(String decision) implements Action {}

  /**
   * What the answer has to hold. A null is not checked.
   *
   * @param status null for any, where {@code code} says enough
   * @param code that of one of its errors, or its {@code reason}
   * @param rows all of its {@code data}
   * @param answer any of its members, and any of theirs
   */
  public record Expected(
      Location at,
      @Nullable Status status,
      @Nullable String code,
      @Nullable Object rows,
      @Nullable Integer rowCount,
      @Nullable List<String> deniedFields,
      Map<String, @Nullable Object> answer) {}
}
