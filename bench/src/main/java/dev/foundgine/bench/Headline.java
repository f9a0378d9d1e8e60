package dev.foundgine.bench;

import dev.foundgine.bench.Door.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Foundgine beside a peer, under load. */
record Headline(Shop shop, Service foundgine, Schedule schedule) {
  private static final int REQUESTS = 10_000;
  private static final int COMPARED = 20;

  Table overMcp(List<Workload> workloads) throws IOException, InterruptedException {
    try (var toolbox = Service.toolbox(shop, Bench.DATA.resolve("toolbox.yaml"))) {
      return run(
          workloads,
          "Toolbox",
          List.of(
              new Door(Kind.TOOLBOX_MCP, toolbox),
              new Door(Kind.FOUNDGINE_MCP, foundgine),
              new Door(Kind.FOUNDGINE_HTTP, foundgine)));
    }
  }

  Table overGraphql(List<Workload> workloads) throws IOException, InterruptedException {
    try (var postgraphile = Service.postgraphile(shop)) {
      return run(
          workloads,
          "PostGraphile",
          List.of(
              new Door(Kind.POSTGRAPHILE, postgraphile),
              new Door(Kind.FOUNDGINE_GRAPHQL, foundgine)));
    }
  }

  /** The first of {@code doors} is the peer's. */
  private Table run(List<Workload> workloads, String peer, List<Door> doors)
      throws IOException, InterruptedException {
    var table =
        new Table(
            2,
            "read",
            "server",
            "requests/s",
            "range",
            "p99 ms",
            "failed",
            "to " + peer,
            "p99 to " + peer);
    for (var workload : workloads) {
      var random = new Random(1);
      var draws =
          Stream.generate(() -> workload.draw(random, shop.scale())).limit(REQUESTS).toList();
      compare(workload, doors, draws.subList(0, COMPARED));
      var sides = new ArrayList<Side>();
      for (var door : doors) {
        sides.add(new Side(door, workload, draws));
      }
      measure(workload, sides);
      sides.forEach(side -> side.report(sides.getFirst(), table));
    }
    return table;
  }

  private static void compare(Workload workload, List<Door> doors, List<Map<String, Object>> draws)
      throws IOException {
    for (var values : draws) {
      var rows = new ArrayList<Rows>();
      for (var door : doors) {
        rows.add(Rows.ofPaths(door.ask(door.body(workload, values)).path("data")));
        rows.getLast().require(rows.getFirst(), door.kind().title);
      }
    }
    Bench.progress(workload.name() + ": every side returns the same rows.");
  }

  private void measure(Workload workload, List<Side> sides)
      throws IOException, InterruptedException {
    for (var side : sides) {
      side.load(schedule.warmUp());
    }
    var order = new ArrayList<>(sides);
    for (int round = 1; round <= schedule.rounds(); round++) {
      Bench.progress(workload.name() + ": round " + round + " of " + schedule.rounds() + ".");
      for (var side : order) {
        side.record(side.load(schedule.slice()));
      }
      Collections.rotate(order, -1);
    }
  }

  /** One door's figures for one workload. */
  private static final class Side {
    private final Door door;
    private final Workload workload;
    private final Path bodies;
    private final Samples rate = new Samples();
    private final Samples p99 = new Samples();
    private long failures;

    Side(Door door, Workload workload, List<Map<String, Object>> draws) throws IOException {
      this.door = door;
      this.workload = workload;
      this.bodies = Bench.WORK.resolve(door.kind() + ".jsonl");
      Files.write(bodies, draws.stream().map(values -> door.body(workload, values)).toList());
    }

    Wrk load(Duration duration) throws IOException, InterruptedException {
      return Wrk.run(door.uri(), Door.HEADERS, bodies, workload.text("marker"), duration);
    }

    void record(Wrk round) {
      rate.add(round.answersPerSecond());
      p99.add(round.p99Millis());
      failures += round.failures();
    }

    void report(Side peer, Table table) {
      table.add(
          workload.name(),
          door.kind().title,
          Table.figure(rate.median(), 0),
          Table.figure(rate.min(), 0) + " to " + Table.figure(rate.max(), 0),
          Table.figure(p99.median(), 1),
          Long.toString(failures),
          Table.ratio(rate.median(), peer.rate.median()),
          Table.ratio(p99.median(), peer.p99.median()));
    }
  }
}
