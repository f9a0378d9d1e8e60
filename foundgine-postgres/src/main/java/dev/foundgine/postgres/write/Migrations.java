package dev.foundgine.postgres.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.connection.DatabaseException;
import dev.foundgine.postgres.connection.OpenTransaction;
import io.vertx.core.Future;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Tuple;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Creates and upgrades the {@code foundgine} schema, from numbered scripts. */
public final class Migrations {
  /** The version that this release reads and writes. */
  public static final int VERSION = 1;

  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final String CURRENT =
      "SELECT coalesce(max(version), 0) AS %s FROM foundgine.migrations";

  // The schema may have been made for this user by one with more rights, and even IF NOT EXISTS
  // would need those.
  private static final String PREPARE =
      """
      SELECT pg_advisory_xact_lock(hashtextextended('foundgine.migrations', 0));
      DO $$ BEGIN
        IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'foundgine') THEN CREATE SCHEMA foundgine; END IF;
      END $$;
      CREATE TABLE IF NOT EXISTS foundgine.migrations (version int PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())
      """;

  private Migrations() {}

  /**
   * Brings the schema up to {@link #VERSION}, and gives the version that it had: 0 if there was
   * none. Any number of servers may do so at once. Fails with a {@link DatabaseException}.
   */
  public static Future<Integer> migrate(Database database) {
    return database
        .inspect(PostgresLedger.statement(CURRENT), Tuple.tuple())
        .map(rows -> rows.iterator().next().getInteger(0))
        .recover(
            failure ->
                isMissing(failure) ? Future.succeededFuture(0) : Future.failedFuture(failure))
        .compose(
            found ->
                found >= VERSION
                    ? Future.succeededFuture(found)
                    : inTransaction(database, Migrations::upgrade))
        .recover(
            failure ->
                Future.failedFuture(
                    explained(
                        failure, "The 'foundgine' schema, which writes need, cannot be set up")))
        .map(
            found -> {
              if (found > VERSION) {
                throw new DatabaseException(
                    "The 'foundgine' schema is at version "
                        + found
                        + ", but this release knows only "
                        + VERSION
                        + ". Upgrade Foundgine.");
              }
              return found;
            });
  }

  /** Lets {@code role} keep the ledger. It can add to the audit trail, but not change it. */
  public static Future<Void> grant(Database database, String role) {
    var script =
        """
        GRANT USAGE ON SCHEMA foundgine TO %1$s;
        GRANT SELECT ON foundgine.migrations TO %1$s;
        GRANT SELECT, INSERT ON foundgine.receipts TO %1$s;
        GRANT SELECT, INSERT, UPDATE, DELETE ON foundgine.approvals TO %1$s
        """
            .formatted(Table.quote(role));
    return inTransaction(database, transaction -> transaction.script(script).<Void>mapEmpty())
        .recover(failure -> Future.failedFuture(explained(failure, "The grant failed")));
  }

  static Throwable explained(Throwable failure, String what) {
    if (failure instanceof DatabaseException) {
      return failure;
    }
    var cause =
        failure instanceof PgException refused ? refused.getErrorMessage() : failure.getMessage();
    return new DatabaseException(
        what
            + ": "
            + cause
            + ". As the database's owner, run: foundgine migrate --database URL --grant <the server's database user>",
        failure);
  }

  private static <T> Future<T> inTransaction(
      Database database, Function<OpenTransaction, Future<T>> work) {
    // Each statement has to see what the server that held the lock before has committed.
    var transaction =
        database.begin(
            Database.Isolation.READ_COMMITTED, PATIENCE, System.nanoTime() + PATIENCE.toNanos());
    return work.apply(transaction)
        .compose(result -> transaction.commit().map(result))
        .onComplete(done -> transaction.close());
  }

  private static Future<Integer> upgrade(OpenTransaction transaction) {
    return transaction
        .script(PREPARE)
        .compose(locked -> transaction.script(CURRENT.formatted("version")))
        .compose(
            rows -> {
              int found = rows.iterator().next().getInteger(0);
              var scripts =
                  IntStream.rangeClosed(found + 1, VERSION)
                      .mapToObj(
                          version ->
                              script(version)
                                  + ";\nINSERT INTO foundgine.migrations (version) VALUES ("
                                  + version
                                  + ");\n");
              return transaction
                  .script(scripts.collect(Collectors.joining("", "", "SELECT")))
                  .map(found);
            });
  }

  private static String script(int version) {
    try (var in =
        Objects.requireNonNull(
            Migrations.class.getResourceAsStream("migration-" + version + ".sql"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isMissing(Throwable failure) {
    return failure instanceof PgException refused
        && Set.of("42P01", "3F000").contains(refused.getSqlState());
  }
}
