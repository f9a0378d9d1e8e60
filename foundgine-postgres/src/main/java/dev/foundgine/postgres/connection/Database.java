package dev.foundgine.postgres.connection;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.internal.ContextInternal;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.time.ZoneId;
import java.util.function.Consumer;

/**
 * The connections to one database. Any thread may call it; a future completes on the caller's
 * Vert.x context if it has one.
 *
 * <p>A call fails with the driver's {@code PgException} if PostgreSQL refuses the statement, with
 * {@code TimeoutException} at its deadline, and with {@link DatabaseException} if there is no
 * connection to be had.
 */
public final class Database {
  private static final int PIPELINE_DEPTH = 256;

  /** A transaction's settings, BEGIN, choice of planning and first statement go together. */
  private static final int TRANSACTION_DEPTH = 4;

  private static final Duration PING_TIMEOUT = Duration.ofSeconds(2);
  private static final Duration INSPECTION_TIMEOUT = Duration.ofMinutes(1);
  private static final ReadStatement PING = new ReadStatement("SELECT 1 AS ping", "ping", true);

  private final ContextInternal home;
  private final boolean pooled;
  private final Session session;

  /** Connections that serve one statement at a time, so that a slow one holds up no other. */
  private final Pool exclusive;

  private final Pool lookups;

  private Database(ContextInternal home, Connector connector, ZoneId zone, Duration timeout) {
    this.home = home;
    this.pooled = connector.pooled();
    var custom = new Session(zone, timeout, false);
    var generic = new Session(zone, timeout, true);
    int size = connector.url().poolSize();
    int depth = pooled ? 1 : PIPELINE_DEPTH;
    this.session = custom;
    this.exclusive =
        new Pool(
            size, 1, context -> connector.connect(context, custom, pooled ? 1 : TRANSACTION_DEPTH));
    this.lookups =
        new Pool(
            pooled ? size : Math.ceilDiv(size, 4),
            depth,
            context -> connector.connect(context, generic, depth));
  }

  /**
   * Connects, or fails with a {@link DatabaseException}. The caller closes the result.
   *
   * @param zone the time zone in which statements run
   * @param timeout the longest that the database lets a statement run
   */
  public static Future<Database> open(Vertx vertx, DatabaseUrl url, ZoneId zone, Duration timeout) {
    var home = (ContextInternal) vertx.getOrCreateContext();
    return home.<Void>succeededFuture()
        .compose(onContext -> Connector.probe(home, url))
        .map(connector -> new Database(home, connector, zone, timeout))
        .compose(
            database ->
                database
                    // Settings that the server refuses are better found now than by a caller.
                    .inspect(PING, Tuple.tuple())
                    // Look-ups get a connection before the other reads can use up the server's.
                    .compose(checked -> database.ping())
                    .map(database)
                    .recover(
                        failure ->
                            database
                                .close()
                                .transform(
                                    closed -> Future.failedFuture(Diagnosis.of(url, failure)))));
  }

  /**
   * Runs a statement, read-only.
   *
   * @param deadlineNanos when to give up, on {@link System#nanoTime}; waiting for a connection
   *     counts
   */
  public Future<RowSet<Row>> read(ReadStatement statement, Tuple parameters, long deadlineNanos) {
    return read(statement, parameters, deadlineNanos, stop -> {});
  }

  /** The same; {@code onCancel} is given the action that stops the statement. */
  public Future<RowSet<Row>> read(
      ReadStatement statement, Tuple parameters, long deadlineNanos, Consumer<Runnable> onCancel) {
    var read =
        new Read(
            context(),
            statement.lookup() ? lookups : exclusive,
            statement,
            parameters,
            deadlineNanos,
            pooled ? session : null);
    var answer = read.start();
    onCancel.accept(read::cancel);
    return answer;
  }

  public enum Isolation {
    READ_COMMITTED,
    REPEATABLE_READ,
    SERIALIZABLE
  }

  /**
   * Begins a transaction that may write, and waits for a lock no longer than {@code lockWait}. The
   * caller closes it.
   */
  public OpenTransaction begin(Isolation isolation, Duration lockWait, long deadlineNanos) {
    var begin =
        session.beginWriting(
            isolation, lockWait, Duration.ofNanos(deadlineNanos - System.nanoTime()), pooled);
    return new OpenTransaction(
        context(),
        exclusive,
        pooled ? null : session.forWrites(isolation, lockWait),
        begin,
        deadlineNanos);
  }

  /** Runs a statement of Foundgine's own, to which the callers' timeout does not apply. */
  public Future<RowSet<Row>> inspect(ReadStatement statement, Tuple parameters) {
    return new Read(context(), exclusive, statement, parameters, after(INSPECTION_TIMEOUT), session)
        .start();
  }

  /** Whether the database answers now. It never fails. */
  public Future<Boolean> ping() {
    return read(PING, Tuple.tuple(), after(PING_TIMEOUT)).map(true).otherwise(false);
  }

  /** Whether a pooler such as PgBouncer stands in front of the database. */
  public boolean isPooled() {
    return pooled;
  }

  public Future<Void> close() {
    return Future.join(exclusive.close(), lookups.close()).mapEmpty();
  }

  private ContextInternal context() {
    var current = ContextInternal.current();
    return current != null && current.owner() == home.owner() ? current : home;
  }

  private static long after(Duration duration) {
    return System.nanoTime() + duration.toNanos();
  }
}
