package dev.foundgine.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking, as established by the host. Nothing in a request can change it.
 *
 * @param attributes what rules read as {@code caller.<name>}: text, numbers, booleans, or lists
 * @param credential set only for a model's own actor, whose standing ends when its entry changes
 */
public record Caller(
    String id,
    String role,
    @Nullable String tenant,
    Map<String, Object> attributes,
    @Nullable String credential) {
  public Caller {
    attributes = Map.copyOf(attributes);
  }

  public Caller(String id, String role, @Nullable String tenant, Map<String, Object> attributes) {
    this(id, role, tenant, attributes, null);
  }

  public Caller(String id, String role, @Nullable String tenant) {
    this(id, role, tenant, Map.of());
  }
}
