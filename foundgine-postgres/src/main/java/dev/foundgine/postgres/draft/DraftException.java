package dev.foundgine.postgres.draft;

/** There is no model to draft. The message says why, and what to try. */
public final class DraftException extends RuntimeException {
  private static final long serialVersionUID = 1;

  DraftException(String message) {
    super(message);
  }
}
