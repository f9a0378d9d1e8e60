package dev.foundgine.execution;

import dev.foundgine.model.Caller;
import dev.foundgine.model.Claims;
import dev.foundgine.model.Role;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One request's circumstances, which all of its statements share.
 *
 * @param role the caller's own, or the one that a command runs under
 * @param deadlineNanos when it has to be answered, on {@link System#nanoTime}
 * @param transaction where its statements run, if it is a write
 */
public record Call(
    Caller caller,
    Role role,
    Claims claims,
    Instant now,
    long deadlineNanos,
    Cancellation cancellation,
    @Nullable Transaction transaction) {

  /** For a read of the engine's own, whose rows are not the answer's. */
  public Call unpaged() {
    var uncapped =
        new Claims(
            claims.readOnly(),
            Integer.MAX_VALUE,
            claims.notAfter(),
            claims.values(),
            claims.forTheRecord());
    return new Call(caller, role, uncapped, now, deadlineNanos, cancellation, transaction);
  }

  public Call in(@Nullable Transaction other) {
    return new Call(caller, role, claims, now, deadlineNanos, cancellation, other);
  }

  public Call as(Role other) {
    return new Call(caller, other, claims, now, deadlineNanos, cancellation, transaction);
  }
}
