package dev.foundgine.postgres.replica;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.client.Intent;
import dev.foundgine.client.Records;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Model;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.connection.Connections;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.postgres.connection.Logins;
import dev.foundgine.postgres.library.Foundgine;
import dev.foundgine.postgres.reads.Served;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** A primary with two standbys, and engines on them whose user has the least privileges. */
final class Topology implements AutoCloseable {
  static final String SCHEMA =
      """
      create table tallies (id int primary key, total int not null);
      insert into tallies values (1, 0);
      create view seen as select id, total, inet_server_port() as port from tallies;
      create view slow as select * from seen where pg_sleep(case when pg_is_in_recovery() then 600 else 0 end) is not null;
      create unlogged table scratch as select 1 as id;
      """;
  static final Model MODEL =
      ModelFile.parse(
          "foundgine.yaml",
          """
          version: 1
          limits: {timeout: 60s}
          entities:
            Tally: {table: tallies, key: id, fields: {id: int, total: int}}
            Seen: {table: seen, fields: {total: int, port: int}}
            Slow: {table: slow, fields: {total: int, port: int}}
            Scratch: {table: scratch, fields: {id: int}}
          roles:
            clerk:
              read: {Tally: all, Seen: all, Slow: all, Scratch: all}
              write: {Tally: {update: [total]}}
          """);
  static final Caller CLERK = new Caller("ann", "clerk", null);
  private static final Logger LOG = Logger.getLogger("dev.foundgine");

  /** What a read found, and which server answered it. */
  record Seen(int total, int port) {}

  final EmbeddedDatabase primary =
      EmbeddedDatabase.start(
          Map.of(
              "wal_keep_size",
              "256MB",
              "max_standby_streaming_delay",
              "0",
              "shared_buffers",
              "16MB"));
  final String owner = primary.createDatabase(SCHEMA);
  final String login = Logins.least(owner, MODEL);
  final String user = DatabaseUrl.parse(login).user();
  final EmbeddedDatabase first;
  final EmbeddedDatabase second;
  private final List<Foundgine> engines = new ArrayList<>();
  private final List<String> log = new CopyOnWriteArrayList<>();
  private final Handler listener =
      new Handler() {
        @Override
        public void publish(LogRecord record) {
          log.add(record.getMessage());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
      };

  Topology() {
    execute(primary, "grant pg_read_all_stats to " + user);
    first = primary.standby();
    second = primary.standby();
    LOG.addHandler(listener);
  }

  /** The engines' URL, with these hosts. */
  String url(EmbeddedDatabase... hosts) {
    var addresses = Stream.of(hosts).map(host -> "127.0.0.1:" + host.port()).toList();
    return login.replace("127.0.0.1:" + primary.port(), String.join(",", addresses));
  }

  Foundgine open(String url, String... replicas) {
    engines.add(Foundgine.open(url, List.of(replicas), MODEL, settings -> {}));
    return engines.getLast();
  }

  void execute(EmbeddedDatabase server, String sql) {
    server.execute(owner, sql);
  }

  boolean holds(EmbeddedDatabase server, String condition) {
    try (var connection = server.connect(owner);
        var rows = connection.createStatement().executeQuery("select " + condition)) {
      return rows.next() && rows.getBoolean(1);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  void awaitLog(String text) {
    try {
      Connections.until(() -> log.stream().anyMatch(line -> line.contains(text)));
    } catch (AssertionError e) {
      throw new AssertionError("The log lacks '" + text + "': " + log, e);
    }
  }

  static Seen read(Foundgine engine) {
    return engine.as(CLERK).list(Intent.query("seen"), Seen.class).getFirst();
  }

  static void awaitReadsFrom(EmbeddedDatabase server, Foundgine engine) {
    Connections.until(() -> read(engine).port() == server.port());
  }

  /** Adds one to the tally, as a caller does: again with the same key while that is unavailable. */
  static Answer add(Foundgine engine, String key) {
    var intent =
        Served.json(
                "{`operation`:`update`,`resource`:`tally`,`where`:{`id`:1},`set`:{`total`:{`add`:1}},`idempotencyKey`:`%s`}")
            .formatted(key);
    var answer = new AtomicReference<Answer>();
    Connections.until(
        () -> {
          answer.set(engine.as(CLERK).execute(intent));
          return answer.get().status() != Status.UNAVAILABLE;
        });
    assertThat(answer.get().status()).as(answer.get().text()).isEqualTo(Status.OK);
    return answer.get();
  }

  /** The total after a write with a new key. */
  static int add(Foundgine engine) {
    return Records.rows(add(engine, UUID.randomUUID().toString()), Total.class).getFirst().total();
  }

  record Total(int total) {}

  void closeEngines() {
    engines.forEach(Foundgine::close);
    engines.clear();
    log.clear();
  }

  @Override
  public void close() {
    closeEngines();
    LOG.removeHandler(listener);
    List.of(second, first, primary).forEach(EmbeddedDatabase::close);
  }
}
