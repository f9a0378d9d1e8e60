package dev.foundgine.answer;

import java.util.Locale;

/** How a request ended. */
public enum Status {
  OK,
  APPROVAL_REQUIRED,
  NOT_FOUND,
  CLARIFICATION_NEEDED,
  INVALID,
  UNAUTHENTICATED,
  DENIED,
  CONFLICT,
  LIMIT_EXCEEDED,
  UNAVAILABLE;

  private final String wireName = name().toLowerCase(Locale.ROOT);

  /** The spelling in an answer's {@code status}. */
  public String wireName() {
    return wireName;
  }
}
