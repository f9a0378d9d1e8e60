package dev.foundgine.postgres.connection;

import dev.foundgine.embedded.EmbeddedDatabase;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Tuple;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** What the tests of connections have in common. */
public final class Connections {
  public static final Vertx VERTX = Vertx.vertx();
  static final Duration PATIENCE = Duration.ofSeconds(30);

  private Connections() {}

  public static Database open(String url) {
    return Database.open(VERTX, DatabaseUrl.parse(url, Map.of()), ZoneOffset.UTC, PATIENCE).await();
  }

  /** Creates a user with no privileges, and gives {@code url} with its name and password. */
  public static String asNewUser(String url) {
    var user = "u" + UUID.randomUUID().toString().replace("-", "");
    EmbeddedDatabase.shared().execute(url, "CREATE USER " + user + " PASSWORD 'secret'");
    return url.replaceFirst("//.*@", "//" + user + ":secret@");
  }

  /** The value of an SQL expression. */
  static Future<Object> ask(
      Database database, boolean lookup, Duration patience, String expression, Object... values) {
    return database
        .read(
            new ReadStatement("SELECT (" + expression + ") AS answer", "answer", lookup),
            Tuple.from(values),
            System.nanoTime() + patience.toNanos())
        .map(rows -> rows.iterator().next().getValue(0));
  }

  static Object value(Database database, boolean lookup, String expression, Object... values) {
    return ask(database, lookup, PATIENCE, expression, values).await();
  }

  static long count(String url, String from) {
    try (var connection = EmbeddedDatabase.shared().connect(url);
        var rows = connection.createStatement().executeQuery("SELECT count(*) FROM " + from)) {
      rows.next();
      return rows.getLong(1);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  public static void until(BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() > deadline) {
        throw new AssertionError("The condition never came true");
      }
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
  }
}
