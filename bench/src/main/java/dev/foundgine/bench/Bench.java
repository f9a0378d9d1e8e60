package dev.foundgine.bench;

import dev.foundgine.bench.harness.BenchException;
import dev.foundgine.bench.harness.Choice;
import dev.foundgine.bench.harness.Page;
import dev.foundgine.bench.harness.Schedule;
import dev.foundgine.bench.harness.Workspace;
import dev.foundgine.bench.suites.Features;
import dev.foundgine.bench.suites.Fuzzy;
import dev.foundgine.bench.suites.Grounding;
import dev.foundgine.bench.suites.Writes;
import dev.foundgine.bench.targets.Targets;
import dev.foundgine.bench.wide.Way;
import dev.foundgine.bench.wide.Wide;
import dev.foundgine.embedded.EmbeddedDatabaseException;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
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

  private enum Suite {
    TARGETS(4, 18),
    HEADLINE(4, 18),
    GRAPHQL(4, 18),
    START(4, 15),
    WIDE(0.05, 45),
    DOORS(0.5, 30),
    FEATURES(0.25, 10),
    WRITES(4, 60),
    FUZZY(1, 0),
    GROUNDING(1, 10),
    PUBLISH(1, 0);

    final double seconds;
    final double warmUp;

    Suite(double seconds, double warmUp) {
      this.seconds = seconds;
      this.warmUp = warmUp;
    }
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "SUITE",
      description = {
        "targets (the default): every speed target.",
        "headline, graphql, start: those parts of it.",
        "wide: every feature through every door.",
        "doors: two reads of it, at more length.",
        "features: each read feature, beside its SQL.",
        "writes: three writes, beside pgbench.",
        "fuzzy: a misspelled name, beside pg_trgm.",
        "grounding: phrases against 500 entities.",
        "publish: puts the latest figures in docs/."
      })
  private Suite suite = Suite.TARGETS;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "NAME",
      description = "Parts or workloads to run.")
  private List<String> only = new ArrayList<>();

  @Option(names = "--skip", split = ",", paramLabel = "NAME", description = "Those to leave out.")
  private List<String> skip = new ArrayList<>();

  @Option(names = "--rounds", paramLabel = "N", description = "Default: 3.")
  private int rounds = 3;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "For one side in one round. Default: 4; for wide, 0.05; for features, 0.25.")
  private @Nullable Double seconds;

  @Option(
      names = "--warm-up",
      paramLabel = "S",
      description =
          "For a cold server. Default: 15; for wide, 45; for writes, 25; for features and grounding, 10.")
  private @Nullable Double warmUp;

  @Option(
      names = "--scale",
      split = ",",
      paramLabel = "N",
      description = "Multiplies the shop's data, in tenths. Default: 1; for features, 1,10.")
  private @Nullable List<Double> scales;

  @Option(
      names = "--soak",
      paramLabel = "S",
      description = "The length of the part 'soak'. Default: 600.")
  private int soak = 600;

  @Option(
      names = "--doors",
      split = ",",
      paramLabel = "NAME",
      description = "For wide. Default: ${COMPLETION-CANDIDATES}.")
  private List<Way> doors = List.of(Way.values());

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "For wide's random schema. Default: a new one.")
  private long seed = new Random().nextInt(1_000_000);

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    try {
      run();
      return 0;
    } catch (BenchException | EmbeddedDatabaseException | IOException | SQLException e) {
      Workspace.progress(String.valueOf(e.getMessage()));
      return 1;
    }
  }

  private void run() throws Exception {
    var schedule =
        new Schedule(
            rounds,
            duration(seconds == null ? suite.seconds : seconds),
            duration(warmUp == null ? suite.warmUp : warmUp));
    if (rounds < 1
        || soak < 1
        || !schedule.slice().isPositive()
        || scales(1.0).stream().anyMatch(scale -> scale < 0.1)) {
      throw new BenchException(
          "--rounds, --seconds and --soak must be above zero, and --scale at least 0.1.");
    }
    var choice = new Choice(only, skip);
    switch (suite) {
      case TARGETS -> targets(schedule);
      case HEADLINE -> targets(schedule, "point", "nested");
      case GRAPHQL -> targets(schedule, "graphql");
      case START -> targets(schedule, "start");
      case WIDE -> Wide.run(schedule, choice, doors, seed);
      case DOORS ->
          Wide.run(
              schedule,
              new Choice(only.isEmpty() ? List.of("point", "nested") : only, skip),
              doors,
              seed);
      case FEATURES -> Features.run(schedule, scales(1.0, 10.0), choice);
      case WRITES -> Writes.run(schedule, choice);
      case FUZZY -> Fuzzy.run(schedule);
      case GROUNDING -> Grounding.run(schedule);
      case PUBLISH -> Page.publish();
    }
  }

  private void targets(Schedule schedule, String... parts) throws Exception {
    var choice = new Choice(only.isEmpty() ? List.of(parts) : only, skip);
    for (double scale : scales(1.0)) {
      Targets.run(schedule, scale, choice, Duration.ofSeconds(soak));
    }
  }

  private List<Double> scales(Double... byDefault) {
    return scales == null ? List.of(byDefault) : scales;
  }

  private static Duration duration(double seconds) {
    return Duration.ofMillis(Math.round(seconds * 1000));
  }
}
