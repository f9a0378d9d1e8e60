package dev.foundgine.postgres.catalog;

import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.connection.DatabaseException;
import dev.foundgine.postgres.connection.ReadStatement;
import io.vertx.core.Future;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import java.util.stream.Collectors;

/** Asks {@code pg_catalog}, in the same few statements however many tables there are. */
final class CatalogQueries {
  private static final String RELATIONS =
      """
      (SELECT c.*, n.nspname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
       WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')
         AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema') c
      """;

  private static final String TABLES =
      """
      SELECT c.oid::int8 AS id, c.nspname::text AS schema, c.relname::text AS name,
        c.relkind::text AS kind, d.description AS comment,
        CASE WHEN c.relispartition THEN pg_partition_root(c.oid)::oid::int8 END AS root,
        pg_table_is_visible(c.oid) IS TRUE AS on_search_path,
        has_schema_privilege(c.relnamespace, 'USAGE') IS TRUE AS reachable,
        c.relispartition AS partition,
        c.relkind <> 'p' AND c.oid IN (SELECT inhparent FROM pg_inherits) AS inherited_from,
        c.relhasrules AS rewritten, c.relrowsecurity AS row_secured,
        NOT c.relispopulated AS unpopulated,
        c.oid IN (SELECT objid FROM pg_depend
                  WHERE classid = 'pg_class'::regclass AND deptype = 'e') AS of_extension
      FROM %s LEFT JOIN pg_description d
        ON d.objoid = c.oid AND d.classoid = 'pg_class'::regclass AND d.objsubid = 0
      ORDER BY c.nspname, c.relname
      """
          .formatted(RELATIONS);

  private static final String COLUMNS =
      """
      SELECT c.oid::int8 AS id, a.attname::text AS name, a.atttypid::int8 AS type,
        a.atttypmod AS modifier,
        a.attnotnull AND NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid
          AND contype = 'n' AND NOT convalidated AND conkey[1] = a.attnum) AS not_null,
        col_description(c.oid, a.attnum) AS comment,
        format_type(a.atttypid, a.atttypmod) AS declared,
        (SELECT collname::text FROM pg_collation
         WHERE oid = a.attcollation AND collname <> 'default') AS collation,
        has_column_privilege(c.oid, a.attnum, 'SELECT') IS TRUE AS readable
      FROM %s JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
      ORDER BY c.oid, a.attnum
      """
          .formatted(RELATIONS);

  /**
   * Besides enums and ranges, the types that are read as text but have an order of their own. Each
   * one's text has to give the very same value back, or a cursor would lose its place.
   */
  private static final String ORDERED_TYPES =
      """
      'bpchar', 'inet', 'cidr', 'macaddr', 'macaddr8', 'money', 'oid', 'xid8', 'tid', 'pg_lsn',
      'timetz', 'bit', 'varbit', 'tsvector', 'citext', 'ltree', 'cube'
      """;

  private static final String TYPES =
      """
      SELECT t.oid::int8 AS id, n.nspname::text AS schema, t.typname::text AS name,
        nullif(t.typbasetype, 0)::int8 AS base, e.oid::int8 AS element,
        CASE t.oid WHEN 'pg_catalog.money'::regtype THEN scale(0::pg_catalog.money::numeric)
        ELSE t.typtypmod END AS modifier,
        CASE WHEN NOT has_schema_privilege(n.oid, 'USAGE') THEN NULL
        WHEN t.typtype IN ('e', 'r', 'm') THEN 'pg_catalog'
        WHEN t.typtype = 'b' AND t.typname IN (%s) THEN n.nspname::text END AS operator_schema,
        (SELECT rngsubtype::int8 FROM pg_range r WHERE t.typtype IN ('r', 'm')
           AND t.oid IN (rngtypid, (to_jsonb(r) ->> 'rngmultitypid')::oid)) AS bound,
        CASE WHEN t.typtype = 'e' THEN ARRAY(
          SELECT enumlabel::text FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder)
        ELSE '{}' END AS labels
      FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace
        LEFT JOIN pg_type e ON e.oid = t.typelem AND e.typarray = t.oid
      """
          .formatted(ORDERED_TYPES);

  private static final String INDEXES =
      """
      SELECT c.oid::int8 AS id, x.oid::int8 AS index,
        i.indisunique AS is_unique, i.indisprimary AS is_primary,
        i.indpred IS NOT NULL AS is_partial, %s AS columns, x.relname::text AS name,
        (SELECT amname::text FROM pg_am WHERE oid = x.relam) AS method,
        ARRAY(SELECT opcname::text FROM pg_opclass WHERE oid = ANY(i.indclass::oid[])) AS classes
      FROM %s JOIN pg_index i ON i.indrelid = c.oid AND i.indisvalid
        JOIN pg_class x ON x.oid = i.indexrelid
      ORDER BY i.indexrelid
      """
          .formatted(columnNames("c.oid", "(i.indkey::int2[])[0:i.indnkeyatts - 1]"), RELATIONS);

