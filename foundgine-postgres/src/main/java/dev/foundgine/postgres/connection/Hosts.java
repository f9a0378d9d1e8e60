package dev.foundgine.postgres.connection;

import io.vertx.core.Future;
import io.vertx.core.internal.ContextInternal;
import java.util.Optional;

/** Where a database's connections come from. */
interface Hosts {
  /** Connects once, to find the host that the URL means. */
  static Future<Hosts> find(ContextInternal home, DatabaseUrl url, Session session) {
    return url.eachHost().size() == 1 && url.parameter("target_session_attrs").isEmpty()
        ? Connector.probe(home, url).map(Only::new)
        : Failover.start(home, url, session);
  }

  /**
   * A new connection on the caller's event loop.
   *
   * @param depth how many statements may be under way on it at once
   */
  Future<Link> connect(ContextInternal caller, Session session, int depth);

  /** Whether a pooler stands in between. */
  boolean pooled();

  default void close() {}

  /** One host, whatever runs there. */
  record Only(Connector connector) implements Hosts {
    @Override
    public Future<Link> connect(ContextInternal caller, Session session, int depth) {
      return connector.connect(caller, session, depth);
    }

    @Override
    public boolean pooled() {
      return connector.pooled();
    }
  }

  /**
   * One run of one server. What is known of its state then holds on every connection, which it
   * would not after a restart, or if the address led to several servers in turn.
   */
  record Pinned(Connector connector, HostState first) implements Hosts {
    static Future<Hosts> find(ContextInternal home, DatabaseUrl url, Session session) {
      return Connector.probe(home, url)
          .compose(
              connector ->
                  HostState.of(connector, home, session)
                      .map(state -> new Pinned(connector, state)));
    }

    @Override
    public Future<Link> connect(ContextInternal caller, Session session, int depth) {
      return HostState.connectIf(
          connector,
          caller,
          session,
          depth,
          state ->
              state.started().equals(first.started())
                  ? Optional.empty()
                  : Optional.of("it has restarted, or its address leads to several servers"));
    }

    @Override
    public boolean pooled() {
      return connector.pooled();
    }
  }
}
