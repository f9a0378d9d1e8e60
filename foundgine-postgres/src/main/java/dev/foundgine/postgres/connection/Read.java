package dev.foundgine.postgres.connection;

import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.internal.ContextInternal;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One call of a statement, from the queue for a connection to its answer or its deadline. */
final class Read implements Pool.Borrower {
  /** How long past its deadline a statement may hold a connection before that is given up. */
  private static final long GRACE_MILLIS = 1_000;

  /** A pipeline that answers nothing for this long is waiting for a lock, or is dead. */
  private static final long BLOCKED_MILLIS = 250;

  private final ContextInternal context;
  private final Pool pool;
  private final Object actor;
  private final ReadStatement statement;
  private final Tuple parameters;
  private final long deadlineNanos;
  private final @Nullable Session transaction;
  private final Promise<RowSet<Row>> answer;
  private volatile Pool.@Nullable Slot holding;
  private volatile long timer;
  private volatile boolean retried;
  private volatile boolean bundled;

  /**
   * Prepares a call.
   *
   * @param transaction the settings for a transaction of its own; null to use the connection's
   */
  Read(
      ContextInternal context,
      Pool pool,
      Object actor,
      ReadStatement statement,
      Tuple parameters,
      long deadlineNanos,
      @Nullable Session transaction) {
    this.context = context;
    this.pool = pool;
    this.actor = actor;
    this.statement = statement;
    this.parameters = parameters;
    this.deadlineNanos = deadlineNanos;
    this.transaction = transaction;
    this.answer = context.promise();
    this.bundled = statement.small() && transaction == null;
  }

  Future<RowSet<Row>> start() {
    long left = nanosLeft();
    if (left <= 0) {
      return context.failedFuture(late());
    }
    timer = context.setTimer(TimeUnit.NANOSECONDS.toMillis(left) + 1, id -> expire());
    pool.borrow(this);
    return answer.future();
  }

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
    holding = slot;
    slot.link.adopt(Session.forReads(statement.keptPlan() && transaction == null));
    var connection = slot.link.connection();
    if (transaction == null) {
      send(slot.link).onComplete(result -> finish(slot, result));
      return;
    }
    connection
        .query(transaction.begin(Duration.ofNanos(nanosLeft())))
        .execute()
        .compose(begun -> send(slot.link))
        .eventually(() -> connection.query("ROLLBACK").execute().onFailure(e -> pool.retire(slot)))
        .onComplete(result -> finish(slot, result));
  }

  @Override
  public void refuse(Throwable cause) {
    context.owner().cancelTimer(timer);
    answer.tryFail(cause);
  }

  private Future<RowSet<Row>> send(Link link) {
    if (nanosLeft() <= 0 || answer.future().isComplete()) {
      return Future.failedFuture(late());
    }
    return bundled
        ? link.bundler().send(statement.sql(), parameters)
        : link.connection().preparedQuery(statement.sql()).execute(parameters);
  }

  private void finish(Pool.Slot slot, AsyncResult<RowSet<Row>> result) {
    holding = null;
    if (result.failed()) {
      fail(slot, result.cause());
    } else if (statement.isAnsweredBy(result.result())) {
      pool.release(slot);
      context.owner().cancelTimer(timer);
      answer.tryComplete(result.result());
    } else {
      pool.retire(slot);
      pool.release(slot);
      refuse(ReadStatement.mixedUp());
    }
  }

  private void fail(Pool.Slot slot, Throwable cause) {
    boolean dead = slot.link.isDead();
    boolean spoiled = dead || isStalePlan(cause);
    if (spoiled) {
      pool.renew(slot);
    }
    pool.release(slot);
    if (nanosLeft() <= 0) {
      refuse(late());
    } else if (spoiled && !retried) {
      retried = true;
      pool.borrow(this);
    } else if (bundled && !dead) {
      // The failure may be another caller's.
      bundled = false;
      pool.borrow(this);
    } else {
      refuse(
          dead ? new DatabaseException("The connection to the database was lost.", cause) : cause);
    }
  }

  /** Whether a table has changed under a cached statement. The message may be in any language. */
  static boolean isStalePlan(Throwable cause) {
    return cause instanceof PgException failure
        && failure.getSqlState().equals("0A000")
        && "RevalidateCachedQuery".equals(failure.getRoutine());
  }

  private void expire() {
    pool.leave(this);
    if (holding != null) {
      context.setTimer(GRACE_MILLIS, id -> abandonOverdue());
    }
    answer.tryFail(pool.lateness());
  }

  /**
   * A transaction of its own has a timeout that ends at the deadline, so only a dead connection is
   * still silent. Behind a pooler nothing else would notice, and the idle ones are likely dead too.
   */
  private void abandonOverdue() {
    var slot = holding;
    if (slot != null && transaction != null) {
      pool.renew(slot);
    }
    abandon();
  }

  /** Gives the call up, and stops its statement. A look-up is left to finish if it can. */
  void cancel() {
    pool.leave(this);
    retried = true;
    if (statement.lookup()) {
      abandonOnceBlocked();
    } else {
      abandon();
    }
    refuse(new DatabaseException("The request was cancelled."));
  }

  /** The look-ups that share the connection are then sent again on another. */
  private void abandonOnceBlocked() {
    var slot = holding;
    if (slot != null) {
      long answers = slot.link.answers();
      context.setTimer(
          BLOCKED_MILLIS,
          id -> {
            if (slot.link.answers() == answers) {
              abandon();
            } else {
              abandonOnceBlocked();
            }
          });
    }
  }

  private void abandon() {
    var slot = holding;
    if (slot != null) {
      pool.retire(slot);
      slot.link.abandon();
    }
  }

  private long nanosLeft() {
    return deadlineNanos - System.nanoTime();
  }

  private static TimeoutException late() {
    return new TimeoutException("The database did not answer in time.");
  }
}
