package dev.foundgine.model;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a caller's request came in.
 *
 * @param policy the version of the model that the caller was identified under; the request runs
 *     under no other
 * @param traceparent the W3C trace that the request says it is part of, unchecked
 */
public record Arrival(Door door, @Nullable String policy, @Nullable String traceparent) {
  /** A call from the host's own code. */
  public static final Arrival IN_PROCESS = new Arrival(Door.JAVA, null, null);

  private static final int LONGEST_TRACEPARENT = 128;

  public enum Door {
    HTTP,
    GRAPHQL,
    MCP,
    STDIO,
    JAVA;

    private final String wireName = name().toLowerCase(Locale.ROOT);

    public String wireName() {
      return wireName;
    }
  }

  public Arrival {
    if (traceparent != null && traceparent.length() > LONGEST_TRACEPARENT) {
      traceparent = null;
    }
  }

  public Arrival inTrace(String other) {
    return new Arrival(door, policy, other);
  }
}
