package dev.foundgine.postgres.connection;

import dev.foundgine.execution.PoolLoad;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.internal.ContextInternal;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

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
  private final Hosts hosts;
  private final boolean pooled;
  private final Session session;

  /** Connections that serve one statement at a time, so that a slow one holds up no other. */
  private final Pool exclusive;

  private final Pool lookups;

  /** One connection that no caller's statement can hold up. Only replicas need it. */
  private final Pool monitoring;

  private Database(ContextInternal home, Hosts hosts, int size, Session custom) {
    this.home = home;
    this.hosts = hosts;
    this.pooled = hosts.pooled();
    var generic = new Session(custom.zone(), custom.timeout(), true);
    int depth = pooled ? 1 : PIPELINE_DEPTH;
    this.session = custom;
    this.exclusive =
        new Pool(
            size, 1, context -> hosts.connect(context, custom, pooled ? 1 : TRANSACTION_DEPTH));
    this.lookups =
        new Pool(
            pooled ? size : Math.ceilDiv(size, 4),
            depth,
            context -> hosts.connect(context, generic, depth));
    this.monitoring = new Pool(1, 1, context -> hosts.connect(context, generic, 1));
  }

  /**
   * Connects, or fails with a {@link DatabaseException}. The caller closes the result.
   *
   * @param zone the time zone in which statements run
   * @param timeout the longest that the database lets a statement run
   */
  public static Future<Database> open(Vertx vertx, DatabaseUrl url, ZoneId zone, Duration timeout) {
    var home = (ContextInternal) vertx.getOrCreateContext();
    var session = new Session(zone, timeout, false);
    return open(home, url, session, () -> Hosts.find(home, url, session));
  }

  /** Connects to another server with the same settings, for as long as that is not restarted. */
  public Future<Database> openReplica(DatabaseUrl url) {
    return open(home, url, session, () -> Hosts.Pinned.find(home, url, session));
  }

  private static Future<Database> open(
      ContextInternal home, DatabaseUrl url, Session session, Supplier<Future<Hosts>> finder) {
    return home.<Void>succeededFuture()
        .compose(onContext -> finder.get())
        .map(
            hosts ->
                new Database(home, Watchdog.over(home, hosts, session), url.poolSize(), session))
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
    return read(Pool.ANYONE, statement, parameters, deadlineNanos, stop -> {});
  }

  /**
   * The same, in {@code actor}'s turn; {@code onCancel} is given the action that stops the
   * statement.
   */
  public Future<RowSet<Row>> read(
      Object actor,
      ReadStatement statement,
      Tuple parameters,
      long deadlineNanos,
      Consumer<Runnable> onCancel) {
    var read =
        new Read(
            context(),
            statement.lookup() && !lookups.isBlocked() ? lookups : exclusive,
            actor,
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
    return begin(Pool.ANYONE, isolation, lockWait, deadlineNanos);
  }

  /** The same, in {@code actor}'s turn. */
  public OpenTransaction begin(
      Object actor, Isolation isolation, Duration lockWait, long deadlineNanos) {
    var begin =
        session.beginWriting(
            isolation, lockWait, Duration.ofNanos(deadlineNanos - System.nanoTime()), pooled);
    return new OpenTransaction(
        context(),
        exclusive,
        actor,
        pooled ? null : session.forWrites(isolation, lockWait),
        begin,
        deadlineNanos);
  }

  /** Runs a statement of Foundgine's own, to which the callers' timeout does not apply. */
  public Future<RowSet<Row>> inspect(ReadStatement statement, Tuple parameters) {
    return new Read(
            context(),
            exclusive,
            Pool.ANYONE,
            statement,
            parameters,
            after(INSPECTION_TIMEOUT),
            session)
        .start();
  }

  /** Runs a quick statement of Foundgine's own, however busy the other connections are. */
  public Future<RowSet<Row>> monitor(ReadStatement statement) {
    return new Read(
            home,
            monitoring,
            Pool.ANYONE,
            statement,
            Tuple.tuple(),
            after(PING_TIMEOUT),
            pooled ? session : null)
        .start();
  }

  /** Whether the database answers now. It never fails. */
  public Future<Boolean> ping() {
    return read(PING, Tuple.tuple(), after(PING_TIMEOUT)).map(true).otherwise(false);
  }

  public List<PoolLoad> pools(String server) {
    return List.of(exclusive.load(server), lookups.load(server + "-lookups"));
  }

  /** Whether a pooler such as PgBouncer stands in front of the database. */
  public boolean isPooled() {
    return pooled;
  }

  public Future<Void> close() {
    hosts.close();
    return Future.join(exclusive.close(), lookups.close(), monitoring.close()).mapEmpty();
  }

  /** The context on which the futures of a call from this thread complete. */
  public ContextInternal context() {
    var current = ContextInternal.current();
    return current != null && current.owner() == home.owner() ? current : home;
  }

  private static long after(Duration duration) {
    return System.nanoTime() + duration.toNanos();
  }
}
