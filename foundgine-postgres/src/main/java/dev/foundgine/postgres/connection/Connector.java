package dev.foundgine.postgres.connection;

import io.vertx.core.Future;
import io.vertx.core.internal.ContextInternal;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Opens connections to one database.
 *
 * @param ways the options to try in turn: with and without TLS, if the URL allows both
 * @param pooled whether a pooler stands in between, so that nothing outlasts a transaction
 */
record Connector(DatabaseUrl url, List<PgConnectOptions> ways, boolean pooled) {
  private static final int CACHED_STATEMENTS = 256;

  /** Connects once, to learn which way works and whether there is a pooler. */
  static Future<Connector> probe(ContextInternal caller, DatabaseUrl url) {
    var ways = ConnectOptions.of(url);
    return new Connector(url, ways, true)
        .open(
            caller,
            1,
            link -> {
              var connection = link.connection();
              boolean asFirst = connection.isSSL() == (ways.getFirst().getSslOptions() != null);
              return connection
                  .query("SELECT pg_catalog.pg_backend_pid()")
                  .execute()
                  // A pooler makes up the process id that it announces.
                  .map(rows -> rows.iterator().next().getInteger(0) != connection.processId())
                  .map(pooled -> new Connector(url, asFirst ? ways : ways.reversed(), pooled))
                  .eventually(link::close);
            });
  }

  /**
   * A new connection on the caller's event loop. Unless it is pooled, it has the session's
   * settings.
   *
   * @param depth how many statements may be under way on it at once
   */
  Future<Link> connect(ContextInternal caller, Session session, int depth) {
    return open(
        caller, depth, link -> pooled ? Future.succeededFuture(link) : settle(link, session));
  }

  private static Future<Link> settle(Link link, Session session) {
    return link.connection()
        .query(session.forBackend(link.connection().processId()))
        .execute()
        .map(
            rows -> {
              if (rows.size() == 0) {
                throw new DatabaseException(
                    "A pooler has been put in front of the database. Restart Foundgine to adapt.");
              }
              return link;
            });
  }

  private <T> Future<T> open(ContextInternal caller, int depth, Function<Link, Future<T>> prepare) {
    // A context of its own: the connection outlives the request and the verticle that asked for it.
    var context = caller.owner().contextBuilder().withEventLoop(caller.nettyEventLoop()).build();
    return context
        .<Void>succeededFuture()
        .compose(onContext -> dial(context, depth))
        .compose(
            link ->
                prepare
                    .apply(link)
                    .timeout(url.connectTimeout().toMillis(), TimeUnit.MILLISECONDS)
                    .onFailure(failure -> link.close()))
        .recover(failure -> Future.failedFuture(Diagnosis.of(url, failure)));
  }

  private Future<Link> dial(ContextInternal context, int depth) {
    return dial(context, ways.getFirst(), depth)
        .recover(
            first ->
                ways.size() == 1 || Diagnosis.isUnreachable(first)
                    ? Future.failedFuture(first)
                    : dial(context, ways.getLast(), depth)
                        .recover(second -> Future.failedFuture(moreTelling(first, second))));
  }

  private Future<Link> dial(ContextInternal context, PgConnectOptions way, int depth) {
    var options =
        new PgConnectOptions(way)
            .setPipeliningLimit(depth)
            .setUseLayer7Proxy(pooled)
            .setCachePreparedStatements(!pooled)
            .setPreparedStatementCacheMaxSize(CACHED_STATEMENTS);
    return Link.open(context, options, url.connectTimeout());
  }

  /** The failure of the way that the server takes says more than its refusal of the other. */
  private static Throwable moreTelling(Throwable first, Throwable second) {
    boolean wayRefused =
        Diagnosis.isTlsDeclined(first)
            || (first instanceof PgException refusal
                && refusal.getSqlState().equals("28000")
                && !Diagnosis.isTlsDeclined(second));
    return wayRefused ? second : first;
  }
}
