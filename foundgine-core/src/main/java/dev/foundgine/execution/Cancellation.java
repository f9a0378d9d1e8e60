package dev.foundgine.execution;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says whether whoever asked has stopped waiting. */
public final class Cancellation {
  private boolean cancelled;
  private @Nullable List<Runnable> actions;

  public synchronized boolean isCancelled() {
    return cancelled;
  }

  /** Runs {@code action} when the request is cancelled, or now if it already is. */
  public void onCancel(Runnable action) {
    synchronized (this) {
      if (!cancelled) {
        actions = actions == null ? new ArrayList<>(1) : actions;
        actions.add(action);
        return;
      }
    }
    action.run();
  }

  public void cancel() {
    List<Runnable> due;
    synchronized (this) {
      due = cancelled || actions == null ? List.of() : actions;
      cancelled = true;
    }
    due.forEach(Runnable::run);
  }
}
