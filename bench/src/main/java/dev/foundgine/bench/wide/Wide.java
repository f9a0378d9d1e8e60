package dev.foundgine.bench.wide;

import dev.foundgine.bench.harness.BenchException;
import dev.foundgine.bench.harness.Choice;
import dev.foundgine.bench.harness.Page;
import dev.foundgine.bench.harness.Postgres;
import dev.foundgine.bench.harness.Programs;
import dev.foundgine.bench.harness.Schedule;
import dev.foundgine.bench.harness.Workload;
import dev.foundgine.bench.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code bench/run wide}: every feature through every door, one request at a time. */
public final class Wide {
  private static final int FEW_TABLES = 20;
  private static final int MANY_TABLES = 500;

  private static final Map<String, Object> PAGILA =
      Map.ofEntries(
          Map.entry("Parent", "Customer"),
          Map.entry("parent", "customer"),
          Map.entry("Child", "Rental"),
          Map.entry("children", "rentals"),
          Map.entry("childKey", "rentalId"),
          Map.entry("amount", "inventoryId"),
          Map.entry("time", "rentalDate"),
          Map.entry("text", "lastName"),
          Map.entry("Named", "Film"),
          Map.entry("label", "title"),
          Map.entry("name", "Academy Dinosaur"),
          Map.entry("slip", "Acadmy Dinosaur"));

  private final Map<String, Map<String, Object>> inputs = new LinkedHashMap<>();
  private final List<Way> ways;
  private final List<Subject> subjects = new ArrayList<>();
  private final List<String> broken = new ArrayList<>();

  private Wide(List<Way> ways) {
    this.ways = ways;
  }

  private interface Step {
    void run() throws IOException;
  }

  /** A feature that fails does not hide the others' figures, but it fails the run. */
  public static void run(Schedule schedule, Choice choice, List<Way> ways, long seed)
      throws Exception {
    var features = Workload.load("wide.yaml", choice);
    var wide = new Wide(ways);
    try (var postgres = new Postgres(Map.of())) {
      Workspace.progress("Drawing schemas from --seed " + seed + ".");
      var schema = new RandomSchema(seed, FEW_TABLES);
      wide.inputs.put("random", schema.names());
      var url = postgres.create(schema.sql());
      wide.addPagila(postgres, url);
      boolean needsLarge = features.stream().anyMatch(Wide::growsWithModel);
      try (var small = new Site("wide", url, schema.names());
          var large =
              needsLarge
                  ? new Site(
                      "wide-large",
                      postgres.create(new RandomSchema(seed, MANY_TABLES).sql()),
                      schema.names())
                  : null) {
        Workspace.progress("Proving that the doors agree.");
        features.forEach(feature -> wide.prepare(feature, small, large));
        wide.measure(schedule);
      }
      var table = Subject.table(ways);
      wide.subjects.forEach(subject -> subject.report(table));
      var text =
          "%nMeasured on %s, with `--seed %d`. Times are in milliseconds.%n%n%s"
              .formatted(postgres.machine(), seed, table);
      System.out.print(text);
      if (choice.isAll() && ways.size() == Way.values().length) {
        Page.save("wide.md", text, schedule);
      }
    }
    if (!wide.broken.isEmpty()) {
      throw new BenchException("Not timed:\n" + String.join("\n", wide.broken));
    }
  }

  /** It shares the random schema's database, and so its warm servers. */
  private void addPagila(Postgres postgres, String url) throws IOException {
    var dataSets = System.getenv().getOrDefault("FOUNDGINE_DATA_SETS", "");
    if (dataSets.isEmpty()) {
      Workspace.progress("Leaving Pagila out, since FOUNDGINE_DATA_SETS is not set.");
      return;
    }
    for (var part : List.of("schema", "data")) {
      var file = Path.of(dataSets, "pagila", "pagila-" + part + ".sql");
      Programs.output(
          new ProcessBuilder(
              "psql",
              "--no-psqlrc",
              "--quiet",
              "--set=ON_ERROR_STOP=1",
              "--single-transaction",
              "--file=" + file,
              url));
    }
    postgres.settle(url);
    inputs.put("Pagila", PAGILA);
  }

  private static boolean growsWithModel(Workload feature) {
    return feature.entry().path("unit").asString("").equals("entities");
  }

  private void prepare(Workload feature, Site small, @Nullable Site large) {
    for (var input : feature.entry().path("inputs")) {
      var names = inputs.get(input.asString());
      if (names == null) {
        continue;
      }
      var subject = new Subject(feature, input.asString(), ways);
      subjects.add(subject);
      attempt(
          subject,
          () -> {
            if (large != null && growsWithModel(feature)) {
              subject.add(small, names, small.entities());
              subject.add(large, names, large.entities());
            } else if (feature.entry().has("sizes")) {
              for (var size : feature.entry().get("sizes")) {
                subject.add(small, names, size.asInt());
              }
            } else {
              subject.add(small, names, 1);
            }
          });
    }
  }

  /** Each round visits every cell, so that a slow minute of the machine's falls on all alike. */
  private void measure(Schedule schedule) {
    int cells = subjects.stream().mapToInt(subject -> subject.cells().size()).sum();
    var share = schedule.warmUp().dividedBy(Math.max(1, cells));
    for (int round = 0; round <= schedule.rounds(); round++) {
      boolean isWarmUp = round == 0;
      Workspace.progress(
          isWarmUp ? "Warming up." : "Round " + round + " of " + schedule.rounds() + ".");
      for (var subject : List.copyOf(subjects)) {
        attempt(
            subject,
            () -> {
              for (var cell : subject.cells()) {
                if (isWarmUp) {
                  cell.warmUp(share);
                } else {
                  cell.time(schedule.slice());
                }
              }
            });
      }
    }
  }

  private void attempt(Subject subject, Step step) {
    try {
      step.run();
    } catch (IOException | RuntimeException e) {
      subjects.remove(subject);
      broken.add(subject + ": " + (e instanceof BenchException ? e.getMessage() : e));
    }
  }
}
