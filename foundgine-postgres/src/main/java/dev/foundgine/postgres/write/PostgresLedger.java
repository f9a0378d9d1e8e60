package dev.foundgine.postgres.write;

import dev.foundgine.ledger.Approval;
import dev.foundgine.ledger.Ledger;
import dev.foundgine.ledger.Receipt;
import dev.foundgine.model.Caller;
import dev.foundgine.postgres.connection.ReadStatement;
import dev.foundgine.syntax.Digests;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ledger in the {@code foundgine} schema. */
record PostgresLedger(PostgresTransaction transaction) implements Ledger {
  static final String RECEIPT_COLUMNS =
      "at, tenant, actor, role, idempotency_key, request::text, request_digest, claims::text, authority, plan_fingerprint, binding, affected, changed_rows::text, approved_by, answer";
  private static final String APPROVAL_COLUMNS =
      "tenant, actor, role, subject, approvers, details::text, state, decided_by, requested_at, expires_at";

  private static final ReadStatement RECEIPT =
      lookup(
          "SELECT id AS %s, "
              + RECEIPT_COLUMNS
              + " FROM foundgine.receipts WHERE tenant = $1 AND actor = $2 AND idempotency_key = $3");
  static final ReadStatement RECORD =
      statement(
          "INSERT INTO foundgine.receipts (id, "
              + RECEIPT_COLUMNS.replace("::text", "")
              + ") VALUES ($1, $2, $3, $4, $5, $6, $7::text::json, $8, $9::text::json, $10, $11, $12, $13, $14::text::json, $15, $16) RETURNING 1 AS %s");
  private static final ReadStatement APPROVAL_FOR =
      approvals(
          "tenant = $1 AND actor = $2 AND subject = $3 AND state <> 'used' AND expires_at > $4");
  private static final ReadStatement APPROVAL = approvals("id = $1");
  private static final ReadStatement OPEN =
      approvals(
          "tenant = $1 AND (actor = $2 OR $3 = ANY(approvers)) AND state <> 'used' AND expires_at > $4 ORDER BY state <> 'pending', requested_at, id LIMIT $5::int4");
  private static final ReadStatement PENDING =
      statement(
          "SELECT count(*)::int4 AS %s FROM foundgine.approvals WHERE tenant = $1 AND actor = $2 AND state = 'pending' AND expires_at > $3");
  private static final ReadStatement FORGET_EXPIRED =
      statement(
          "DELETE FROM foundgine.approvals WHERE tenant = $1 AND actor = $2 AND state <> 'used' AND expires_at <= $3 RETURNING 1 AS %s");
  private static final ReadStatement ADD =
      statement(
          "INSERT INTO foundgine.approvals (id, "
              + APPROVAL_COLUMNS.replace("::text", "")
              + ") VALUES ($1, $2, $3, $4, $5, $6, $7::text::json, $8, $9, $10, $11) RETURNING 1 AS %s");
  private static final ReadStatement UPDATE =
      statement(
          "UPDATE foundgine.approvals SET state = $2, decided_by = $3 WHERE id = $1 RETURNING 1 AS %s");

  /** {@code sql} has {@code %s} for the name of its first column. */
  static ReadStatement statement(String sql) {
    var marker = "f" + Digests.fingerprint(sql);
    return new ReadStatement(sql.formatted(marker), marker, false).withOnePlan(true);
  }

  private static ReadStatement lookup(String sql) {
    var statement = statement(sql);
    return new ReadStatement(statement.sql(), statement.marker(), true);
  }

  private static ReadStatement approvals(String condition) {
    return statement(
        "SELECT id AS %s, " + APPROVAL_COLUMNS + " FROM foundgine.approvals WHERE " + condition);
  }

  @Override
  public Optional<Receipt> receipt(Caller caller, String idempotencyKey) {
    return transaction
        .lookUp(RECEIPT, Tuple.of(stored(caller.tenant()), caller.id(), idempotencyKey))
        .stream()
        .findFirst()
        .map(PostgresLedger::receipt);
  }

