package dev.foundgine.observation;

import java.util.Locale;

/** A part of a request's time. Each begins where the one before it ends. */
public enum Stage {
  /** Being let in under the limits. */
  ADMIT,
  /** Reading the request, and looking up its shape. */
  PARSE,
  /** This and the next two happen only for a shape that is not in the cache. */
  RESOLVE,
  AUTHORIZE,
  /** Planning, verifying and compiling. */
  PLAN,
  BIND,
  /** Settling picks. */
  RETRIEVE,
  /** The gate, the wait for a connection, and the statement. */
  EXECUTE,
  /** Writing the rows as JSON. */
  RESULT,
  /** Every attempt at a write or at an approval's work, up to the commit. */
  TRANSACTION,
  GROUND,
  DISCOVER;

  private final String wireName = name().toLowerCase(Locale.ROOT);

  public String wireName() {
    return wireName;
  }
}
