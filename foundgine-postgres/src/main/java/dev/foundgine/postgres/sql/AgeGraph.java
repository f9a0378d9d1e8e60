package dev.foundgine.postgres.sql;

import dev.foundgine.postgres.catalog.Table;

/**
 * One relationship in an Apache AGE graph. The graph knows no policy, so it only shortlists rows,
 * which are then found and scored in the tables. Its label tables are read directly: Cypher would
 * need the library loaded, and the search path set, on every connection.
 *
 * @param keyProperty the property of a vertex that holds its row's key
 */
record AgeGraph(Table vertices, Table edges, String keyProperty) {

  /** The condition that the row of {@code key} and that of {@code origin} share a neighbour. */
  String near(String key, String origin) {
    return """
        (%1$s)::text IN (SELECT %5$s FROM %3$s origin \
        JOIN %4$s away ON away.start_id OPERATOR(ag_catalog.=) origin.id \
        JOIN %4$s back ON back.end_id OPERATOR(ag_catalog.=) away.end_id \
        JOIN %3$s other ON other.id OPERATOR(ag_catalog.=) back.start_id \
        WHERE %6$s = (%2$s)::text)"""
        .formatted(key, origin, vertices.sql(), edges.sql(), keyOf("other"), keyOf("origin"));
  }

  private String keyOf(String vertex) {
    return "(%s.properties OPERATOR(ag_catalog.->>) '%s'::text)"
        .formatted(vertex, keyProperty.replace("'", "''"));
  }
}
