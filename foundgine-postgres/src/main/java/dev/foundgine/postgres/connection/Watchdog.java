package dev.foundgine.postgres.connection;

import io.vertx.core.Future;
import io.vertx.core.internal.ContextInternal;
import io.vertx.pgclient.PgException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells a dead network from a slow statement, which look alike from one connection. When an answer
 * is long in coming, it asks on another what became of it, and hangs up if none is on its way.
 */
final class Watchdog implements Hosts {
  private static final long LEAST_SILENCE_MILLIS = 500;
  private static final long LEAST_PATIENCE_MILLIS = 1_000;

  /** The backends that are waiting for their client, and have been for some time. */
  private static final String WAITING =
      """
      SELECT pid FROM pg_catalog.pg_stat_activity
      WHERE usename = session_user AND wait_event = 'ClientRead'
        AND state_change < now() - interval '%d ms'
      """;

  /** A connection's count of answers, and since when it has been waiting for the next. */
  private record Silence(long answers, long sinceNanos) {}

  private final ContextInternal home;
  private final Hosts hosts;
  private final Session session;
  private final long silenceMillis;
  private final long patienceMillis;
  private final Map<Link, Silence> links = new ConcurrentHashMap<>();
  private volatile boolean closed;

  /** Kept only while there is something to ask, so that its own silence is news. */
  private @Nullable Future<Link> witness;

  private Watchdog(ContextInternal home, Hosts hosts, Session session) {
    this.home = home;
    this.hosts = hosts;
    this.session = session;
    this.silenceMillis = Math.max(LEAST_SILENCE_MILLIS, session.timeout().toMillis() / 4);
    this.patienceMillis = Math.max(LEAST_PATIENCE_MILLIS, session.timeout().toMillis() / 2);
  }

  /** A pooler's process ids are made up, and it may keep any question waiting in its own queue. */
  static Hosts over(ContextInternal home, Hosts hosts, Session session) {
    if (hosts.pooled()) {
      return hosts;
    }
    var watchdog = new Watchdog(home, hosts, session);
    watchdog.lookLater();
    return watchdog;
  }

  @Override
  public Future<Link> connect(ContextInternal caller, Session settings, int depth) {
    return hosts
        .connect(caller, settings, depth)
        .onSuccess(link -> links.put(link, new Silence(link.answers(), System.nanoTime())));
  }

  @Override
  public boolean pooled() {
    return false;
  }

  @Override
  public void close() {
    closed = true;
    dismissWitness();
    hosts.close();
  }

  private void lookLater() {
    if (!closed) {
      home.setTimer(silenceMillis / 4, id -> look().onComplete(done -> lookLater()));
    }
  }

  private Future<?> look() {
    long now = System.nanoTime();
    links.keySet().removeIf(Link::isDead);
    links.replaceAll((link, seen) -> isStill(link, seen) ? seen : new Silence(link.answers(), now));
    var seen = Map.copyOf(links);
    var suspects =
        seen.entrySet().stream()
            .filter(each -> now - each.getValue().sinceNanos() >= silenceMillis * 1_000_000)
            .toList();
    if (suspects.isEmpty() || closed) {
      dismissWitness();
      return Future.succeededFuture();
    }
    return askWhoWaits()
        .onSuccess(
            waiting ->
                hangUp(
                    suspects.stream()
                        .filter(each -> waiting.contains(each.getKey().connection().processId()))
                        .toList()))
        .recover(
            failure -> {
              dismissWitness();
              if (isAnswer(failure) || hasHeardSince(seen)) {
                return home.timer(silenceMillis).mapEmpty();
              }
              hangUp(List.copyOf(seen.entrySet()));
              return Future.succeededFuture();
            });
  }

  private synchronized Future<Set<Integer>> askWhoWaits() {
    if (witness == null) {
      witness = hosts.connect(home, session, 1);
    }
    return witness
        .compose(link -> link.connection().query(WAITING.formatted(silenceMillis / 2)).execute())
        .map(rows -> rows.stream().map(row -> row.getInteger(0)).collect(Collectors.toSet()))
        .timeout(patienceMillis, TimeUnit.MILLISECONDS);
  }

  private synchronized void dismissWitness() {
    if (witness != null) {
      witness.onSuccess(Link::close);
      witness = null;
    }
  }

  private static void hangUp(List<Map.Entry<Link, Silence>> silent) {
    silent.stream()
        .filter(each -> isStill(each.getKey(), each.getValue()))
        .forEach(each -> each.getKey().hangUp());
  }

  private static boolean isStill(Link link, Silence seen) {
    return link.isWaiting() && link.answers() == seen.answers();
  }

  /** Whether any connection has had an answer, or been made, since it was seen. */
  private boolean hasHeardSince(Map<Link, Silence> seen) {
    return links.keySet().stream()
        .filter(link -> !link.isDead())
        .anyMatch(link -> !seen.containsKey(link) || link.answers() != seen.get(link).answers());
  }

  /** A database that refuses the witness can at least be reached. */
  private static boolean isAnswer(Throwable failure) {
    return failure instanceof PgException || failure.getCause() instanceof PgException;
  }
}
