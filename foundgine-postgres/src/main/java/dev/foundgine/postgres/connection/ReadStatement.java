package dev.foundgine.postgres.connection;

/**
 * A statement that only reads.
 *
 * @param marker the name of its first result column, by which its answer is told from another's
 * @param lookup whether it finds one row by a unique key, so that it is quick under any plan
 */
public record ReadStatement(String sql, String marker, boolean lookup) {}
