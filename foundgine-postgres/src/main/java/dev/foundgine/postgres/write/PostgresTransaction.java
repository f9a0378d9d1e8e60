package dev.foundgine.postgres.write;

import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.Contention;
import dev.foundgine.execution.Transaction;
import dev.foundgine.ledger.Ledger;
import dev.foundgine.ledger.Receipt;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.connection.OpenTransaction;
import dev.foundgine.postgres.connection.ReadStatement;
import dev.foundgine.postgres.sql.Blame;
import dev.foundgine.postgres.sql.ChangeSql;
import dev.foundgine.postgres.sql.Schema;
import io.vertx.core.Future;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A write's transaction: {@code SERIALIZABLE}, or {@code REPEATABLE READ} where that is enough. */
public final class PostgresTransaction implements Transaction {
  /**
   * Then it starts again. PostgreSQL takes a second to find each deadlock, and a crowd makes many
   * in a row.
   */
  private static final Duration LOCK_WAIT = Duration.ofMillis(250);

  private final Database database;
  private final Call call;

  private final Schema schema;
  private final Function<Throwable, RuntimeException> failures;
  private final Set<Entity> changed = new LinkedHashSet<>();
  private final Snapshot snapshot = new Snapshot();
  private Database.Isolation isolation = Database.Isolation.SERIALIZABLE;
  private @Nullable OpenTransaction begun;
  private volatile boolean committing;
  private String undo = "ROLLBACK";

  /** {@code failures} turns what the database reports into what a caller may be told. */
  public PostgresTransaction(
      Database database, Call call, Schema schema, Function<Throwable, RuntimeException> failures) {
    this.database = database;
    this.call = call;
    this.schema = schema;
    this.failures = failures;
  }

  private synchronized OpenTransaction open() {
    if (begun == null) {
      var open = database.begin(call.caller().who(), isolation, LOCK_WAIT, call.deadlineNanos());
      begun = open;
      call.cancellation()
          .onCancel(
              () -> {
                if (!committing) {
                  open.interrupt();
                }
              });
    }
    return begun;
  }

  @Override
  public synchronized void relyOnConstraints() {
    isolation = Database.Isolation.REPEATABLE_READ;
  }

  public Future<RowSet<Row>> read(ReadStatement statement, Tuple parameters) {
    return open().send(statement, parameters);
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  @Override
  public void confirmReads() {
    if (snapshot.isOutdated(this)) {
      throw new Contention(false);
    }
  }

  @Override
  public Ledger ledger() {
    return new PostgresLedger(this);
  }

  @Override
  public void checkDeferredConstraints() {
    await(open().script("SET CONSTRAINTS ALL IMMEDIATE"), this::deferredViolation);
  }

  @Override
  public void commit() {
    committing = true;
    await(open().commit(), this::commitFailure);
  }

  @Override
  public void commit(Receipt receipt) {
    committing = true;
    await(
        open().commitAfter(PostgresLedger.RECORD, PostgresLedger.parameters(receipt)),
        this::commitFailure);
  }

  @Override
  public synchronized void close() {
    if (begun != null) {
      begun.close();
    }
  }

  /** Reads what is committed now, on a connection that is not the transaction's. */
  RowSet<Row> lookUp(ReadStatement statement, Tuple parameters) {
    return await(
        database.read(call.caller().who(), statement, parameters, call.deadlineNanos(), stop -> {}),
        failures);
  }

  RowSet<Row> ask(ReadStatement statement, Tuple parameters) {
    return await(open().send(statement, parameters), failures);
  }

  /** Runs a statement of the ledger, in which a duplicate means that another got there first. */
  RowSet<Row> claim(ReadStatement statement, Tuple parameters) {
    return await(
        open().send(statement, parameters),
        failure ->
            failure instanceof PgException refused && "23505".equals(refused.getSqlState())
                ? new Contention(false)
                : failures.apply(failure));
  }

  RowSet<Row> change(
      ReadStatement statement,
      ChangeSql sql,
      Arguments arguments,
      Entity entity,
      List<Member.Stored> fields) {
    changed.add(entity);
    return await(
        open().send(statement, sql.bind(arguments)),
        failure -> {
          var translated = violation(failure, entity, fields);
          return failure instanceof PgException refused && translated instanceof Refusal general
              ? await(
                  sql.blame().place(refused, general, arguments, this::askAfterFailure), failures)
              : translated;
        });
  }

  /** On the same connection, since behind a pooler another could wait for this one. */
  public Future<RowSet<Row>> askAfterFailure(ReadStatement statement, Tuple parameters) {
    return open().script(undo).compose(undone -> open().send(statement, parameters));
  }

  /** Ends a transaction that has failed, so that its connection can be asked why. */
  void rollBack() {
    script(undo);
  }

  /** For a rehearsal, in which a failed write goes back only as far as its savepoint. */
  public void undoWith(String sql) {
    undo = sql;
  }

  /** Runs SQL that has no parameters. */
  public void script(String sql) {
    script(sql, failures);
  }

  public void script(String sql, Function<Throwable, RuntimeException> ownFailures) {
    await(open().script(sql), ownFailures);
  }

  private RuntimeException commitFailure(Throwable failure) {
    if (failure instanceof PgException refused) {
      if ("23505".equals(refused.getSqlState()) && "foundgine".equals(refused.getSchema())) {
        return new Contention(false);
      }
      if (isDefinite(refused)) {
        return deferredViolation(failure);
      }
    }
    return Refusal.unavailable(
        "outcome_unknown",
        "The database did not confirm the commit, so the write may or may not have happened.",
        "Send the same request again, with the same idempotencyKey: it will happen once.");
  }

  /** Only a violation, a collision or a missing right says for certain that it did not commit. */
  private static boolean isDefinite(PgException failure) {
    return Violations.isViolation(failure)
        || String.valueOf(failure.getSqlState()).matches("40001|40P01|55P03|42...");
  }

  private RuntimeException deferredViolation(Throwable failure) {
    var table = failure instanceof PgException refused ? refused.getTable() : null;
    var entity =
        changed.stream()
            .filter(each -> schema.table(each).name().equals(table))
            .findFirst()
            .or(() -> changed.stream().findFirst());
    return entity.isEmpty()
        ? failures.apply(failure)
        : violation(failure, entity.get(), entity.get().members(Member.Stored.class));
  }

  private RuntimeException violation(Throwable failure, Entity entity, List<Member.Stored> fields) {
    return failure instanceof PgException refused
            && Violations.isViolation(refused)
            && !Blame.isUntranslatable(refused)
        ? new Violations(schema, this).refusal(refused, entity, fields)
        : failures.apply(failure);
  }

  /** Waits for {@code future}, and throws what {@code failures} makes of its failure. */
  public static <T> T await(Future<T> future, Function<Throwable, RuntimeException> failures) {
    try {
      return future.toCompletionStage().toCompletableFuture().join();
    } catch (CompletionException e) {
      throw failures.apply(Objects.requireNonNullElse(e.getCause(), e));
    }
  }
}
