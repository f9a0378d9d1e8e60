package dev.foundgine.postgres.replica;

import dev.foundgine.execution.PoolLoad;
import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.connection.DatabaseException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One replica: connects to it, finds out whether it has caught up, and keeps an eye on it. */
final class Replica {
  /** The longest that a read waits for a replica before it goes to the primary. */
  static final long PATIENCE_MILLIS = 250;

  /** A replica that needs longer than this to replay up to a position is bypassed. */
  private static final long CATCH_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private static final long POLL_MILLIS = 1;
  private static final long WATCH_MILLIS = 500;

  /** The connections to one run of the server. */
  private record Connected(Database database, SharedLookup<LogPosition> position) {}

  /** Reads that have been sent its way and not answered. */
  final AtomicInteger load = new AtomicInteger();

  private final Vertx vertx;
  private final String name;
  private final Supplier<Future<Database>> opener;
  private final SharedLookup<LogPosition> primary;
  private final Consumer<String> report;
  private volatile @Nullable Connected connected;
  private volatile @Nullable LogPosition latest;
  private volatile boolean serving;
  private volatile boolean closed;
  private String reported = "";

  Replica(
      Vertx vertx,
      String name,
      Supplier<Future<Database>> opener,
      SharedLookup<LogPosition> primary,
      Consumer<String> report) {
    this.vertx = vertx;
    this.name = name;
    this.opener = opener;
    this.primary = primary;
    this.report = report;
  }

  boolean isServing() {
    return serving;
  }

  /** None while it is bypassed. */
  List<PoolLoad> pools(String label) {
    var server = connected;
    return serving && server != null ? server.database().pools(label) : List.of();
  }

  /** Its connections, once it has replayed all that the primary had committed at this call. */
  Future<Database> caughtUp() {
    var server = connected;
    if (server == null) {
      return Future.failedFuture(new DatabaseException("It is not connected."));
    }
    var earlier = latest;

    var own = server.position().fresh();
    return primary
        .fresh()
        .recover(
            failure ->
                Future.failedFuture(
                    new DatabaseException("The primary does not tell its position.", failure)))
        .compose(goal -> reach(server, own, goal, earlier, System.nanoTime() + CATCH_UP_NANOS))
        .onFailure(this::bypass);
  }

  private Future<Database> reach(
      Connected server,
      Future<LogPosition> own,
      LogPosition goal,
      @Nullable LogPosition earlier,
      long giveUp) {
    return own.compose(
        position -> {
          var objection = position.objection(goal, earlier);
          if (objection.isPresent()) {
            return Future.failedFuture(new DatabaseException(objection.get()));
          }
          if (position.bytes() >= goal.bytes()) {
            return Future.succeededFuture(server.database());
          }
          if (System.nanoTime() - giveUp > 0) {
            return Future.failedFuture(new TimeoutException());
          }
          var again = vertx.timer(POLL_MILLIS).compose(waited -> server.position().fresh());
          return reach(server, again, goal, earlier, giveUp);
        });
  }

  /** Tests it now and then, until it is closed. Only this takes a replica back. */
  void watch() {
    if (closed) {
      return;
    }
    connect()
        .compose(done -> caughtUp().timeout(PATIENCE_MILLIS, TimeUnit.MILLISECONDS))
        .onComplete(database -> become(true, "Reads go to the replica " + name + "."), this::bypass)
        .onComplete(
            done -> {
              if (!closed) {
                vertx.setTimer(WATCH_MILLIS, id -> watch());
              }
            });
  }

  private Future<?> connect() {
    return connected != null
        ? Future.succeededFuture()
        : opener
            .get()
            .andThen(
                opened -> {
                  if (opened.succeeded()) {
                    adopt(opened.result());
                  }
                });
  }

  private synchronized void adopt(Database database) {
    if (closed) {
      database.close();
      return;
    }
    latest = null;
    connected =
        new Connected(
            database,
            new SharedLookup<>(
                () ->
                    LogPosition.of(database)
                        .onComplete(position -> latest = position, failure -> drop(database))));
  }

  /** Closing its connections fails the reads that are stuck there, which then go to the primary. */
  private Future<Void> drop(Database database) {
    synchronized (this) {
      var server = connected;
      if (server == null || !server.database().equals(database)) {
        return Future.succeededFuture();
      }
      connected = null;
    }
    return database.close();
  }

  private void bypass(Throwable cause) {
    var reason =
        switch (cause) {
          case TimeoutException late -> "It lags behind the primary, or is slow to answer.";
          case PgException refused -> "It says: " + refused.getErrorMessage() + ".";
          default -> cause.getMessage();
        };
    become(false, "The replica " + name + " is bypassed. " + reason);
  }

  private synchronized void become(boolean usable, String news) {
    serving = usable && !closed;
    if (!closed && !news.equals(reported)) {
      reported = news;
      report.accept(news);
    }
  }

  Future<Void> close() {
    Connected server;
    synchronized (this) {
      closed = true;
      serving = false;
      server = connected;
    }
    return server == null ? Future.succeededFuture() : drop(server.database());
  }
}
