package dev.foundgine.resolution;

import dev.foundgine.graph.Source;
import dev.foundgine.model.Entity;

/**
 * A row that names can be resolved against.
 *
 * @param scope where the joins for its to-one paths go
 * @param depth how many of the caller's relationships lead to it
 */
record Row(Source source, Scope scope, int depth) {
  Entity entity() {
    return source.entity();
  }

  /** Whether it is joined, and so may be missing. */
  boolean isOptional() {
    return source != scope.root().source();
  }
}
