package dev.foundgine.postgres.connection;

import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.internal.ContextInternal;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A transaction on a connection of its own. One caller sends its statements, each after the answer
 * to the last, and has to {@link #close} it. Nothing waits for the connection or for {@code BEGIN}
 * until the first statement does. Calls fail as those of {@link Database} do.
 */
public final class OpenTransaction {
  private final ContextInternal context;
  private final Pool pool;
  private final boolean eager;
  private final long timer;
  private final Promise<Pool.Slot> borrowed = Promise.promise();
  private final Future<?> begun;
  private final Future<Pool.Slot> ready;
  private final Pool.Borrower borrower;
  private volatile boolean busy = true;
  private volatile boolean ended;
  private volatile boolean late;
  private volatile Promise<RowSet<Row>> awaited = Promise.promise();
  private boolean genericPlans = true;
  private boolean closed;

  /**
   * Only a connection that keeps {@code settings} gets them, and there the first statement does not
   * wait for the answer to {@code begin}: outside a transaction it could not write.
   */
  OpenTransaction(
      ContextInternal context,
      Pool pool,
      Object actor,
      @Nullable String settings,
      String begin,
      long deadlineNanos) {
    this.context = context;
    this.pool = pool;
    this.eager = settings != null;
    this.timer =
        context.setTimer(
            Math.max(1, TimeUnit.NANOSECONDS.toMillis(deadlineNanos - System.nanoTime())),
            id -> expire());
    var sent =
        borrowed
            .future()
            .map(
                slot -> {
                  if (settings != null) {
                    slot.link.adopt(settings);
                  }
                  return slot.link
                      .connection()
                      .query(begin)
                      .execute()
                      .transform(result -> outcome(slot, result));
                });
    this.begun = sent.compose(answer -> answer);
    this.ready = (eager ? sent : begun).map(done -> borrowed.future().result());
    this.borrower =
        new Pool.Borrower() {
          @Override
          public ContextInternal context() {
            return context;
          }

          @Override
          public Object actor() {
            return actor;
          }

          @Override
          public long deadlineNanos() {
            return deadlineNanos;
          }

          @Override
          public void use(Pool.Slot slot) {
            if (!borrowed.tryComplete(slot)) {
              pool.release(slot);
            }
          }

          @Override
          public void refuse(Throwable cause) {
            borrowed.tryFail(cause);
          }
        };
    pool.borrow(borrower);
  }

  public Future<RowSet<Row>> send(ReadStatement statement, Tuple parameters) {
    return run(connection -> {
          if (eager && statement.onePlan() != genericPlans) {
            // Not waited for: if it fails, so does the statement behind it.
            genericPlans = statement.onePlan();
            connection.query("SET LOCAL " + Session.planning(genericPlans)).execute();
          }
          return connection.preparedQuery(statement.sql()).execute(parameters);
        })
        .map(statement::checked);
  }

  /** Runs SQL of Foundgine's own that has no parameters, and may be several statements. */
  public Future<RowSet<Row>> script(String sql) {
    return run(connection -> connection.query(sql).execute());
  }

  public Future<RowSet<Row>> commit() {
    return script("COMMIT").onSuccess(done -> ended = true);
  }

  /**
   * Commits right behind {@code last}, and fails with that statement's failure if it has one. The
   * database has then rolled back. The driver must not be able to refuse its parameters.
   */
  public Future<RowSet<Row>> commitAfter(ReadStatement last, Tuple parameters) {
    if (!eager) {
      return send(last, parameters).compose(done -> commit());
    }
    return run(
        connection -> {
          var answer = connection.preparedQuery(last.sql()).execute(parameters);
          var commit = connection.query("COMMIT").execute().onSuccess(done -> ended = true);
          return commit.transform(done -> answer.compose(rows -> commit));
        });
  }

  /** Stops the statement under way, if there is one, by giving up the connection. */
  public synchronized void interrupt() {
    if (!closed
        && busy
        && !borrowed.tryFail(new DatabaseException("The request was cancelled."))
        && borrowed.future().succeeded()) {
      giveUp(borrowed.future().result());
    }
  }

  /** Rolls back unless it has committed, and returns the connection. It does not wait for that. */
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    context.owner().cancelTimer(timer);
    pool.leave(borrower);
    if (!borrowed.future().isComplete()) {
      borrowed.tryFail(new DatabaseException("The transaction was closed."));
    }
    if (borrowed.future().failed()) {
      return;
    }
    var slot = borrowed.future().result();
    if (ended) {
      pool.release(slot);
    } else if (busy) {
      giveUp(slot);
      pool.release(slot);
    } else {
      slot.link
          .connection()
          .query("ROLLBACK")
          .execute()
          .timeout(1, TimeUnit.SECONDS)
          .onFailure(failure -> giveUp(slot))
          .onComplete(done -> pool.release(slot));
    }
  }

  private Future<RowSet<Row>> run(Function<SqlConnection, Future<RowSet<Row>>> statement) {
    busy = true;
    Promise<RowSet<Row>> answer = Promise.promise();
    awaited = answer;
    if (late) {
      expire();
      return answer.future();
    }
    ready
        .compose(
            slot -> sendUnlessClosed(slot, statement).transform(result -> outcome(slot, result)))
        .compose(begun::map, failure -> begun.compose(done -> Future.failedFuture(failure)))
        .onComplete(
            result -> {
              busy = false;
              if (result.succeeded()) {
                answer.tryComplete(result.result());
              } else {
                answer.tryFail(result.cause());
              }
            });
    return answer.future();
  }

  private void expire() {
    late = true;
    awaited.tryFail(pool.lateness());
  }

  private synchronized Future<RowSet<Row>> sendUnlessClosed(
      Pool.Slot slot, Function<SqlConnection, Future<RowSet<Row>>> statement) {
    return closed
        ? Future.failedFuture(new DatabaseException("The transaction was closed."))
        : statement.apply(slot.link.connection());
  }

  private Future<RowSet<Row>> outcome(Pool.Slot slot, AsyncResult<RowSet<Row>> result) {
    if (result.succeeded()) {
      return Future.succeededFuture(result.result());
    }
    boolean dead = slot.link.isDead();
    if (dead || Read.isStalePlan(result.cause())) {
      pool.renew(slot);
    }
    return Future.failedFuture(
        dead
            ? new DatabaseException("The connection to the database was lost.", result.cause())
            : result.cause());
  }

  private void giveUp(Pool.Slot slot) {
    pool.retire(slot);
    slot.link.abandon();
  }
}
