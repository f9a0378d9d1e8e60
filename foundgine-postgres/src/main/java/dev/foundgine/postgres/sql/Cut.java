package dev.foundgine.postgres.sql;

import dev.foundgine.postgres.catalog.ColumnTypes;
import io.vertx.core.buffer.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * How a value that is longer than its share of the answer's bytes is kept from being fetched. A
 * short value may look as if it had been cut; that only costs a second statement.
 */
enum Cut {
  /** Stored text, whose size PostgreSQL knows without reading it. */
  BY_SIZE,
  /** Any other value, which is worked out only once. */
  BY_PREFIX;

  static final int BYTES_A_CHARACTER = 4;
  private static final String STAND_IN = "(cut by Foundgine)";

  static Cut of(LevelSql.Fetched fetched, Schema schema) {
    return fetched.origin().own() == null
            && schema.columnOf(fetched.value()).filter(ColumnTypes::isString).isPresent()
        ? BY_SIZE
        : BY_PREFIX;
  }

  /** The share of each of so many values; at least one character. */
  static long share(long bytes, long values) {
    return Math.max(BYTES_A_CHARACTER, bytes / Math.max(1, values));
  }

  String sql(String value, String share) {
    return switch (this) {
      case BY_SIZE ->
          "CASE WHEN octet_length("
              + value
              + ") > "
              + share
              + " THEN '"
              + STAND_IN
              + "' ELSE "
              + value
              + " END";
      case BY_PREFIX ->
          "substr(" + value + ", 1, (" + share + " / " + BYTES_A_CHARACTER + ")::int4)";
    };
  }

  boolean mayHaveCut(@Nullable Object fetched, long share) {
    return switch (this) {
      case BY_SIZE -> STAND_IN.equals(fetched);
      case BY_PREFIX ->
          (fetched instanceof String text && text.length() >= share / BYTES_A_CHARACTER)
              || (fetched instanceof Buffer bytes && bytes.length() >= share / BYTES_A_CHARACTER);
    };
  }
}
