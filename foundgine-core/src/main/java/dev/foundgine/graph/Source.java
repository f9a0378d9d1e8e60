package dev.foundgine.graph;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import org.jspecify.annotations.Nullable;

/** One mention of an entity's rows in a graph. Sources are equal only to themselves. */
public final class Source {
  /** The row and the relationship that a source is reached from. */
  public record Origin(Source from, Member.Join join) {}

  private final Entity entity;
  private final @Nullable Origin origin;
  private final String path;

  public Source(Entity entity, @Nullable Origin origin, String path) {
    this.entity = entity;
    this.origin = origin;
    this.path = path;
  }

  public Entity entity() {
    return entity;
  }

  public @Nullable Origin origin() {
    return origin;
  }

  /** Where in the request it is first mentioned. */
  public String path() {
    return path;
  }

  /** Whether this is {@code other}, or is reached from it. */
  public boolean descendsFrom(Source other) {
    return this == other || (origin != null && origin.from().descendsFrom(other));
  }

  @Override
  public String toString() {
    return entity.name();
  }
}
