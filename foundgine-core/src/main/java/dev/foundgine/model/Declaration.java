package dev.foundgine.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every named part of a model has. */
public record Declaration(
    String name, List<Alias> aliases, @Nullable String description, Location at) {

  /** Members are keys of caches, and the name tells nearly all of them apart. */
  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
