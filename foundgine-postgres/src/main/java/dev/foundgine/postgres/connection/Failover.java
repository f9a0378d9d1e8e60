package dev.foundgine.postgres.connection;

import io.vertx.core.Future;
import io.vertx.core.internal.ContextInternal;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps all connections on one of a URL's hosts, of the kind that {@code target_session_attrs} asks
 * for. When that host fails or changes its part, they all move to another.
 */
final class Failover implements Hosts {
  private static final System.Logger LOG = System.getLogger("dev.foundgine");
  private static final long WATCH_MILLIS = 1_000;

  private record Candidate(Connector host, HostState state) {}

  private final ContextInternal home;
  private final Session session;
  private final List<DatabaseUrl> urls;
  private final String target;
  private final Set<Link> links = Collections.newSetFromMap(new WeakHashMap<>());
  private volatile @Nullable Connector current;
  private volatile boolean pooled;
  private final Map<Long, Integer> latestTimelines = new ConcurrentHashMap<>();
  private volatile boolean closed;
  private @Nullable Future<Connector> election;

  private Failover(ContextInternal home, DatabaseUrl url, Session session) {
    this.home = home;
    this.session = session;
    this.urls = url.eachHost();
    // libpq's default is "any", which would put a server that writes on a standby.
    this.target = url.parameter("target_session_attrs").orElse("primary");
  }

  static Future<Hosts> start(ContextInternal home, DatabaseUrl url, Session session) {
    var failover = new Failover(home, url, session);
    return failover
        .elect(failover.urls)
        .map(
            first -> {
              if (failover.urls.size() > 1) {
                failover.watch();
              }
              return failover;
            });
  }

  @Override
  public Future<Link> connect(ContextInternal caller, Session settings, int depth) {
    var host = Objects.requireNonNull(current);
    return connect(host, caller, settings, depth)
        .recover(
            failure ->
                successorOf(host)
                    .compose(
                        next -> connect(next, caller, settings, depth),
                        none -> Future.failedFuture(failure)));
  }

  private Future<Link> connect(
      Connector host, ContextInternal caller, Session settings, int depth) {
    return HostState.connectIf(host, caller, settings, depth, this::objection)
        .map(link -> enrol(host, link));
  }

  private synchronized Link enrol(Connector host, Link link) {
    if (!host.equals(current)) {
      link.close();
      throw HostState.unusable(host.url(), "another host has taken its place");
    }
    links.add(link);
    return link;
  }

  private Optional<String> objection(HostState state) {
    boolean suits =
        switch (target) {
          case "primary" -> !state.standby();
          case "standby" -> state.standby();
          case "read-write" -> !state.readOnly();
          case "read-only" -> state.readOnly();
          default -> true;
        };
    if (!suits) {
      var part =
          state.standby() ? "a standby" : state.readOnly() ? "a read-only primary" : "a primary";
      return Optional.of("it is %s, and target_session_attrs is %s".formatted(part, target));
    }
    // What was written to a former primary would be lost.
    int latest = latestTimelines.merge(state.cluster(), state.timeline(), Math::max);
    return !state.standby() && state.timeline() < latest
        ? Optional.of("a standby has been promoted in its place")
        : Optional.empty();
  }

  /** Callers who find the same host gone share one search. */
  private synchronized Future<Connector> successorOf(Connector gone) {
    if (!gone.equals(current)) {
      return Future.succeededFuture(current);
    }
    if (election == null || election.isComplete()) {
      election = elect(urls.stream().filter(url -> !url.equals(gone.url())).toList());
    }
    return election;
  }

  /**
   * Asks all at once: of two that claim to be the primary, the first is not always the true one.
   */
  private Future<Connector> elect(List<DatabaseUrl> among) {
    var asked = among.stream().map(this::candidate).toList();
    return Future.join(asked)
        .transform(
            all ->
                asked.stream()
                    .filter(Future::succeeded)
                    .map(Future::result)
                    .min(Comparator.comparingInt(this::rank))
                    .map(best -> Future.succeededFuture(moveTo(best)))
                    .orElseGet(
                        () ->
                            Future.failedFuture(
                                new DatabaseException(
                                    asked.stream()
                                        .map(each -> each.cause().getMessage())
                                        .collect(Collectors.joining(" "))))));
  }

  private int rank(Candidate candidate) {
    return switch (target) {
      case "any" -> 0;
      case "prefer-standby" -> candidate.state().standby() ? 0 : 1;
      default -> -candidate.state().timeline();
    };
  }

  private Future<Candidate> candidate(DatabaseUrl url) {
    return home.<Void>succeededFuture()
        .compose(onContext -> Connector.probe(home, url))
        .compose(host -> HostState.of(host, home, session).map(state -> new Candidate(host, state)))
        .compose(
            found ->
                objection(found.state())
                    .map(reason -> Future.<Candidate>failedFuture(HostState.unusable(url, reason)))
                    .orElse(Future.succeededFuture(found)));
  }

  private Connector moveTo(Candidate next) {
    var host = next.host();
    List<Link> old;
    synchronized (this) {
      if (current == null) {
        pooled = host.pooled();
      } else {
        LOG.log(
            System.Logger.Level.WARNING, "The database is now at " + host.url().addresses() + ".");
      }
      // The pools were made for the first host.
      host = new Connector(host.url(), host.ways(), pooled);
      current = host;

      old = List.copyOf(links);
      links.clear();
    }
    old.forEach(Link::hangUp);
    return host;
  }

  /**
   * Connections that stay open would otherwise hide a change: those to a host that has fallen
   * silent, and those to a pooler whose server has become a standby.
   */
  private void watch() {
    if (!closed) {
      connect(home, session, 1)
          .onComplete(this::watch, failure -> home.setTimer(WATCH_MILLIS, id -> watch()));
    }
  }

  private void watch(Link link) {
    home.timer(WATCH_MILLIS)
        .compose(waited -> HostState.of(Objects.requireNonNull(current), link))
        .onComplete(
            state -> {
              if (!closed && state.succeeded() && objection(state.result()).isEmpty()) {
                watch(link);
              } else {
                link.close();
                watch();
              }
            });
  }

  @Override
  public boolean pooled() {
    return pooled;
  }

  @Override
  public void close() {
    closed = true;
  }
}
