package dev.foundgine.execution;

/** Another transaction got in the way. Nothing was committed, and trying again may succeed. */
public final class Contention extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean lockHeld;

  /** {@code lockHeld} says that the other still held a lock when this one stopped waiting. */
  public Contention(boolean lockHeld) {
    super(null, null, false, false);
    this.lockHeld = lockHeld;
  }

  public boolean lockHeld() {
    return lockHeld;
  }
}
