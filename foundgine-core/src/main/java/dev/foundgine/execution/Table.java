package dev.foundgine.execution;

import org.jspecify.annotations.Nullable;

/** The rows that a provider returned for one {@link Layout}, in their order. */
public interface Table {
  int size();

  /**
   * Whether a change's outputs may not be what a read after it would find: a trigger may have run,
   * a foreign key may not have been tested, or a value is cut short. Its identities still hold.
   */
  default boolean isProvisional() {
    return false;
  }

  /** A value in the form that {@link dev.foundgine.value} describes. */
  @Nullable Object value(int row, int column);

  /** The table of the layout's {@code index}th nested level. */
  Table nested(int index);

  /** The rows of that table which belong to {@code row}, in their order. */
  int[] nestedRows(int index, int row);
}
