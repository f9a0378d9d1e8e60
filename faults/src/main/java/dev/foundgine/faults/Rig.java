package dev.foundgine.faults;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.embedded.FaultyNetwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;

/** What is under test: a server, behind it a faulty network, and behind that PostgreSQL. */
final class Rig implements AutoCloseable {
  /** The model's limit. */
  static final Duration TIMEOUT = Duration.ofSeconds(2);

  /** How long the suite waits for what has to come. */
  static final Duration PATIENCE = Duration.ofSeconds(30);

  static final String USER = "server";

  final EmbeddedDatabase database = EmbeddedDatabase.start(Map.of("fsync", "on"));
  final FaultyNetwork network = new FaultyNetwork(database);
  private final String ownersUrl = database.createDatabase(Bank.resource("schema.sql"));
  private final String serversUrl;
  private final Path launcher;
  private final Path folder;
  private volatile ServerProcess server;

  Rig(Path root) throws IOException {
    var password = UUID.randomUUID();
    execute(
        """
        CREATE USER %1$s PASSWORD '%2$s';
        GRANT SELECT, INSERT, UPDATE ON ALL TABLES IN SCHEMA public TO %1$s;
        GRANT USAGE ON ALL SEQUENCES IN SCHEMA public TO %1$s;
        GRANT CREATE ON DATABASE %3$s TO %1$s
        """
            .formatted(USER, password, ownersUrl.substring(ownersUrl.lastIndexOf('/') + 1)));
    serversUrl = network.url(ownersUrl).replaceFirst("//.*@", "//" + USER + ":" + password + "@");
    launcher = root.resolve("foundgine");
    folder = Files.createDirectories(root.resolve("faults/target/run"));
    Files.deleteIfExists(folder.resolve("server.log"));
    Files.writeString(
        folder.resolve("foundgine.yaml"),
        Bank.resource("foundgine.yaml")
            + "limits: {timeout: %ds}\n".formatted(TIMEOUT.toSeconds()));
    server = new ServerProcess(launcher, folder, serversUrl);
  }

  ServerProcess server() {
    return server;
  }

  /** Kills the server if it still runs, and starts another. */
  void replaceServer() throws IOException {
    server.kill();
    server = new ServerProcess(launcher, folder, serversUrl);
  }

  /** A connection as the owner, past the faulty network. */
  Connection connect() {
    return database.connect(ownersUrl);
  }

  void execute(String sql) {
    database.execute(ownersUrl, sql);
  }

  /** Runs {@code sql} in a transaction that lasts until the connection is closed. */
  Connection hold(String sql) throws SQLException {
    var connection = connect();
    try (var statement = connection.createStatement()) {
      statement.execute("BEGIN; " + sql);
    }
    return connection;
  }

  /** Whether {@code condition} came true within {@code time}. */
  static boolean within(Duration time, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + time.toNanos();
    while (!condition.call()) {
      if (System.nanoTime() - deadline > 0) {
        return false;
      }
      Thread.sleep(10);
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    server.kill();
    network.close();
    database.close();
  }
}
