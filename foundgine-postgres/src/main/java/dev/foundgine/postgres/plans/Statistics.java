package dev.foundgine.postgres.plans;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.connection.ReadStatement;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The planner's statistics of the columns that are asked about. No request waits for them. */
final class Statistics {
  private static final Duration LIFETIME = Duration.ofSeconds(30);
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  /**
   * No row where there are none to see, where the table has outgrown them, or where the planner
   * knows more from extended ones.
   */
  private static final String QUERY =
      """
      SELECT c.reltuples::float8 AS rows, s.null_frac::float8, s.n_distinct::float8,
        coalesce(s.most_common_vals::text::text[], '{}') AS common,
        coalesce(s.most_common_freqs::float8[], '{}') AS shares,
        ARRAY(SELECT (%1$s)::float8 FROM unnest(s.most_common_vals::text::text[]) v) AS places,
        ARRAY(SELECT (%1$s)::float8 FROM unnest(s.histogram_bounds::text::text[]) v) AS bounds
      FROM pg_catalog.pg_stats s, pg_catalog.pg_class c
      WHERE s.schemaname = $1::text::name AND s.tablename = $2::text::name
        AND s.attname = $3::text::name AND NOT s.inherited AND c.oid = to_regclass($4::text)
        AND pg_stat_get_live_tuples(c.oid) <= 3 * c.reltuples + 100
        AND NOT EXISTS (SELECT FROM pg_catalog.pg_statistic_ext WHERE stxrelid = c.oid)
      """;

  private record Key(String schema, String table, String column) {}

  private final Database database;
  private final Cache<Key, AtomicReference<@Nullable Spread>> columns =
      Caffeine.newBuilder().executor(Runnable::run).expireAfterWrite(LIFETIME).build();

  Statistics(Database database) {
    this.database = database;
  }

  /** Null if there are none, or none that are fresh; then it sends for them. */
  @Nullable Spread of(Table table, String column) {
    var key = new Key(table.schema(), table.name(), column);
    var known = columns.getIfPresent(key);
    if (known != null) {
      return known.get();
    }
    var coming = new AtomicReference<@Nullable Spread>();
    if (columns.asMap().putIfAbsent(key, coming) == null) {
      var type = ColumnTypes.natural(table.column(column).orElseThrow());
      database
          .read(
              new ReadStatement(QUERY.formatted(place(type)), "rows", false),
              Tuple.of(table.schema(), table.name(), column, table.sql()),
              System.nanoTime() + TIMEOUT.toNanos())
          .onSuccess(rows -> rows.forEach(row -> coming.set(new Spread(row))));
    }
    return null;
  }

  /** SQL for the place of the value whose text is {@code v}, as {@link Spread} reckons it. */
  private static String place(Type type) {
    if (type.isPointInTime()) {
      return "extract(epoch FROM v::"
          + (type.is(Type.Kind.INSTANT) ? "timestamptz)" : "timestamp)");
    }
    return type.isNumber() ? "v" : "0";
  }
}
