package dev.foundgine.postgres.connection;

import io.vertx.core.Future;
import io.vertx.core.internal.ContextInternal;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * What part a server plays.
 *
 * @param readOnly whether a new session's transactions are, before Foundgine's own settings
 * @param timeline a primary's, which each promotion raises; 0 for a standby
 * @param started when the server's process started
 */
public record HostState(
    boolean standby, boolean readOnly, long cluster, int timeline, String started) {
  /** SQL for a primary's timeline. The control file's is out of date until the next checkpoint. */
  public static final String TIMELINE =
      "('x' || left(pg_walfile_name(pg_current_wal_lsn()), 8))::bit(32)::int4";

  private static final String QUERY =
      """
      SELECT pg_is_in_recovery(),
        pg_is_in_recovery() OR (SELECT reset_val = 'on' FROM pg_settings WHERE name = 'default_transaction_read_only'),
        (pg_control_system()).system_identifier,
        CASE WHEN pg_is_in_recovery() THEN 0 ELSE %s END,
        extract(epoch FROM pg_postmaster_start_time())::text
      """
          .formatted(TIMELINE);

  /** Asks on a connection of its own. */
  static Future<HostState> of(Connector host, ContextInternal caller, Session session) {
    return host.connect(caller, session, 1)
        .compose(link -> of(host, link).onComplete(done -> link.close()));
  }

  static Future<HostState> of(Connector host, Link link) {
    return link.connection()
        .query(QUERY)
        .execute()
        .timeout(host.url().connectTimeout().toMillis(), TimeUnit.MILLISECONDS)
        .map(rows -> rows.iterator().next())
        .map(
            row ->
                new HostState(
                    row.getBoolean(0),
                    row.getBoolean(1),
                    row.getLong(2),
                    row.getInteger(3),
                    row.getString(4)))
        .recover(failure -> Future.failedFuture(Diagnosis.of(host.url(), failure)));
  }

  /** A new connection, unless there is an objection to the server at its other end. */
  static Future<Link> connectIf(
      Connector host,
      ContextInternal caller,
      Session session,
      int depth,
      Function<HostState, Optional<String>> objection) {
    return host.connect(caller, session, depth)
        .compose(
            link ->
                of(host, link)
                    .map(
                        state -> {
                          objection
                              .apply(state)
                              .ifPresent(
                                  reason -> {
                                    throw unusable(host.url(), reason);
                                  });
                          return link;
                        })
                    .onFailure(failure -> link.close()));
  }

  static DatabaseException unusable(DatabaseUrl host, String reason) {
    return new DatabaseException("Cannot use " + host + ": " + reason + ".");
  }
}
