package dev.foundgine.embedded;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A real PostgreSQL on a free loopback port, behind a random password. Its processes and its data
 * last until {@link #close} or the end of the JVM, however that comes.
 *
 * <p>It is the bundled PostgreSQL unless {@code FOUNDGINE_PG_HOME} names an installed one. Failures
 * are {@link EmbeddedDatabaseException}s.
 */
public final class EmbeddedDatabase implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final String SUPERUSER = "postgres";
  private static final Map<String, String> DEFAULT_SETTINGS =
      Map.of(
          "listen_addresses", HOST,
          "unix_socket_directories", "",
          "max_connections", "300",
          "fsync", "off");

  private static @Nullable EmbeddedDatabase shared;

  private final Cluster cluster;
  private final Map<String, String> settings = new HashMap<>(DEFAULT_SETTINGS);
  private final String password;
  private final AtomicInteger databases = new AtomicInteger();
  private int port;

  private EmbeddedDatabase(Cluster cluster, String password, Map<String, String> extraSettings) {
    this.cluster = cluster;
    this.password = password;
    settings.putAll(extraSettings);
  }

  /** Starts a server that does not wait for the disk. */
  public static EmbeddedDatabase start() {
    return start(Map.of());
  }

  /** Starts a server with further settings, such as {@code Map.of("fsync", "on")}. */
  public static EmbeddedDatabase start(Map<String, String> settings) {
    return start(UUID.randomUUID().toString(), settings, null);
  }

  private static EmbeddedDatabase start(
      String password, Map<String, String> settings, @Nullable Cluster original) {
    try {
      var database = new EmbeddedDatabase(new Cluster(), password, settings);
      Runtime.getRuntime().addShutdownHook(new Thread(database::close));
      database.boot(original);
      return database;
    } catch (IOException e) {
      throw new EmbeddedDatabaseException("The embedded PostgreSQL did not start", e);
    }
  }

  /** The one server that a JVM's tests share. Do not stop or close it. */
  public static synchronized EmbeddedDatabase shared() {
    if (shared == null) {
      shared = start();
    }
    return shared;
  }

  private synchronized void boot(@Nullable Cluster original) throws IOException {
    try {
      if (original == null) {
        cluster.initialize(SUPERUSER, password);
      } else {
        cluster.copy(original);
      }
      port = freePort();
      settings.put("port", Integer.toString(port));
      cluster.start(settings);
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  private static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /**
   * Starts a streaming standby of this server, with the same settings and logins. This one is
   * restarted meanwhile: the bundled programs cannot copy a server that runs.
   */
  public synchronized EmbeddedDatabase standby() {
    stop();
    var inherited = new HashMap<>(settings);
    inherited.put("primary_conninfo", url("postgres"));
    inherited.put("wal_retrieve_retry_interval", "100ms");
    try {
      return start(password, inherited, cluster);
    } finally {
      restart();
    }
  }

  /** Restarts this standby so that it streams from {@code other}. */
  public synchronized void follow(EmbeddedDatabase other) {
    settings.put("primary_conninfo", other.url("postgres"));
    restart();
  }

  /** Makes this standby a primary. */
  public void promote() {
    execute(url("postgres"), "SELECT pg_promote()");
  }

  public synchronized int port() {
    return port;
  }

  /** Creates a database, runs the script in it, and gives its libpq URL, as the superuser. */
  public String createDatabase(String sqlScript) {
    String name = "db" + databases.incrementAndGet();
    execute(url("postgres"), "CREATE DATABASE " + name);
    execute(url(name), sqlScript);
    return url(name);
  }

  /** Opens a connection, which the caller closes, to a URL like {@link #createDatabase}'s. */
  public Connection connect(String url) {
    var uri = URI.create(url);
    String[] login = uri.getUserInfo().split(":", 2);
    try {
      return DriverManager.getConnection(
          "jdbc:postgresql://%s:%d%s".formatted(HOST, port(), uri.getRawPath()),
          login[0],
          login[1]);
    } catch (SQLException e) {
      throw new EmbeddedDatabaseException("Cannot connect to the embedded PostgreSQL", e);
    }
  }

  /** Runs a script in the database that the URL names. */
  public void execute(String url, String sqlScript) {
    try (var connection = connect(url);
        var statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sqlScript);
    } catch (SQLException e) {
      throw new EmbeddedDatabaseException("The SQL script failed", e);
    }
  }

  /** Drops every connection and stops listening, but keeps the data for {@link #restart}. */
  public void stop() {
    stop("fast");
  }

  /** The same with no checkpoint, so that {@link #restart} has to recover from the log. */
  public void crash() {
    stop("immediate");
  }

  private synchronized void stop(String mode) {
    try {
      cluster.stop(mode);
    } catch (IOException e) {
      throw new EmbeddedDatabaseException("The embedded PostgreSQL did not stop", e);
    }
  }

  /** Stops the server if it is running, and starts it on the same port with the same data. */
  public synchronized void restart() {
    stop();
    try {
      cluster.start(settings);
    } catch (IOException e) {
      throw new EmbeddedDatabaseException("The embedded PostgreSQL did not restart", e);
    }
  }

  /** Ends the server and deletes its data. Closing again does nothing. */
  @Override
  public synchronized void close() {
    try {
      cluster.destroy();
    } catch (IOException e) {
      throw new EmbeddedDatabaseException("The embedded PostgreSQL did not close", e);
    }
  }

  private String url(String database) {
    return "postgresql://%s:%s@%s:%d/%s".formatted(SUPERUSER, password, HOST, port(), database);
  }
}
