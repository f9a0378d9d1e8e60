package dev.foundgine.postgres.catalog;

import dev.foundgine.model.TableName;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table or view as the database describes it.
 *
 * @param foreignKeys a partitioned table's include those that are declared on its partitions
 * @param indexes the valid ones; a partitioned table's include those that all its partitions have
 */
public record Table(
    String schema,
    String name,
    Kind kind,
    Set<Trait> traits,
    @Nullable String comment,
    List<Column> columns,
    List<ForeignKey> foreignKeys,
    List<Index> indexes) {

  public enum Kind {
    TABLE,
    PARTITIONED_TABLE,
    VIEW,
    MATERIALIZED_VIEW,
    FOREIGN_TABLE
  }

  public enum Trait {
    /** Its name finds it without a schema. */
    ON_SEARCH_PATH,
    /** The connected user may use its schema. */
    REACHABLE,
    PARTITION,
    /** Other tables inherit from it, so it shows rows that its own indexes do not cover. */
    INHERITED_FROM,
    /** Row-level security may hide rows of it that a foreign key still finds. */
    ROW_SECURED,

    /** It has rules, which rewrite its changes. */
    REWRITTEN,
    /** A materialized view that has never been refreshed. */
    UNPOPULATED,
    OF_EXTENSION
  }

  public record ForeignKey(List<String> columns, TableName target, List<String> targetColumns) {}

  /**
   * An index.
   *
   * @param id its OID; zero if it stands for one on each partition
   * @param columns its key, in order, with {@link #EXPRESSION} for each part that is not a column
   * @param name empty if it stands for one on each partition
   * @param method such as {@code btree} or {@code gin}
   */
  public record Index(
      long id,
      List<String> columns,
      boolean unique,
      boolean primary,
      boolean partial,
      String name,
      String method,
      Set<String> operatorClasses) {
    public static final String EXPRESSION = "";

    /** Whether no two rows of the whole table agree in all of {@link #columns}. */
    public boolean isKey() {
      return unique && !partial && !columns.contains(EXPRESSION);
    }
  }

  /** An identifier as SQL spells it. */
  public static String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  /** The name for a statement: quoted and qualified. */
  public String sql() {
    return quote(schema) + "." + quote(name);
  }

  public TableName tableName() {
    return new TableName(schema, name);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Plain or materialized. */
  public boolean isView() {
    return kind == Kind.VIEW || kind == Kind.MATERIALIZED_VIEW;
  }

  public Optional<Column> column(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  /** The unique indexes that hold for every row that the table shows. */
  public List<Index> keys() {
    return is(Trait.INHERITED_FROM) ? List.of() : indexes.stream().filter(Index::isKey).toList();
  }

  /** Whether the database guarantees that values for these columns find at most one row. */
  public boolean isUniqueWithin(Set<String> columns) {
    return keys().stream().anyMatch(key -> columns.containsAll(key.columns()));
  }

  /** Only a unique column can be referred to. */
  public boolean mayBeReferredToBy(Set<String> columns) {
    return indexes.stream()
        .anyMatch(index -> index.unique() && !Collections.disjoint(index.columns(), columns));
  }

  @Override
  public String toString() {
    return tableName().toString();
  }
}
