package dev.foundgine.embedded;

/** The embedded PostgreSQL could not do what was asked. The message names the cause. */
public final class EmbeddedDatabaseException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  EmbeddedDatabaseException(String message) {
    super(message);
  }

  EmbeddedDatabaseException(String message, Exception cause) {
    super(message + ": " + cause.getMessage(), cause);
  }
}
