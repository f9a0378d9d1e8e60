package dev.foundgine.execution;

/** Another transaction got in the way. Nothing was committed, and trying again may succeed. */
public final class Contention extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Contention() {
    super(null, null, false, false);
  }
}