  /** The parameters of {@link #RECORD}. */
  static Tuple parameters(Receipt r) {
    return Tuple.wrap(
        new Object[] {
          r.id(),
          utc(r.at()),
          stored(r.tenant()),
          r.actor(),
          r.role(),
          r.idempotencyKey(),
          r.request(),
          r.requestDigest(),
          r.claims(),
          r.authority(),
          r.planFingerprint(),
          r.binding(),
          r.affected(),
          r.rows(),
          r.approvedBy(),
          r.answer()
        });
  }

  @Override
  public Optional<Approval> approvalFor(Caller caller, String subject, Instant now) {
    return approvalsIn(
            transaction.ask(
                APPROVAL_FOR, Tuple.of(stored(caller.tenant()), caller.id(), subject, utc(now))))
        .findFirst();
  }

  @Override
  public Optional<Approval> approval(UUID id) {
    return approvalsIn(transaction.ask(APPROVAL, Tuple.of(id))).findFirst();
  }

  @Override
  public List<Approval> openApprovals(Caller caller, Instant now, int most) {
    return approvalsIn(
            transaction.ask(
                OPEN,
                Tuple.of(stored(caller.tenant()), caller.id(), caller.role(), utc(now), most)))
        .toList();
  }

  @Override
  public int pendingApprovals(Caller caller, Instant now) {
    return transaction
        .ask(PENDING, Tuple.of(stored(caller.tenant()), caller.id(), utc(now)))
        .iterator()
        .next()
        .getInteger(0);
  }

  @Override
  public void add(Approval a) {
    transaction.ask(FORGET_EXPIRED, Tuple.of(stored(a.tenant()), a.actor(), utc(a.requestedAt())));
    transaction.claim(
        ADD,
        Tuple.wrap(
            new Object[] {
              a.id(),
              stored(a.tenant()),
              a.actor(),
              a.role(),
              a.subject(),
              a.approvers().toArray(String[]::new),
              a.details(),
              a.state().toString(),
              a.decidedBy(),
              utc(a.requestedAt()),
              utc(a.expiresAt())
            }));
  }

  @Override
  public void update(Approval approval) {
    transaction.ask(
        UPDATE, Tuple.of(approval.id(), approval.state().toString(), approval.decidedBy()));
  }

  /** A row of the id and then {@link #RECEIPT_COLUMNS}. */
  static Receipt receipt(Row row) {
    return new Receipt(
        row.getUUID(0),
        row.getOffsetDateTime("at").toInstant(),
        tenantOf(row),
        row.getString("actor"),
        row.getString("role"),
        row.getString("idempotency_key"),
        row.getString("request"),
        row.getString("request_digest"),
        row.getString("claims"),
        row.getString("authority"),
        row.getString("plan_fingerprint"),
        row.getString("binding"),
        row.getInteger("affected"),
        row.getString("changed_rows"),
        row.getString("approved_by"),
        row.getString("answer"));
  }

  private static Stream<Approval> approvalsIn(RowSet<Row> rows) {
    return rows.stream()
        .map(
            row ->
                new Approval(
                    row.getUUID(0),
                    tenantOf(row),
                    row.getString("actor"),
                    row.getString("role"),
                    row.getString("subject"),
                    List.of(row.getArrayOfStrings("approvers")),
                    row.getString("details"),
                    Approval.State.valueOf(row.getString("state").toUpperCase(Locale.ROOT)),
                    row.getString("decided_by"),
                    row.getOffsetDateTime("requested_at").toInstant(),
                    row.getOffsetDateTime("expires_at").toInstant()));
  }

  private static String stored(@Nullable String tenant) {
    return Objects.requireNonNullElse(tenant, "");
  }

  private static @Nullable String tenantOf(Row row) {
    return row.getString("tenant").isEmpty() ? null : row.getString("tenant");
  }

  static OffsetDateTime utc(Instant instant) {
    return instant.atOffset(ZoneOffset.UTC);
  }
}
