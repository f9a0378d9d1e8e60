package dev.foundgine.postgres.connection;

import static dev.foundgine.postgres.connection.Connections.PATIENCE;
import static dev.foundgine.postgres.connection.Connections.ask;
import static dev.foundgine.postgres.connection.Connections.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.answer.Status;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Channel;
import dev.foundgine.model.TableName;
import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.reads.Served;
import io.vertx.core.Future;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.pgclient.PgException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** Behind PgBouncer in transaction mode, with one server connection for all its clients. */
@EnabledIf(
    value = "isInstalled",
    disabledReason = "It needs pgbouncer, on the PATH or in /usr/sbin.")
class PoolerTest {
  private static Process pooler;
  private static DatabaseUrl url;
  private static Database database;

  static boolean isInstalled() {
    return program().isPresent();
  }

  private static Optional<Path> program() {
    return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
        .map(directory -> Path.of(directory, "pgbouncer"))
        .filter(Files::isExecutable)
        .findFirst();
  }

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    var direct =
        DatabaseUrl.parse(
            EmbeddedDatabase.shared()
                .createDatabase(
                    "CREATE TABLE t (); CREATE SEQUENCE serial; CREATE TABLE tallies (shop text PRIMARY KEY, total int CHECK (total < 100), ip inet)"));
    int port;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    var settings =
        """
        [databases]
        pooled = host=127.0.0.1 port=%d dbname=%s user=postgres password=%s timezone=Asia/Tokyo
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = %d
        unix_socket_dir =
        auth_type = any
        pool_mode = transaction
        default_pool_size = 1
        %s
        """
            .formatted(
                direct.port(),
                direct.database(),
                direct.parameter("password").orElseThrow(),
                port,
                System.getProperty("user.name").equals("root") ? "user = nobody" : "");
    var file = Files.writeString(folder.resolve("pgbouncer.ini"), settings);
    pooler =
        new ProcessBuilder(program().orElseThrow().toString(), "--quiet", file.toString()).start();
    Connections.until(() -> listens(port));
    url = DatabaseUrl.parse("postgresql://postgres@127.0.0.1:" + port + "/pooled");
    database = Connections.open(url.toString());
  }

  private static boolean listens(int port) {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }

  @AfterAll
  static void stop() {
    pooler.destroyForcibly();
    database.close().await();
  }

  @Test
  void everyCallerGetsTheAnswerToItsOwnStatement() {
    var answers =
        IntStream.range(0, 600)
            .mapToObj(i -> ask(database, i % 2 == 0, PATIENCE, "$1::int + " + i % 7, i - i % 7))
            .toList();

    assertThat(database.isPooled()).isTrue();
    assertThat(Future.all(answers).await().list())
        .isEqualTo(IntStream.range(0, 600).boxed().toList());
  }

  @Test
  void settingsHoldForOurTransactionsAndNoOneElses() {
    var shown = "concat_ws('|', timestamptz '2025-01-01 00:00Z', interval '1 day')";
    assertThat(value(database, true, shown)).isEqualTo("2025-01-01 00:00:00+00|P1D");
    assertThatThrownBy(() -> value(database, true, "nextval('serial')"))
        .isInstanceOf(PgException.class);

    var options = new PgConnectOptions().setHost(url.host()).setPort(url.port());
    var neighbour =
        PgConnection.connect(
                Connections.VERTX, options.setDatabase("pooled").setProperties(new HashMap<>()))
            .await();
    var row = neighbour.query("SELECT " + shown + ", nextval('serial')").execute().await();

    assertThat(row.iterator().next().getString(0)).isEqualTo("2025-01-01 09:00:00+09|1 day");
    neighbour.close().await();
  }

  @Test
  void aSlowStatementEndsAtItsDeadline() {
    var slow = ask(database, false, Duration.ofMillis(100), "pg_sleep(60)::text");

    assertThatThrownBy(slow::await).isInstanceOf(TimeoutException.class);
    assertThat(value(database, false, "1")).isEqualTo(1);
  }

  @Test
  void twoTenantsWriteAtOnceEachKeyOnce() {
    var served =
        Served.on(
            url.toString(),
            """
    version: 1
    limits: {timeout: 60s}
    entities:
      Tally: {table: tallies, key: shop, tenant: shop, fields: {shop: text, total: int, ip: text}}
    roles: {owner: {unrestricted: true}}
    actors: {a: {role: owner, tenant: a}, b: {role: owner, tenant: b}}
    """);
    var shops = List.of("a", "b");
    var add =
        "{`operation`:`update`,`resource`:`tally`,`where`:{`total`:{`gte`:0}},`set`:{`total`:{`add`:%d}},`idempotencyKey`:`%d`}";
    shops.forEach(
        shop ->
            served.rows(
                shop,
                "{`operation`:`create`,`resource`:`tally`,`values`:{`total`:0},`idempotencyKey`:`new`}"));

    var answers =
        IntStream.range(0, 20)
            .mapToObj(
                i ->
                    served
                        .engine()
                        .execute(
                            served.caller(shops.get(i % 2)),
                            Served.json(add.formatted(1 + i % 2, i / 4)).getBytes(UTF_8),
                            Channel.HTTP)
                        .toCompletableFuture())
            .toList();

    assertThat(answers).allMatch(answer -> answer.join().status() == Status.OK);
    assertThat(served.ask("a", add.formatted(100, 100)).text())
        .contains("check_violation", "set.total");
    assertThat(
            List.of(
                "`where`:{`total`:5},`set`:{`ip`:`nowhere`}",
                "`where`:{`ip`:`nowhere`},`set`:{`total`:1}"))
        .map(clauses -> "{`operation`:`update`,`resource`:`tally`,`dryRun`:true," + clauses + "}")
        .allSatisfy(
            write -> assertThat(served.ask("a", write).text()).contains("such as 10.0.0.1"));
    assertThat(shops)
        .map(shop -> served.rows(shop, "{`resource`:`tally`,`select`:[`total`]}").toString())
        .containsExactly("[{total=5}]", "[{total=10}]");
    served.close();
  }

  @Test
  void readsTheCatalog() {
    assertThat(Catalog.load(database).await().table(new TableName(null, "t"))).isPresent();
  }
}
