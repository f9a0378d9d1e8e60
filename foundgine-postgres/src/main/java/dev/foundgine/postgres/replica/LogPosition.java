package dev.foundgine.postgres.replica;

import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.connection.HostState;
import dev.foundgine.postgres.connection.ReadStatement;
import io.vertx.core.Future;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far a server is in the write-ahead log, and whose log that is.
 *
 * @param bytes on a primary, the end of every confirmed commit; on a standby, what it has replayed
 * @param receiving whether it is a standby that is connected to another server
 * @param timeline 0 if it is not known
 * @param schemas the search path, as it resolves for this user
 */
record LogPosition(
    long bytes,
    boolean standby,
    boolean receiving,
    int timeline,
    long cluster,
    String database,
    String user,
    String schemas) {

  // Without synchronous_commit, a commit is confirmed before it is flushed. With it, the insert
  // position would not do: it may end in records that nothing flushes, and so no replica gets.
  private static final ReadStatement QUERY =
      new ReadStatement(
          """
          SELECT (CASE WHEN standby THEN pg_last_wal_replay_lsn()
                       WHEN current_setting('synchronous_commit') = 'off' THEN pg_current_wal_insert_lsn()
                       ELSE pg_current_wal_flush_lsn() END - '0/0')::int8 AS log_position,
            standby, receiver.pid IS NOT NULL,
            CASE WHEN standby THEN coalesce(receiver.received_tli, 0) ELSE %s END,
            (pg_control_system()).system_identifier,
            current_database()::text, current_user::text, current_schemas(false)::text
          FROM pg_is_in_recovery() AS standby LEFT JOIN pg_stat_wal_receiver AS receiver ON true
          """
              .formatted(HostState.TIMELINE),
          "log_position",
          true);

  static Future<LogPosition> of(Database server) {
    return server
        .monitor(QUERY)
        .map(rows -> rows.iterator().next())
        .map(
            row ->
                new LogPosition(
                    row.getLong(0),
                    row.getBoolean(1),
                    row.getBoolean(2),
                    row.getInteger(3),
                    row.getLong(4),
                    row.getString(5),
                    row.getString(6),
                    row.getString(7)));
  }

  /**
   * Why this replica's position says nothing of what it has of {@code primary}'s writes, or why the
   * same statement could mean something else there.
   *
   * @param earlier where this replica was before the primary was asked
   */
  Optional<String> objection(LogPosition primary, @Nullable LogPosition earlier) {
    if (primary.standby) {
      return Optional.of("The database that it should follow is a standby itself.");
    }
    if (cluster != primary.cluster) {
      return Optional.of("It belongs to another cluster.");
    }
    if (!standby) {
      return Optional.of("It is a primary.");
    }
    if (!database.equals(primary.database)
        || !user.equals(primary.user)
        || !schemas.equals(primary.schemas)) {
      return Optional.of(
          "Its URL must give the same database, user and search path as the primary's.");
    }
    if (!receiving) {
      return Optional.of("It is not streaming.");
    }
    if (timeline == 0) {
      return Optional.of(
          "The user may not see which timeline it follows. On the primary, run: GRANT pg_read_all_stats TO %s;"
              .formatted(Table.quote(user)));
    }
    if (timeline != primary.timeline) {
      return Optional.of(
          "It follows timeline %d, and the primary is on %d."
              .formatted(timeline, primary.timeline));
    }
    return earlier != null && earlier.bytes > primary.bytes
        ? Optional.of("It has replayed more than the primary has written.")
        : Optional.empty();
  }
}
