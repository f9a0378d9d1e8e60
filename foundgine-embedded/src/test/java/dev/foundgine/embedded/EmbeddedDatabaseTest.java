package dev.foundgine.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EmbeddedDatabaseTest {
  private final EmbeddedDatabase shared = EmbeddedDatabase.shared();

  @Test
  void eachDatabaseHoldsItsOwnScript() throws SQLException {
    String first = shared.createDatabase("CREATE TABLE t (n int); INSERT INTO t VALUES (1)");
    String second = shared.createDatabase("CREATE TABLE t (n int); INSERT INTO t VALUES (2)");

    assertThat(value(shared, first, "SELECT sum(n) FROM t")).isEqualTo("1");
    assertThat(value(shared, second, "SELECT sum(n) FROM t")).isEqualTo("2");
  }

  @Test
  void knowsUnicodeAndHasTheContribExtensions() throws SQLException {
    String url = shared.createDatabase("CREATE EXTENSION pg_trgm; CREATE EXTENSION citext");

    assertThat(value(shared, url, "SELECT lower('É')")).isEqualTo("é");
    assertThat(value(shared, url, "SELECT 'É'::citext = 'é'::citext")).isEqualTo("t");
    assertThat(value(shared, url, "SELECT similarity('ÉÈÊ', 'éèê')")).isEqualTo("1");
  }

  @Test
  void listensOnLoopbackOnlyAndNeedsItsPassword() throws SQLException {
    String url = shared.createDatabase("");

    assertThat(value(shared, url, "SHOW listen_addresses")).isEqualTo("127.0.0.1");
    assertThatThrownBy(() -> shared.connect(url.replace("@", "x@")))
        .hasMessageContaining("password authentication failed");
  }

  @Test
  void restartsWithItsDataAndClosesWithoutATrace() throws SQLException {
    Path data;
    ProcessHandle server;
    try (var database = EmbeddedDatabase.start(Map.of("fsync", "on"))) {
      String url = database.createDatabase("CREATE TABLE t AS SELECT 7 AS n");
      database.stop();
      assertThatThrownBy(() -> database.connect(url)).hasMessageContaining("refused");

      database.restart();
      assertThat(value(database, url, "SELECT n FROM t")).isEqualTo("7");
      assertThat(value(database, url, "SHOW fsync")).isEqualTo("on");
      data = Path.of(value(database, url, "SHOW data_directory"));
      String pid =
          value(database, url, "SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1)");
      server = ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
    }
    assertThat(data.getParent()).doesNotExist();
    assertThat(server.isAlive()).isFalse();
  }

  @Test
  void namesASettingThatTheServerRefuses() {
    assertThatThrownBy(() -> EmbeddedDatabase.start(Map.of("fsync", "sometimes")))
        .isInstanceOf(EmbeddedDatabaseException.class)
        .hasMessageContaining("fsync");
  }

  private static String value(EmbeddedDatabase database, String url, String sql)
      throws SQLException {
    try (var connection = database.connect(url);
        var statement = connection.createStatement();
        var rows = statement.executeQuery(sql)) {
      rows.next();
      return rows.getString(1);
    }
  }
}
