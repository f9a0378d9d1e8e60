package dev.foundgine.postgres.catalog;

import dev.foundgine.model.TableName;
import dev.foundgine.postgres.connection.Database;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A database's tables and views, outside PostgreSQL's own schemas, as they were when loaded. */
public final class Catalog {
  private final List<Table> tables;
  private final Map<TableName, Table> byName = new HashMap<>();
  private final Map<String, String> extensions;
  private final Map<String, List<String>> barredSchemas;
  private final String foldCollation;
  private final String encoding;
  private final String user;
  private final WriteRights writeRights;

  Catalog(
      List<Table> tables,
      Map<String, String> extensions,
      Map<String, List<String>> barredSchemas,
      String foldCollation,
      String encoding,
      String user,
      WriteRights writeRights) {
    this.writeRights = writeRights;
    this.tables = List.copyOf(tables);
    this.extensions = Map.copyOf(extensions);
    this.barredSchemas = Map.copyOf(barredSchemas);
    this.foldCollation = foldCollation;
    this.encoding = encoding;
    this.user = user;
    for (var table : tables) {
      byName.put(table.tableName(), table);
      if (table.is(Table.Trait.ON_SEARCH_PATH)) {
        byName.put(new TableName(null, table.name()), table);
      }
    }
  }

  /** Reads the catalog, or fails with a {@code DatabaseException}. */
  public static Future<Catalog> load(Database database) {
    return new CatalogQueries(database).load();
  }

  /** Ordered by schema and name. */
  public List<Table> tables() {
    return tables;
  }

  /** Follows the search path if {@code name} has no schema. */
  public Optional<Table> table(TableName name) {
    return Optional.ofNullable(byName.get(name));
  }

  /**
   * The schema of each extension that the user can reach, by the extension's name. Neither is
   * quoted.
   */
  public Map<String, String> extensions() {
    return extensions;
  }

  /** The schema of an extension that is installed where the user cannot reach it. */
  public Optional<String> barredSchemaOf(String extension) {
    return barredSchemas.keySet().stream()
        .filter(schema -> barredSchemas.getOrDefault(schema, List.of()).contains(extension))
        .findFirst();
  }

  /** The schema of a column's type, if the user cannot name that type in a cast. */
  Optional<String> barredSchemaOf(Column column) {
    return barredSchemas.keySet().stream()
        .filter(schema -> column.typeSql().startsWith(Table.quote(schema) + "."))
        .findFirst();
  }

  /** SQL that lets the user into a schema. */
  public String grantOfUsage(String schema) {
    return "GRANT USAGE ON SCHEMA %s TO %s;".formatted(Table.quote(schema), Table.quote(user));
  }

  /**
   * What to put after a text so that {@code lower} knows more letters than ASCII's: a {@code
   * COLLATE} clause with a space before it, or nothing if the default does or none would.
   */
  public String foldCollation() {
    return foldCollation;
  }

  /** PostgreSQL's name for how the database stores text, such as {@code UTF8}. */
  public String encoding() {
    return encoding;
  }

  public boolean isUtf8() {
    return encoding.equals("UTF8");
  }

  /** The database user whose privileges the catalog shows. */
  public String user() {
    return user;
  }

  WriteRights writeRights() {
    return writeRights;
  }
}
