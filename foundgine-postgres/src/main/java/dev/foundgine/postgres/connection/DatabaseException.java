package dev.foundgine.postgres.connection;

import org.jspecify.annotations.Nullable;

/** The database cannot be used. The message tells an operator why, and holds no password. */
public final class DatabaseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public DatabaseException(String message) {
    this(message, null);
  }

  public DatabaseException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
