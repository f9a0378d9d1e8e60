package dev.foundgine.observation;

import java.util.Locale;

/** What a request asked for. */
public enum Operation {
  QUERY,
  CREATE,
  UPDATE,
  DELETE,
  UPSERT,
  BATCH,
  /** A named capability. */
  INVOKE,
  GROUND,
  DISCOVER,
  APPROVALS,
  DECIDE,
  /** It was refused before that was known. */
  UNKNOWN;

  private final String wireName = name().toLowerCase(Locale.ROOT);

  public String wireName() {
    return wireName;
  }
}
