package dev.foundgine.bench;

import dev.foundgine.embedded.EmbeddedDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** A PostgreSQL on loopback that holds the benchmark's data. */
record Shop(EmbeddedDatabase server, String url, int scale) implements AutoCloseable {

  /** With {@code timed}, PostgreSQL records each statement's time, which slows it a little. */
  static Shop open(int scale, boolean timed) throws IOException {
    // The data fits in memory at scale 10, and nothing runs in the background of a round.
    var settings =
        new HashMap<>(Map.of("shared_buffers", "1GB", "autovacuum", "off", "max_wal_size", "4GB"));
    if (timed) {
      settings.put("shared_preload_libraries", "pg_stat_statements");
      settings.put("pg_stat_statements.track_planning", "on");
    }
    var schema = Files.readString(Bench.DATA.resolve("schema.sql"));
    var server = EmbeddedDatabase.start(settings);
    var url = server.createDatabase(schema.replace(":scale", Integer.toString(scale)));
    if (timed) {
      server.execute(url, "create extension pg_stat_statements");
    }
    server.execute(url, "vacuum analyze");
    server.execute(url, "checkpoint");
    return new Shop(server, url, scale);
  }

  Connection connect() {
    return server.connect(url);
  }

  String version() throws SQLException {
    try (var connection = connect()) {
      return connection.getMetaData().getDatabaseProductVersion();
    }
  }

  @Override
  public void close() {
    server.close();
  }
}
