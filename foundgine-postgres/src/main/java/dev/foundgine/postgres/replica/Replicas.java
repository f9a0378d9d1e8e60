package dev.foundgine.postgres.replica;

import dev.foundgine.execution.Call;
import dev.foundgine.execution.PoolLoad;
import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.connection.DatabaseException;
import dev.foundgine.postgres.connection.DatabaseUrl;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the server for each read outside a write. A replica gets it only after replaying up to a
 * position that the primary gave after the read arrived. So the read sees every write that was
 * confirmed before it, through whichever server, and callers need carry no token.
 */
public final class Replicas {
  private final Database primary;
  private final List<Replica> replicas;

  /**
   * Connects in the background: until a replica has proved itself, the primary answers.
   *
   * @param urls each host that they list is one replica
   * @param report is told when a replica is taken or bypassed, and why
   */
  public Replicas(Database primary, List<DatabaseUrl> urls, Consumer<String> report) {
    var position = new SharedLookup<>(() -> LogPosition.of(primary));
    this.primary = primary;
    this.replicas =
        urls.stream()
            .flatMap(url -> url.eachHost().stream())
            .map(
                url ->
                    new Replica(
                        primary.context().owner(),
                        url.addresses(),
                        () -> primary.openReplica(url),
                        position,
                        report))
            .toList();
    replicas.forEach(Replica::watch);
  }

  /** Reads replicas' URLs as {@link DatabaseUrl#parse} does, and says which one is at fault. */
  public static List<DatabaseUrl> parse(List<String> urls) {
    var parsed = new ArrayList<DatabaseUrl>();
    for (var url : urls) {
      try {
        parsed.add(DatabaseUrl.parse(url));
      } catch (DatabaseException e) {
        throw new DatabaseException(
            "Replica %d: %s".formatted(parsed.size() + 1, e.getMessage()), e);
      }
    }
    return parsed;
  }

  /** The primary's, and those of each replica that is in use. */
  public List<PoolLoad> pools() {
    var pools = new ArrayList<>(primary.pools("primary"));
    for (int i = 0; i < replicas.size(); i++) {
      pools.addAll(replicas.get(i).pools("replica" + (i + 1)));
    }
    return pools;
  }

  /** Runs {@code read} on a replica if one will do, and on the primary if not or if that fails. */
  public <T> Future<T> read(Call call, Function<Database, Future<T>> read) {
    var replica = replicas.isEmpty() ? null : leastLoaded();
    if (replica == null) {
      return read.apply(primary);
    }
    long halfOfTheTime =
        TimeUnit.NANOSECONDS.toMillis(call.deadlineNanos() - System.nanoTime()) / 2;
    replica.load.incrementAndGet();
    // Shared look-ups end on any thread, and the rest belongs on the caller's.
    Promise<Database> ready = primary.context().promise();
    replica.caughtUp().onComplete(ready);
    return ready
        .future()
        .timeout(Math.clamp(halfOfTheTime, 1, Replica.PATIENCE_MILLIS), TimeUnit.MILLISECONDS)
        .compose(database -> unlessCancelled(call, read, database))
        .andThen(done -> replica.load.decrementAndGet())
        // A recovery conflict, an unlogged table, a lost connection: the primary has the last word.
        .recover(failure -> unlessCancelled(call, read, primary));
  }

  private static <T> Future<T> unlessCancelled(
      Call call, Function<Database, Future<T>> read, Database database) {
    return call.cancellation().isCancelled()
        ? Future.failedFuture(new DatabaseException("The request was cancelled."))
        : read.apply(database);
  }

  private @Nullable Replica leastLoaded() {
    Replica best = null;
    int start = ThreadLocalRandom.current().nextInt(replicas.size());
    for (int i = 0; i < replicas.size(); i++) {
      var replica = replicas.get((start + i) % replicas.size());
      if (replica.isServing() && (best == null || replica.load.get() < best.load.get())) {
        best = replica;
      }
    }
    return best;
  }

  /** Closes the connections to the replicas, and not those to the primary. */
  public Future<Void> close() {
    return Future.join(replicas.stream().map(Replica::close).toList()).mapEmpty();
  }
}
