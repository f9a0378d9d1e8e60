package dev.foundgine.bench;

import dev.foundgine.embedded.EmbeddedDatabaseException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code bench/run}. */
@Command(
    name = "bench/run",
    sortOptions = false,
    description = "Times Foundgine on a PostgreSQL of its own, and prints Markdown tables.")
public final class Bench implements Callable<Integer> {
  static final Path ROOT = Path.of(System.getProperty("bench.root", ".."));
  static final Path DATA = ROOT.resolve("bench/data");
  static final Path WORK = ROOT.resolve("bench/target");

  private enum Suite {
    HEADLINE(10, 20, List.of(1)),
    GRAPHQL(5, 15, List.of(1)),
    WRITES(4, 25, List.of(1)),
    FEATURES(0.25, 10, List.of(1, 10)),
    DOORS(0.5, 4, List.of(1)),
    START(1, 0, List.of(1));

    final double seconds;
    final double warmUp;

    @SuppressWarnings("ImmutableEnumChecker")
    final List<Integer> scales;

    Suite(double seconds, double warmUp, List<Integer> scales) {
      this.seconds = seconds;
      this.warmUp = warmUp;
      this.scales = scales;
    }
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "SUITE",
      description =
          "headline (the default), beside MCP Toolbox; graphql, beside PostGraphile; features,"
              + " beside SQL; writes, beside pgbench; doors; start, beside a bare Vert.x server; or, with"
              + " no option, fuzzy, beside pg_trgm, or grounding, against 500 entities.")
  private Suite suite = Suite.HEADLINE;

  @Option(names = "--rounds", paramLabel = "N", description = "Default: 3.")
  private int rounds = 3;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description =
          "For one side in one round. Default: 10; for graphql, 5; for writes, 4; for doors, 0.5; for features, 0.25.")
  private @Nullable Double seconds;

  @Option(
      names = "--warm-up",
      paramLabel = "S",
      description =
          "Default: 20 for each side of a workload; for graphql, 15; for writes, 25; for doors, 4; for features, 10 for each scale.")
  private @Nullable Double warmUp;

  @Option(
      names = "--scale",
      split = ",",
      paramLabel = "N",
      description = "Multiplies the data. Default: 1; for features, 1,10.")
  private @Nullable List<Integer> scales;

  @Option(names = "--only", split = ",", paramLabel = "NAME", description = "Workloads to run.")
  private @Nullable List<String> only;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws InterruptedException {
    try {
      run();
      return 0;
    } catch (BenchException | EmbeddedDatabaseException | IOException | SQLException e) {
      progress(String.valueOf(e.getMessage()));
      return 1;
    }
  }

  private void run() throws IOException, SQLException, InterruptedException {
    var schedule =
        new Schedule(
            rounds,
            duration(seconds == null ? suite.seconds : seconds),
            duration(warmUp == null ? suite.warmUp : warmUp));
    var source = suite == Suite.START || suite == Suite.DOORS ? Suite.HEADLINE : suite;
    var allScales = scales == null ? suite.scales : scales;
    if (rounds < 1
        || !schedule.slice().isPositive()
        || allScales.stream().anyMatch(scale -> scale < 1)) {
      throw new BenchException("--rounds, --seconds and --scale must be above zero.");
    }
    if (suite == Suite.WRITES) {
      try (var shop = Writes.sample()) {
        print(shop, schedule, Writes.run(shop, schedule, only == null ? Writes.NAMES : only));
      }
      return;
    }
    var file = DATA.resolve(source.name().toLowerCase(Locale.ROOT) + ".yaml");
    var workloads = Workload.load(file, only == null ? List.of() : only);
    for (int scale : allScales) {
      progress("Loading the shop at scale " + scale + ".");
      try (var shop = Shop.open(scale, suite == Suite.FEATURES)) {
        var table = measure(shop, schedule, workloads);
        print(shop, schedule, table);
      }
    }
  }

  private void print(Shop shop, Schedule schedule, Table table) throws SQLException {
    System.out.printf(
        "%nScale %d, median of %d rounds%s. %d cores (%s), Java %d, PostgreSQL %s.%n%n%s",
        shop.scale(),
        schedule.rounds(),
        suite == Suite.START ? "" : " of " + schedule.slice().toMillis() / 1e3 + " s",
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.arch"),
        Runtime.version().feature(),
        shop.version(),
        table);
  }

  private Table measure(Shop shop, Schedule schedule, List<Workload> workloads)
      throws IOException, SQLException, InterruptedException {
    if (suite == Suite.START) {
      return new Start(shop, schedule).run(workloads);
    }
    try (var foundgine = Service.foundgine(shop)) {
      if (suite == Suite.FEATURES) {
        return new Features(shop, foundgine, schedule).run(workloads);
      }
      if (suite == Suite.DOORS) {
        return new Doors(shop, foundgine, schedule).run(workloads);
      }
      var headline = new Headline(shop, foundgine, schedule);
      return suite == Suite.GRAPHQL ? headline.overGraphql(workloads) : headline.overMcp(workloads);
    }
  }

  static void progress(String message) {
    System.err.println("bench: " + message);
  }

  private static Duration duration(double seconds) {
    return Duration.ofMillis(Math.round(seconds * 1000));
  }
}
