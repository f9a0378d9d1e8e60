package dev.foundgine.bench.wide;

import dev.foundgine.bench.harness.Rows;
import dev.foundgine.bench.harness.Table;
import dev.foundgine.bench.harness.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** One feature on one input: a row of the table. */
final class Subject {
  /** Past this multiple of the job's growth, a growth in time is marked. */
  private static final double TOLERANCE = 1.5;

  private final Workload feature;
  private final String input;
  private final List<Way> ways;
  private final List<Integer> sizes = new ArrayList<>();
  private final Map<Way, List<Cell>> cells = new EnumMap<>(Way.class);

  Subject(Workload feature, String input, List<Way> ways) {
    this.ways = ways;
    this.feature = feature;
    this.input = input;
  }

  static Table table(List<Way> ways) {
    var doors = ways.stream().map(way -> way.title);
    return new Table(
        3,
        Stream.of(Stream.of("feature", "input", "size"), doors, Stream.of("job grew", "time grew"))
            .flatMap(headings -> headings)
            .toArray(String[]::new));
  }

  /** Adds a size, and proves that every door gives the same rows for it. */
  void add(Site site, Map<String, Object> names, int size) throws IOException {
    sizes.add(size);
    var status = feature.entry().path("status").asString("ok");
    var ask = Ask.of(feature, names, size);
    if (isDeep() && ask instanceof Ask.Intent(var intent)) {
      skip(site, intent, size);
    }
    Rows expected = null;
    for (var way : ways) {
      var call = way.call(site, ask);
      if (call.isPresent()) {
        var cell = new Cell(way, ask, call.get(), status);
        cells.computeIfAbsent(way, first -> new ArrayList<>()).add(cell);
        var rows = cell.rows();
        if (rows.isPresent()) {
          expected = expected == null ? rows.get() : expected;
          rows.get().require(expected, way.title);
        }
      }
    }
  }

  private static void skip(Site site, ObjectNode intent, int rows) throws IOException {
    for (int skipped = 0; skipped < rows; ) {
      var page = Rows.JSON.readTree(site.http("/foundgine/execute", intent.toString()));
      skipped += page.required("data").size();
      intent.set("after", page.requiredAt("/page/next"));
    }
  }

  /** A deep page is the same job as a shallow one. */
  private boolean isDeep() {
    return feature.entry().has("deep");
  }

  List<Cell> cells() {
    return cells.values().stream().flatMap(List::stream).toList();
  }

  void report(Table table) {
    boolean grows = sizes.size() > 1;
    var size = sizes.stream().map(each -> Table.figure(each, 0)).collect(Collectors.joining(" → "));
    var row =
        new ArrayList<>(
            List.of(feature.name(), input, grows ? size + " " + feature.text("unit") : ""));
    for (var way : ways) {
      var timed = cells.getOrDefault(way, List.of());
      row.add(
          timed.isEmpty()
              ? "none"
              : timed.stream()
                  .map(cell -> Table.millis(cell.median()))
                  .collect(Collectors.joining(" → ")));
    }
    double job = isDeep() ? 1 : (double) sizes.getLast() / sizes.getFirst();
    // A query's time on the command line is the JVM's start, and one sample of it.
    double time =
        cells.entrySet().stream()
            .filter(door -> door.getKey() != Way.COMMAND_LINE || cells.size() == 1)
            .mapToDouble(
                door -> door.getValue().getLast().median() / door.getValue().getFirst().median())
            .max()
            .orElse(Double.NaN);
    row.add(grows ? Table.figure(job, 0) + "×" : "");
    row.add(
        grows && !cells.isEmpty()
            ? (time > job * TOLERANCE ? "**%s×**" : "%s×").formatted(Table.figure(time, 1))
            : "");
    table.add(row.toArray(String[]::new));
  }

  @Override
  public String toString() {
    return feature.name() + " on " + input;
  }
}