  /** Those with a parent are PostgreSQL's own copies for partitions. */
  private static final String FOREIGN_KEYS =
      """
      SELECT c.oid::int8 AS id, k.confrelid::int8 AS target, %s AS columns, %s AS target_columns
      FROM %s JOIN pg_constraint k ON k.conrelid = c.oid AND k.contype = 'f' AND k.conparentid = 0
      ORDER BY k.conkey, k.conname
      """
          .formatted(
              columnNames("c.oid", "k.conkey"), columnNames("k.confrelid", "k.confkey"), RELATIONS);

  private static final String EXTENSIONS =
      """
      SELECT e.extname::text AS id, n.nspname::text AS schema
      FROM pg_extension e JOIN pg_namespace n ON n.oid = e.extnamespace
      WHERE has_schema_privilege(n.oid, 'USAGE')
      """;

  private static final String BARRED_SCHEMAS =
      """
      SELECT nspname::text AS id,
        ARRAY(SELECT extname::text FROM pg_extension WHERE extnamespace = n.oid) AS extensions
      FROM pg_namespace n WHERE NOT has_schema_privilege(oid, 'USAGE')
      """;

  private static final int OLDEST_VERSION = 13;

  private static final String SESSION =
      """
      SELECT current_user::text AS id, getdatabaseencoding()::text AS encoding,
        current_setting('server_version_num')::int4 / 10000 AS version
      """;

  /** The default first; then the fast ones, which also fold a letter alike wherever it stands. */
  private static final List<String> COLLATIONS =
      List.of("", "pg_c_utf8", "C.utf8", "C.UTF-8", "en_US.utf8", "en_US", "und-x-icu");

  private final Database database;

  CatalogQueries(Database database) {
    this.database = database;
  }

  /** One statement after another, so that a user who may open few connections gets by. */
  Future<Catalog> load() {
    var assembly = new TableAssembly();
    var session = ask(SESSION).map(rows -> rows.iterator().next());
    return session
        .compose(CatalogQueries::requireSupported)
        .compose(done -> ask(TABLES).onSuccess(assembly::tables))
        .compose(done -> ask(COLUMNS).onSuccess(assembly::columns))
        .compose(done -> ask(TYPES).onSuccess(assembly::types))
        .compose(done -> ask(INDEXES).onSuccess(assembly::indexes))
        .compose(done -> ask(FOREIGN_KEYS).onSuccess(assembly::foreignKeys))
        .compose(done -> ask(WriteRights.QUERY))
        .compose(rights -> catalog(assembly.assemble(), WriteRights.of(rights), session.result()))
        .recover(failure -> Future.failedFuture(explained(failure)));
  }

  private static Future<Void> requireSupported(Row session) {
    int version = session.getInteger("version");
    return version >= OLDEST_VERSION
        ? Future.succeededFuture()
        : Future.failedFuture(
            new DatabaseException(
                "The server is PostgreSQL %d, but Foundgine needs %d or newer."
                    .formatted(version, OLDEST_VERSION)));
  }

  private Future<Catalog> catalog(List<Table> tables, WriteRights rights, Row session) {
    var extensions =
        ask(EXTENSIONS)
            .map(
                rows ->
                    rows.stream()
                        .collect(
                            Collectors.toMap(row -> row.getString(0), row -> row.getString(1))));
    var barred =
        extensions
            .compose(done -> ask(BARRED_SCHEMAS))
            .map(
                rows ->
                    rows.stream()
                        .collect(
                            Collectors.toMap(
                                row -> row.getString(0),
                                row -> List.of(row.getArrayOfStrings(1)))));
    return barred
        .compose(done -> foldCollation(0))
        .map(
            collation ->
                new Catalog(
                    tables,
                    extensions.result(),
                    barred.result(),
                    collation,
                    session.getString("encoding"),
                    session.getString("id"),
                    rights));
  }

  /** Tries each, since a collation may be listed and yet not work with this build or encoding. */
  private Future<String> foldCollation(int index) {
    if (index == COLLATIONS.size()) {
      return Future.succeededFuture("");
    }
    var name = COLLATIONS.get(index);
    var clause = name.isEmpty() ? "" : " COLLATE " + Table.quote(name);
    // The I rules out Turkish, where it does not fold to i.
    return ask("""
            SELECT lower(('I' || chr(196))%s) = 'i' || chr(228) AS id
            """
            .formatted(clause))
        .map(rows -> rows.iterator().next().getBoolean(0))
        .recover(
            failure ->
                failure instanceof PgException
                    ? Future.succeededFuture(false)
                    : Future.failedFuture(failure))
        .compose(folds -> folds ? Future.succeededFuture(clause) : foldCollation(index + 1));
  }

  private Future<RowSet<Row>> ask(String sql) {
    return database.inspect(new ReadStatement(sql, "id", false), Tuple.tuple());
  }

  private static String columnNames(String table, String numbers) {
    return """
        ARRAY(SELECT coalesce((SELECT attname::text FROM pg_attribute
                               WHERE attrelid = %s AND attnum = part.number), '')
              FROM unnest(%s) WITH ORDINALITY part(number, place) ORDER BY part.place)
        """
        .formatted(table, numbers);
  }

  static Throwable explained(Throwable failure) {
    return failure instanceof DatabaseException
        ? failure
        : new DatabaseException(
            "The database's catalog cannot be read: " + failure.getMessage(), failure);
  }
}
