package dev.foundgine.postgres.write;

import dev.foundgine.ledger.Receipt;
import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.connection.ReadStatement;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the record of committed writes, for an operator. */
public final class AuditTrail {
  private static final ReadStatement LATEST =
      PostgresLedger.statement(
          "SELECT id AS %s, "
              + PostgresLedger.RECEIPT_COLUMNS
              + " FROM foundgine.receipts"
              + " WHERE ($1::text IS NULL OR tenant = $1) AND ($2::text IS NULL OR actor = $2) AND ($3::text IS NULL OR idempotency_key = $3 OR id::text = $3)"
              + " AND ($4::timestamptz IS NULL OR at >= $4) ORDER BY at DESC, id LIMIT $5::int4");

  /**
   * Which receipts are wanted; null is any.
   *
   * @param key an idempotency key, or a receipt's id
   */
  public record Filter(
      @Nullable String tenant,
      @Nullable String actor,
      @Nullable String key,
      @Nullable Instant since,
      int most) {}

  private AuditTrail() {}

  /** The latest receipts that match, oldest first. */
  public static Future<List<Receipt>> read(Database database, Filter filter) {
    var since = filter.since();
    return database
        .inspect(
            LATEST,
            Tuple.wrap(
                new Object[] {
                  filter.tenant(),
                  filter.actor(),
                  filter.key(),
                  since == null ? null : PostgresLedger.utc(since),
                  filter.most()
                }))
        .map(rows -> rows.stream().map(PostgresLedger::receipt).toList().reversed())
        .recover(
            failure ->
                Future.failedFuture(
                    Migrations.explained(failure, "The audit trail cannot be read")));
  }
}
