package dev.foundgine.model;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking, as established by the host. Nothing in a request can change it.
 *
 * @param attributes what rules read as {@code caller.<name>}: text, numbers, booleans, or lists
 * @param credential set only for a model's own actor, whose standing ends when its entry changes
 * @param arrival no part of who the caller is, so {@link #equals} leaves it out
 */
public record Caller(
    String id,
    String role,
    @Nullable String tenant,
    Map<String, Object> attributes,
    @Nullable String credential,
    Arrival arrival) {

  public Caller {
    attributes = Map.copyOf(attributes);
  }

  public Caller(
      String id,
      String role,
      @Nullable String tenant,
      Map<String, Object> attributes,
      @Nullable String credential) {
    this(id, role, tenant, attributes, credential, Arrival.IN_PROCESS);
  }

  public Caller(String id, String role, @Nullable String tenant, Map<String, Object> attributes) {
    this(id, role, tenant, attributes, null);
  }

  public Caller(String id, String role, @Nullable String tenant) {
    this(id, role, tenant, Map.of());
  }

  /** The same caller, for one request. */
  public Caller via(Arrival other) {
    return new Caller(id, role, tenant, attributes, credential, other);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof Caller that
            && id.equals(that.id)
            && role.equals(that.role)
            && Objects.equals(tenant, that.tenant)
            && attributes.equals(that.attributes)
            && Objects.equals(credential, that.credential));
  }

  @Override
  public int hashCode() {
    return Objects.hash(id, role, tenant, attributes, credential);
  }

  /** What limits and fair shares are counted by. */
  public record Who(String id, @Nullable String tenant) {}

  public Who who() {
    return new Who(id, tenant);
  }
}
