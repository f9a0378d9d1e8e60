package dev.foundgine.postgres.connection;

import static dev.foundgine.postgres.connection.Connections.PATIENCE;
import static dev.foundgine.postgres.connection.Connections.VERTX;
import static dev.foundgine.postgres.connection.Connections.ask;
import static dev.foundgine.postgres.connection.Connections.count;
import static dev.foundgine.postgres.connection.Connections.until;
import static dev.foundgine.postgres.connection.Connections.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.embedded.FaultyNetwork;
import io.vertx.sqlclient.Tuple;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls have a far deadline, so that only the watchdog can end them the way that is expected. */
class DeadNetworkTest {
  private static final EmbeddedDatabase SERVER = EmbeddedDatabase.shared();
  private static final String URL = SERVER.createDatabase("CREATE TABLE item AS SELECT 1 AS id");

  private final FaultyNetwork network = new FaultyNetwork(SERVER);
  private Database database;

  DeadNetworkTest() throws IOException {}

  private void open(Duration timeout) {
    database =
        Database.open(
                VERTX,
                DatabaseUrl.parse(network.url(URL) + "?pool_size=4"),
                ZoneOffset.UTC,
                timeout)
            .await();
  }

  @AfterEach
  void close() throws IOException {
    network.close();
    database.close().await();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aReadOnALostConnectionIsAnsweredOnANewOne(boolean lookup) {
    open(Duration.ofSeconds(2));
    // Two idle connections, and none that is still being made.
    var both = List.of(begin(), begin());
    both.forEach(transaction -> transaction.commit().await());
    both.forEach(OpenTransaction::close);

    network.lose();

    assertThat(value(database, lookup, "2")).isEqualTo(2);
  }

  @Test
  void aTransactionOnALostConnectionFailsAndTheNextOneWorks() {
    open(Duration.ofSeconds(2));
    network.lose();

    assertThatThrownBy(this::transact).isInstanceOf(DatabaseException.class);
    assertThat(transact()).isEqualTo(1);
  }

  @Test
  void aSilentDatabaseIsUnreachableRatherThanSlowUntilItAnswersAgain() {
    open(Duration.ofSeconds(2));
    network.stall();

    assertThatThrownBy(this::transact).isInstanceOf(DatabaseException.class);
    assertThatThrownBy(ask(database, false, Duration.ofMillis(100), "1")::await)
        .isInstanceOf(DatabaseException.class);

    network.resume();
    assertThat(transact()).isEqualTo(1);
  }

  @Test
  void aSlowStatementIsLeftAlone() {
    open(Duration.ofSeconds(6));
    var backend = value(database, false, "pg_backend_pid()");

    assertThat(value(database, false, "SELECT pg_backend_pid() FROM pg_sleep(2.5)"))
        .isEqualTo(backend);
  }

  @Test
  void aCancelledLookupIsStoppedAndThoseBehindItAreAnswered() throws SQLException {
    open(Duration.ofMinutes(10));
    var blocked =
        "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    var cancels = new ArrayList<Runnable>();
    try (var locker = SERVER.connect(URL)) {
      locker.createStatement().execute("BEGIN; LOCK item");
      database.read(
          Pool.ANYONE,
          new ReadStatement("SELECT id FROM item", "id", true),
          Tuple.tuple(),
          System.nanoTime() + Duration.ofMinutes(10).toNanos(),
          cancels::add);
      var behind = ask(database, true, PATIENCE, "2");
      until(() -> count(URL, blocked) > 0);

      cancels.forEach(Runnable::run);

      assertThat(behind.await()).isEqualTo(2);
      until(() -> count(URL, blocked) == 0);
    }
  }

  @Test
  void theDatabaseProbesAQuietConnectionWithinMinutes() {
    open(PATIENCE);

    assertThat(value(database, true, "current_setting('tcp_keepalives_idle')")).isEqualTo("60");
  }

  private int transact() {
    var transaction = begin();
    try {
      return transaction.script("SELECT 1").await().size();
    } finally {
      transaction.close();
    }
  }

  private OpenTransaction begin() {
    return database.begin(
        Database.Isolation.SERIALIZABLE, PATIENCE, System.nanoTime() + PATIENCE.toNanos());
  }
}
