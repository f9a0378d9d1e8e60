package dev.foundgine.bench.harness;

/** A run cannot go on, or its figures would mean nothing. The message says why. */
public final class BenchException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BenchException(String message) {
    super(message);
  }
}
