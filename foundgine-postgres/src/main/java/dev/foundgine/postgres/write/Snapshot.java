package dev.foundgine.postgres.write;

import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.graph.Effect;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.postgres.connection.ReadStatement;
import dev.foundgine.postgres.sql.Schema;
import io.vertx.sqlclient.Tuple;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether a transaction's reads can be believed. A table that {@code ALTER TABLE} rewrites after a
 * transaction has begun looks empty to it, and PostgreSQL reports nothing. One row from a table
 * rules that out, so most writes need not ask.
 */
public final class Snapshot {
  /** The catalog's row is as the transaction sees it; the function gives the file in use now. */
  private static final String REWRITTEN =
      "SELECT 1 AS %s FROM pg_catalog.pg_class WHERE relfilenode <> pg_catalog.pg_relation_filenode(oid) AND ";

  private static final ReadStatement AMONG =
      PostgresLedger.statement(REWRITTEN + "oid = ANY($1::text[]::regclass[]::oid[])");
  private static final ReadStatement ANYWHERE =
      PostgresLedger.statement(
          REWRITTEN + "relfilenode <> 0 AND relpersistence <> 't' AND relkind IN ('r', 'm')");

  /**
   * The tables of one statement, by their names in SQL.
   *
   * @param read those whose rows it depends on, and whether each holds its rows itself
   * @param source the table that each row of its result is a row of, if there is one
   */
  public record Reach(Map<String, Boolean> read, @Nullable String source, boolean inserts) {
    public static Reach of(ExecutionIR ir, Schema schema) {
      var level = ir.plan().root();
      boolean inserts =
          ir.plan().effect() instanceof Effect.Change change
              && change.operation() == Effect.Operation.CREATE;
      var root = level.rows() instanceof Scan scan ? scan.source() : null;
      var read = new HashMap<String, Boolean>();
      new Rewriter() {
        @Override
        public Scan scan(Scan scan) {
          if (!inserts || !scan.source().equals(root)) {
            var table = schema.table(scan.source().entity());
            read.put(table.sql(), holdsItsRows(table));
          }
          return super.scan(scan);
        }
      }.level(level);
      var source = root == null ? null : schema.table(root.entity());
      return new Reach(
          Map.copyOf(read),
          source == null || source.kind() == Table.Kind.VIEW ? null : source.sql(),
          inserts);
    }

    private static boolean holdsItsRows(Table table) {
      return table.kind() == Table.Kind.MATERIALIZED_VIEW
          || (table.kind() == Table.Kind.TABLE && !table.is(Table.Trait.INHERITED_FROM));
    }
  }

  private final Map<String, Boolean> doubted = new HashMap<>();
  private final Set<String> believed = new HashSet<>();

  /** The transaction sees its own rows in any case, so they prove nothing. */
  private final Set<String> insertedInto = new HashSet<>();

  /** Notes a statement that has run, and how many rows it returned. */
  public synchronized void saw(Reach reach, int rows) {
    doubted.putAll(reach.read());
    var source = reach.source();
    if (source != null && reach.inserts()) {
      insertedInto.add(source);
    } else if (source != null && rows > 0 && !insertedInto.contains(source)) {
      believed.add(source);
    }
  }

  /** Notes a statement that has failed. That ends the write, whatever it has read. */
  public synchronized void failed() {
    doubted.clear();
  }

  /** Whether a table that the transaction has read was rewritten under it. */
  boolean isOutdated(PostgresTransaction transaction) {
    Map<String, Boolean> tables;
    synchronized (this) {
      doubted.keySet().removeAll(believed);
      if (doubted.isEmpty()) {
        return false;
      }
      tables = Map.copyOf(doubted);
    }
    var rewritten =
        tables.containsValue(false)
            ? transaction.ask(ANYWHERE, Tuple.tuple())
            : transaction.ask(
                AMONG, Tuple.tuple().addArrayOfString(tables.keySet().toArray(String[]::new)));
    return rewritten.size() > 0;
  }
}
