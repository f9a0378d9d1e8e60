package dev.foundgine.postgres.sql;

import dev.foundgine.graph.Expr;
import dev.foundgine.model.TableName;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.Table;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The extensions that retrieval may use. It is decided from the catalog, never by trying: a pick
 * may run in a transaction, which a failed statement would end.
 *
 * @param graph the Apache AGE graph that mirrors relationships; empty for none
 */
record SearchEngines(Catalog catalog, boolean pgSearch, String graph) {
  static final String PG_SEARCH = "FOUNDGINE_POSTGRES_PGSEARCH";
  static final String AGE_GRAPH = "FOUNDGINE_POSTGRES_AGE_GRAPH";

  private static final System.Logger LOG = System.getLogger("dev.foundgine");
  private static final Set<Type.Kind> GRAPH_KEYS =
      Set.of(Type.Kind.TEXT, Type.Kind.INT, Type.Kind.LONG, Type.Kind.UUID);

  /** What the environment, or a system property of the same name, asks for and is installed. */
  static SearchEngines of(Catalog catalog) {
    boolean pgSearch = Set.of("1", "true").contains(setting(PG_SEARCH).toLowerCase(Locale.ROOT));
    var graph = setting(AGE_GRAPH);
    boolean hasGraph =
        catalog.extensions().containsKey("age")
            && catalog.table(new TableName(graph, "_ag_label_vertex")).isPresent();
    return new SearchEngines(
        catalog,
        pgSearch && require(catalog.extensions().containsKey("pg_search"), PG_SEARCH, "pg_search"),
        !graph.isEmpty() && require(hasGraph, AGE_GRAPH, "such Apache AGE graph") ? graph : "");
  }

  /** The quoted schema of pg_trgm, which need not be on the search path. */
  Optional<String> trigramSchema() {
    return Optional.ofNullable(catalog.extensions().get("pg_trgm")).map(Table::quote);
  }

  boolean hasBm25Index(Expr.Column label) {
    return pgSearch
        && label.type().equals(Type.TEXT)
        && catalog.table(label.source().entity().table()).stream()
            .flatMap(table -> table.indexes().stream())
            .anyMatch(
                index ->
                    index.method().equals("bm25")
                        && !index.partial()
                        && index.columns().contains(label.field().column()));
  }

  /** The graph's copy of a relationship: vertices labelled as the entity, edges as itself. */
  Optional<AgeGraph> graphOf(Expr.Column key, String relationship) {
    if (!GRAPH_KEYS.contains(key.type().kind())) {
      return Optional.empty();
    }
    return label(key.source().entity().name())
        .flatMap(
            vertices ->
                label(relationship)
                    .map(edges -> new AgeGraph(vertices, edges, key.field().name())));
  }

  private Optional<Table> label(String name) {
    return catalog
        .table(new TableName(graph, name))
        .filter(table -> table.is(Table.Trait.REACHABLE))
        .filter(table -> table.columns().stream().allMatch(Column::readable));
  }

  private static String setting(String name) {
    return System.getProperty(name, Objects.requireNonNullElse(System.getenv(name), "")).strip();
  }

  private static boolean require(boolean present, String setting, String what) {
    if (!present) {
      LOG.log(
          System.Logger.Level.WARNING,
          setting + " is set, but the database has no " + what + ". Picks use plain SQL instead.");
    }
    return present;
  }
}
