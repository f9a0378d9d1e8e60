package dev.foundgine.engine;

/**
 * The door that a request came through. It changes how much fits in an answer, never the policy.
 */
public enum Channel {
  HTTP,
  /** A page ends early at {@code mcpCharacters}. */
  MCP,
  JAVA
}
