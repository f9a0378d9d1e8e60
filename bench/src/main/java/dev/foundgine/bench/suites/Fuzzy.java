package dev.foundgine.bench.suites;

import dev.foundgine.bench.harness.BenchException;
import dev.foundgine.bench.harness.Dataset;
import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.Door.Kind;
import dev.foundgine.bench.harness.Page;
import dev.foundgine.bench.harness.Postgres;
import dev.foundgine.bench.harness.Programs;
import dev.foundgine.bench.harness.Rows;
import dev.foundgine.bench.harness.Schedule;
import dev.foundgine.bench.harness.Service;
import dev.foundgine.bench.harness.Table;
import dev.foundgine.bench.harness.Tenant;
import dev.foundgine.bench.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.Random;

/** {@code bench/run fuzzy}: a misspelled name among a million, beside the bare pg_trgm query. */
public final class Fuzzy {
  private static final Path MODEL = Workspace.DATA.resolve("labels.yaml");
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

  public static void run(Schedule schedule) throws Exception {
    var settings =
        Map.of(
            "maintenance_work_mem",
            "512MB",
            "wal_level",
            "minimal",
            "max_wal_senders",
            "0",
            "plan_cache_mode",
            "force_custom_plan",
            "jit",
            "off");
    try (var postgres = new Postgres(settings)) {
      Workspace.progress("Loading a million labels.");
      var firms =
          new Dataset(postgres.create(Workspace.read("labels.sql")), MODEL, Tenant.ofShop(1));
      Workspace.progress("Creating the indexes that 'foundgine check' advises.");
      Programs.output(Programs.foundgine(firms, "check"))
          .lines()
          .filter(line -> line.endsWith(";"))
          .forEach(statement -> postgres.execute(firms.url(), statement));
      postgres.settle(firms.url());
      try (var foundgine = Service.foundgine("fuzzy", firms);
          var connection = postgres.connect(firms.url())) {
        var text =
            "\nMeasured on %s.\n\n%s"
                .formatted(postgres.machine(), new Fuzzy(connection, foundgine).measure());
        System.out.print(text);
        Page.save("fuzzy.md", text, schedule);
      }
    }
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
    var intent = Map.of("resource", "firm", "where", Map.of("pick", Map.of("name", name)));
    var door = new Door(Kind.FOUNDGINE_HTTP, foundgine);
    var answer =
        Rows.JSON.readTree(door.send("/foundgine/execute", Rows.JSON.writeValueAsString(intent)));
    if (!answer.path("reason").asString("").equals("approximate_match")) {
      throw new BenchException("The pick of '" + name + "' answered " + answer);
    }
    return answer.at("/candidates/0/id").asInt();
  }
}
