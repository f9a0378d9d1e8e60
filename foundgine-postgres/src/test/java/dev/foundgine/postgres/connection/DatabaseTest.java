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
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Tuple;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseTest {
  private static final EmbeddedDatabase SERVER = EmbeddedDatabase.shared();
  private static final String URL =
      SERVER.createDatabase(
          """
          CREATE TABLE item AS SELECT 1 AS id;
          CREATE SEQUENCE serial;
          DO $$ DECLARE setting text; BEGIN
            FOREACH setting IN ARRAY ARRAY['TimeZone = ''Asia/Tokyo''', 'DateStyle = German',
                'IntervalStyle = sql_standard', 'extra_float_digits = -3', 'bytea_output = escape',
                'client_encoding = LATIN1', 'jit = on', 'statement_timeout = 0']
            LOOP EXECUTE format('ALTER DATABASE %I SET %s', current_database(), setting); END LOOP;
          END $$
          """);
  private static final String BLOCKED =
      "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";

  private final List<Database> opened = new ArrayList<>();

  @AfterEach
  void close() {
    opened.forEach(database -> database.close().await());
  }

  private Database open(String url) {
    return open(url, ZoneOffset.UTC, PATIENCE);
  }

  private Database open(String url, ZoneId zone, Duration timeout) {
    opened.add(Database.open(VERTX, DatabaseUrl.parse(url), zone, timeout).await());
    return opened.getLast();
  }

  @ParameterizedTest
  @CsvSource({"true, force_generic_plan", "false, force_custom_plan"})
  void overridesTheDatabasesSettings(boolean lookup, String plans) {
    var database = open(URL);
    var texts =
        """
        concat_ws('|', timestamptz '2025-03-09 02:30Z', interval '1 day', 1 / 3::float8,
          'a'::bytea, chr(1046), current_setting('jit'), current_setting('plan_cache_mode'))
        """;

    assertThat(database.isPooled()).isFalse();
    assertThat(value(database, lookup, texts))
        .isEqualTo("2025-03-09 02:30:00+00|P1D|0.3333333333333333|\\x61|Ж|off|" + plans);
    assertThatThrownBy(() -> value(database, lookup, "nextval('serial')"))
        .isInstanceOfSatisfying(
            PgException.class, e -> assertThat(e.getSqlState()).isEqualTo("25006"));
  }

  @ParameterizedTest
  @CsvSource({"America/New_York, 07:00", "+05:30, 17:30", "GMT-3, 09:00", "Etc/GMT+2, 10:00"})
  void runsInTheGivenZone(ZoneId zone, String time) {
    var noon = "to_char(timestamptz '2025-01-01 12:00Z', 'HH24:MI')";

    assertThat(value(open(URL, zone, PATIENCE), true, noon)).isEqualTo(time);
  }

  @Test
  void aLookUpThatFailsSparesThoseThatTravelWithIt() {
    var database = open(URL);
    var halves =
        new ReadStatement("SELECT 60 / $1::int AS part WHERE $1::int <> 2", "part", true)
            .withSmallResult(true);
    long deadline = System.nanoTime() + PATIENCE.toNanos();

    var answers =
        database
            .ping()
            .compose(
                onItsEventLoop ->
                    Future.all(
                        IntStream.of(1, 2, 3, 4, 5, 6, 3, 0, 1)
                            .mapToObj(
                                divisor ->
                                    database
                                        .read(halves, Tuple.of(divisor), deadline)
                                        .map(
                                            rows ->
                                                rows.stream()
                                                    .map(row -> row.getInteger(0))
                                                    .toList()
                                                    .toString())
                                        .otherwise("failed"))
                            .toList()))
            .await();

    assertThat(answers.<String>list())
        .containsExactly("[60]", "[]", "[20]", "[15]", "[12]", "[10]", "[20]", "failed", "[60]");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void givesEachOfManyCallersItsOwnAnswer(boolean lookup) {
    var database = open(URL);

    var answers =
        IntStream.range(0, 2_000)
            .parallel()
            .mapToObj(i -> ask(database, lookup, PATIENCE, "$1::int + " + i % 300, i - i % 300))
            .toList();

    assertThat(Future.all(answers).await().list())
        .isEqualTo(IntStream.range(0, 2_000).boxed().toList());
  }

  @Test
  void cachesLongStatementsAndBoundsTheCache() {
    var database = open(URL + "?pool_size=1");
    var named = "SELECT count(*) FROM pg_prepared_statements WHERE length(statement) > $1";

    IntStream.range(0, 300).forEach(i -> value(database, false, i + " ".repeat(1_000)));
    assertThat(value(database, false, named, 1_000)).isEqualTo(255L);

    IntStream.range(0, 100).forEach(i -> value(database, false, i + " ".repeat(25_000)));
    assertThat((Long) value(database, false, named, 25_000)).isBetween(1L, 84L);
  }

  @Test
  void completesOnTheCallersContext() {
    var database = open(URL);
    value(database, true, "1");
    var sameContext = Promise.<Boolean>promise();

    new Thread(
            () ->
                VERTX.runOnContext(
                    started -> {
                      var caller = Vertx.currentContext();
                      ask(database, true, PATIENCE, "1")
                          .map(answer -> Vertx.currentContext() == caller)
                          .onComplete(sameContext);
                    }))
        .start();

    assertThat(sameContext.future().await()).isTrue();
  }

  @Test
  void refusesAnAnswerWithAnotherMarker() {
    var statement = new ReadStatement("SELECT 1 AS theirs WHERE false", "mine", true);
    var answer = open(URL).read(statement, Tuple.tuple(), System.nanoTime() + PATIENCE.toNanos());

    assertThatThrownBy(answer::await)
        .isInstanceOf(DatabaseException.class)
        .hasMessageContaining("another statement");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void survivesAlterTableOnEveryConnection(boolean lookup) {
    var table = "altered_" + lookup;
    SERVER.execute(URL, "CREATE TABLE " + table + " AS SELECT 7 AS n");
    var database = open(URL + "?pool_size=4");
    var select = "SELECT n FROM " + table + ", pg_sleep(0.002)";
    var calls = IntStream.range(0, 40).boxed().toList();
    Future.all(calls.stream().map(i -> ask(database, lookup, PATIENCE, select)).toList()).await();

    SERVER.execute(URL, "ALTER TABLE " + table + " ALTER n TYPE bigint");

    var after = calls.stream().map(i -> ask(database, lookup, PATIENCE, select)).toList();
    assertThat(Future.all(after).await().list()).containsOnly(7L);
  }

  @Test
  void theDatabaseEnforcesTheTimeout() {
    var database = open(URL, ZoneOffset.UTC, Duration.ofMillis(100));

    assertThatThrownBy(() -> value(database, false, "pg_sleep(20)::text"))
        .isInstanceOfSatisfying(
            PgException.class, e -> assertThat(e.getSqlState()).isEqualTo("57014"));
  }

  @Test
  void aWaiterThatTimedOutSendsNothing() throws SQLException {
    var database = open(URL + "?pool_size=1");
    Future<Object> first;
    try (var locker = SERVER.connect(URL)) {
      locker.createStatement().execute("BEGIN; LOCK item");
      first = ask(database, false, PATIENCE, "SELECT id FROM item");
      var waiter = ask(database, false, Duration.ofMillis(50), "'never'::text");

      assertThatThrownBy(waiter::await).isInstanceOf(TimeoutException.class);
    }

    assertThat(first.await()).isEqualTo(1);
    var sent = "SELECT count(*) FROM pg_prepared_statements WHERE strpos(statement, $1) > 0";
    assertThat(value(database, false, sent, "never")).isEqualTo(0L);
    assertThat(value(database, false, sent, "item")).isEqualTo(1L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStatementPastItsDeadlineIsStoppedAndThoseBehindItGoOn(boolean lookup) throws SQLException {
    var database = open(URL + "?pool_size=1");
    value(database, lookup, "1");
    try (var locker = SERVER.connect(URL)) {
      locker.createStatement().execute("BEGIN; LOCK item");
      var blocked = ask(database, lookup, Duration.ofMillis(100), "SELECT id FROM item");
      var behind = ask(database, lookup, PATIENCE, "2");

      assertThatThrownBy(blocked::await).isInstanceOf(TimeoutException.class);
      assertThat(behind.await()).isEqualTo(2);
      until(() -> count(URL, BLOCKED) == 0);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 16})
  void lookupsGoAroundABlockedPipeline(int poolSize) throws SQLException {
    var database = open(URL + "?pool_size=" + poolSize);
    try (var locker = SERVER.connect(URL)) {
      locker.createStatement().execute("BEGIN; LOCK item");
      var blocked = ask(database, true, PATIENCE, "SELECT id FROM item");
      until(() -> count(URL, BLOCKED + " AND query_start < now() - interval '0.15 s'") == 1);

      assertThat(value(database, true, "2")).isEqualTo(2);
      assertThat(blocked.isComplete()).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void retriesOnceWhenItsConnectionDies(boolean lookup) throws SQLException {
    var database = open(URL);
    Future<Object> answer;
    try (var locker = SERVER.connect(URL)) {
      locker.createStatement().execute("BEGIN; LOCK item");
      answer = ask(database, lookup, PATIENCE, "SELECT id FROM item");
      until(() -> count(URL, BLOCKED) == 1);
      SERVER.execute(URL, "SELECT pg_terminate_backend(pid, 10000) FROM " + BLOCKED);
    }

    assertThat(answer.await()).isEqualTo(1);
    var suicide = "pg_terminate_backend(pg_backend_pid()) AND pg_sleep(5) IS NULL";
    assertThatThrownBy(() -> value(database, lookup, suicide))
        .isInstanceOf(DatabaseException.class)
        .hasMessageContaining("lost");
  }

  @Test
  void makesDoWithTheConnectionsThatTheServerAllows() {
    var url = Connections.asNewUser(URL);
    SERVER.execute(URL, "ALTER USER " + DatabaseUrl.parse(url).user() + " CONNECTION LIMIT 3");
    var database = open(url);

    var answers =
        IntStream.range(0, 30)
            .mapToObj(i -> ask(database, false, PATIENCE, "SELECT 1 FROM pg_sleep(0.01)"))
            .toList();

    assertThat(Future.all(answers).await().list()).containsOnly(1);
    assertThat(database.ping().await()).isTrue();
  }

  @Test
  void closesItsConnections() {
    var database = open(URL + "?application_name=closing");
    value(database, true, "1");

    database.close().await();

    until(() -> count(URL, "pg_stat_activity WHERE application_name = 'closing'") == 0);
    assertThatThrownBy(() -> value(database, true, "1")).isInstanceOf(DatabaseException.class);
  }
}
