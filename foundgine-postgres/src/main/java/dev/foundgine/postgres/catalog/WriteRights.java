package dev.foundgine.postgres.catalog;

import dev.foundgine.model.TableName;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the connected user may write of each table, and which sequences it may advance. */
record WriteRights(Map<TableName, OfTable> tables, Map<TableName, Boolean> sequences) {
  static final String QUERY =
      """
      SELECT n.nspname::text AS id, c.relname::text AS name, c.relkind = 'S' AS is_sequence,
        pg_table_is_visible(c.oid) IS TRUE AS on_search_path,
        CASE WHEN c.relkind = 'S' THEN has_sequence_privilege(c.oid, 'USAGE, UPDATE')
             ELSE has_table_privilege(c.oid, 'DELETE') END IS TRUE AS allowed,
        ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0
              AND has_column_privilege(c.oid, attnum, 'INSERT')) AS insertable,
        ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0
              AND has_column_privilege(c.oid, attnum, 'UPDATE')) AS updatable,
        ARRAY(SELECT s.oid::regclass::text FROM pg_attrdef a
                JOIN pg_depend d ON d.classid = 'pg_attrdef'::regclass AND d.objid = a.oid
                JOIN pg_class s ON d.refclassid = 'pg_class'::regclass AND s.oid = d.refobjid
              WHERE a.adrelid = c.oid AND CASE WHEN s.relkind = 'S'
                THEN NOT has_sequence_privilege(s.oid, 'USAGE, UPDATE') END) AS barred_sequences
      FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE c.relkind IN ('r', 'p', 'S') AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
      """;

  /**
   * The rights to one table.
   *
   * @param barredSequences those that its defaults draw on, and that the user may not, as SQL
   */
  record OfTable(
      List<String> insertable,
      List<String> updatable,
      boolean deletable,
      List<String> barredSequences) {}

  static WriteRights of(RowSet<Row> rows) {
    var rights = new WriteRights(new HashMap<>(), new HashMap<>());
    for (var row : rows) {
      var name = new TableName(row.getString("id"), row.getString("name"));
      boolean allowed = row.getBoolean("allowed");
      if (row.getBoolean("is_sequence")) {
        rights.sequences.put(name, allowed);
        if (row.getBoolean("on_search_path")) {
          rights.sequences.put(new TableName(null, name.name()), allowed);
        }
      } else {
        rights.tables.put(
            name,
            new OfTable(
                List.of(row.getArrayOfStrings("insertable")),
                List.of(row.getArrayOfStrings("updatable")),
                allowed,
                List.of(row.getArrayOfStrings("barred_sequences"))));
      }
    }
    return rights;
  }
}
