package dev.foundgine.postgres.catalog;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Model;
import dev.foundgine.model.TableName;
import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.connection.ReadStatement;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.Objects;

/**
 * A digest of what the catalog says of a model's tables. Taking it locks none of them, and neither
 * their rows nor their statistics change it.
 */
public final class Fingerprint {
  /** A catalog row's {@code xmin} changes with anything in the row. */
  private static final ReadStatement QUERY =
      new ReadStatement(
          """
          SELECT encode(sha256(convert_to(concat(
            ARRAY(SELECT xmin FROM pg_extension ORDER BY oid),
            ARRAY(
              SELECT ROW(c.oid, c.relname, n.nspname, c.relispopulated, c.relhassubclass, c.relacl,
                c.relhasrules, c.relrowsecurity,
                pg_table_is_visible(c.oid), has_schema_privilege(n.oid, 'USAGE'),
                has_table_privilege(c.oid, 'SELECT'),
                ARRAY(SELECT ROW(a.xmin, t.xmin, ARRAY(SELECT xmin FROM pg_enum
                        WHERE enumtypid IN (t.oid, t.typelem, t.typbasetype) ORDER BY oid))::text
                      FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
                      WHERE a.attrelid = c.oid AND a.attnum > 0 ORDER BY a.attnum),
                ARRAY(SELECT ROW(indexrelid, indexrelid::regclass, indisvalid)::text FROM pg_index
                      WHERE indrelid = c.oid ORDER BY indexrelid),
                ARRAY(SELECT xmin FROM pg_constraint WHERE conrelid = c.oid ORDER BY oid))::text
              FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
              WHERE c.relname = ANY($1::text[]::name[])
                AND (n.nspname = ANY($2::text[]::name[]) OR pg_table_is_visible(c.oid))
              ORDER BY c.oid)), 'UTF8')), 'hex') AS schema_fingerprint
          """,
          "schema_fingerprint",
          true);

  private final Database database;
  private final Tuple names;

  public Fingerprint(Database database, Model model) {
    var tables = model.entities().all().stream().map(Entity::table).toList();
    this.database = database;
    this.names =
        Tuple.tuple()
            .addArrayOfString(tables.stream().map(TableName::name).toArray(String[]::new))
            .addArrayOfString(
                tables.stream()
                    .map(TableName::schema)
                    .filter(Objects::nonNull)
                    .distinct()
                    .toArray(String[]::new));
  }

  /** Takes it among the look-ups, which no slow read or open transaction holds up. */
  public Future<String> take(long deadlineNanos) {
    return database.read(QUERY, names, deadlineNanos).map(Fingerprint::digest);
  }

  /** Takes it as the catalog is loaded, free of the callers' timeout. */
  public Future<String> takePatiently() {
    return database
        .inspect(QUERY, names)
        .map(Fingerprint::digest)
        .recover(failure -> Future.failedFuture(CatalogQueries.explained(failure)));
  }

  private static String digest(RowSet<Row> rows) {
    return rows.iterator().next().getString(0);
  }
}
