package dev.foundgine.bench;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.embedded.EmbeddedDatabaseException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** {@code bench/run fuzzy}: a misspelled name among a million, beside the bare pg_trgm query. */
public final class Fuzzy {
  private static final Path MODEL = Bench.DATA.resolve("labels.yaml");
  private static final int LABELS = 1_000_000;
  private static final int WARM_UP = 10;
  private static final int TIMED = 50;
  private static final String BARE =
      "select id, name, similarity(name, ?) as score from firms where name % ?"
          + " order by score desc limit 10";

  private final Connection connection;
  private final Service foundgine;
  private final Random random = new Random(1);

  private Fuzzy(Connection connection, Service foundgine) {
    this.connection = connection;
    this.foundgine = foundgine;
  }

  public static void main(String[] arguments) throws InterruptedException {
    var settings =
        Map.of(
            "shared_buffers",
            "1GB",
            "maintenance_work_mem",
            "512MB",
            "wal_level",
            "minimal",
            "max_wal_senders",
            "0",
            "autovacuum",
            "off",
            "plan_cache_mode",
            "force_custom_plan",
            "jit",
            "off");
    try (var server = EmbeddedDatabase.start(settings)) {
      Bench.progress("Loading a million labels.");
      var url = server.createDatabase(Files.readString(Bench.DATA.resolve("labels.sql")));
      Bench.progress("Creating the indexes that 'foundgine check' advises.");
      advice(url).forEach(statement -> server.execute(url, statement));
      server.execute(url, "vacuum firms");
      try (var foundgine = Service.foundgine(url, MODEL);
          var connection = server.connect(url)) {
        System.out.printf(
            "%n%d names, each with a letter left out. %d cores, PostgreSQL %s.%n%n%s",
            TIMED,
            Runtime.getRuntime().availableProcessors(),
            connection.getMetaData().getDatabaseProductVersion(),
            new Fuzzy(connection, foundgine).measure());
      }
    } catch (BenchException | EmbeddedDatabaseException | IOException | SQLException e) {
      Bench.progress(String.valueOf(e.getMessage()));
      System.exit(1);
    }
  }

  private static List<String> advice(String url) throws IOException, InterruptedException {
    var check = Service.command(url, MODEL, "check").redirectErrorStream(true).start();
    var lines = check.inputReader().lines().toList();
    if (check.waitFor() != 0) {
      throw new BenchException(String.join("\n", lines));
    }
    return lines.stream().filter(line -> line.endsWith(";")).toList();
  }

  /** Both sides get each name, and take turns at going first, since the first warms the caches. */
  private Table measure() throws IOException, SQLException {
    long bareNanos = 0;
    long pickNanos = 0;
    int bareFirst = 0;
    int pickFirst = 0;
    try (var bare = connection.prepareStatement(BARE)) {
      for (int run = -WARM_UP; run < TIMED; run++) {
        int id = 1 + random.nextInt(LABELS);
        var name = misspelled(id);
        for (int turn = 0; turn < 2; turn++) {
          boolean isPick = (run + turn) % 2 == 0;
          long start = System.nanoTime();
          int hit = (isPick ? firstPicked(name) : firstFound(bare, name)) == id ? 1 : 0;
          long nanos = System.nanoTime() - start;
          if (run >= 0 && isPick) {
            pickNanos += nanos;
            pickFirst += hit;
          } else if (run >= 0) {
            bareNanos += nanos;
            bareFirst += hit;
          }
        }
      }
    }
    var table = new Table(1, "", "mean ms", "right row first", "ratio");
    table.add(
        "pg_trgm, JDBC", Table.figure(bareNanos / 1e6 / TIMED, 1), Table.figure(bareFirst, 0), "");
    table.add(
        "pick, HTTP",
        Table.figure(pickNanos / 1e6 / TIMED, 1),
        Table.figure(pickFirst, 0),
        Table.ratio((double) pickNanos, (double) bareNanos));
    return table;
  }

  private String misspelled(int id) throws SQLException {
    try (var query = connection.prepareStatement("select name from firms where id = ?")) {
      query.setInt(1, id);
      try (var row = query.executeQuery()) {
        row.next();
        var name = new StringBuilder(row.getString(1));
        return name.deleteCharAt(random.nextInt(name.length())).toString();
      }
    }
  }

  private static int firstFound(PreparedStatement bare, String name) throws SQLException {
    bare.setString(1, name);
    bare.setString(2, name);
    try (var rows = bare.executeQuery()) {
      return rows.next() ? rows.getInt(1) : 0;
    }
  }

  private int firstPicked(String name) throws IOException {
    var door = new Door(Door.Kind.FOUNDGINE_HTTP, foundgine);
    var request = (HttpURLConnection) door.uri().toURL().openConnection();
    Door.HEADERS.forEach(request::setRequestProperty);
    request.setDoOutput(true);
    var intent = Map.of("resource", "firm", "where", Map.of("pick", Map.of("name", name)));
    request.getOutputStream().write(Rows.JSON.writeValueAsBytes(intent));
    boolean isOk = request.getResponseCode() == HttpURLConnection.HTTP_OK;
    try (var body = isOk ? request.getInputStream() : request.getErrorStream()) {
      var answer = Rows.JSON.readTree(body.readAllBytes());
      if (!answer.path("reason").asString("").equals("approximate_match")) {
        throw new BenchException("The pick of '" + name + "' answered " + answer);
      }
      return answer.at("/candidates/0/id").asInt();
    }
  }
}
