package dev.foundgine.bench;

/** A run cannot go on, or its figures would mean nothing. The message says why. */
final class BenchException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BenchException(String message) {
    super(message);
  }
}
