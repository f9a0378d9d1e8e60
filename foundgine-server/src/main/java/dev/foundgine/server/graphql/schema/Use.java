package dev.foundgine.server.graphql.schema;

/** What a field, an argument or a field of an input becomes in an intent. */
public enum Use {
  /** A value under its key. */
  VALUE,
  /** A value that decides which rows are meant, so that no part of it may go missing. */
  FILTER,
  /** The rows of a relationship. */
  RELATED,
  /** Aggregates over the rows of a relationship. */
  RELATED_TOTALS,
  /** An expression of the caller's. */
  EXPRESSION,
  COUNT,
  MEASURE,
  /** One aggregate function, of each field that is selected below it. */
  FUNCTION,
  GROUP_KEYS,

  // Root fields. The key names an entity, or a capability.
  ROWS,
  ROW_BY_KEY,
  TOTALS,
  CREATE,
  UPDATE,
  DELETE,
  UPSERT,
  BATCH,
  CAPABILITY,
  DISCOVERY
}
