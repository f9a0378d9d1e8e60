package dev.foundgine.postgres.connection;

import dev.foundgine.capacity.Heap;

/**
 * Bounds the size of a connection's prepared statements, here and in PostgreSQL. The driver bounds
 * only their number and does not say which it drops, so a connection that has prepared too much
 * long SQL is replaced.
 */
final class Wear {
  private static final int SHORT = 2_000;
  private static final long MOST_CHARACTERS = Math.min(Heap.BYTES / 512, 2 << 20);

  private volatile long characters;

  /** The driver asks this on the connection's event loop, of each statement that it lacks. */
  boolean keeps(String sql) {
    if (sql.length() > MOST_CHARACTERS / 8) {
      return false;
    }
    long before = characters;
    characters = before + (sql.length() > SHORT ? sql.length() : 0);
    return true;
  }

  boolean isWorn() {
    return characters > MOST_CHARACTERS;
  }
}
