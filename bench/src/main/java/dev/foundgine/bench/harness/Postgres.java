package dev.foundgine.bench.harness;

import dev.foundgine.embedded.EmbeddedDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** The run's own PostgreSQL, on loopback. */
public final class Postgres implements AutoCloseable {
  /** The data fits in memory, commits reach the disk, and nothing runs behind a round. */
  private static final Map<String, String> SETTINGS =
      Map.of(
          "shared_buffers",
          "1GB",
          "fsync",
          "on",
          "autovacuum",
          "off",
          "max_wal_size",
          "4GB",
          "checkpoint_timeout",
          "1h");

  private final EmbeddedDatabase server;

  public Postgres(Map<String, String> moreSettings) {
    var settings = new HashMap<>(SETTINGS);
    settings.putAll(moreSettings);
    server = EmbeddedDatabase.start(settings);
  }

  /** The URL of a new database, loaded and settled. */
  public String create(String script) {
    var url = server.createDatabase(script);
    settle(url);
    return url;
  }

  /** Gathers statistics, and does the writing that loading has left behind. */
  public void settle(String url) {
    execute(url, "vacuum analyze");
    execute(url, "checkpoint");
  }

  public void execute(String url, String script) {
    server.execute(url, script);
  }

  public Connection connect(String url) {
    return server.connect(url);
  }

  /** What the figures were measured on. */
  public String machine() throws SQLException {
    try (var connection = connect(server.createDatabase(""))) {
      return "%d cores (%s), %s, Java %d, PostgreSQL %s"
          .formatted(
              Runtime.getRuntime().availableProcessors(),
              System.getProperty("os.arch"),
              System.getProperty("os.name"),
              Runtime.version().feature(),
              connection.getMetaData().getDatabaseProductVersion());
    }
  }

  @Override
  public void close() {
    server.close();
  }
}
