package dev.foundgine.graph;

import org.jspecify.annotations.Nullable;

/** One key of an answer's row. */
public sealed interface Output {
  String name();

  /**
   * A value.
   *
   * @param optional whether a role that may not read it gets the row without it
   */
  record Value(String name, Expr value, boolean optional) implements Output {}

  /**
   * The rows of a relationship.
   *
   * @param member its name for {@code deniedFields}
   * @param recursion the same for every repetition of one {@code recurse}; else null
   */
  record Nested(String name, String member, Level level, boolean many, @Nullable String recursion)
      implements Output {}
}
