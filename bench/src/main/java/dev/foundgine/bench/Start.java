package dev.foundgine.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Random;

/** How soon {@code serve} is ready and {@code query} has answered, beside a bare Vert.x server. */
record Start(Shop shop, Schedule schedule) {

  private interface Starter {
    Service start() throws IOException, InterruptedException;
  }

  Table run(List<Workload> workloads) throws IOException, InterruptedException {
    var bare = new Samples();
    var serve = new Samples();
    var query = new Samples();
    // A command's first run saves the classes that later ones start from.
    untilReady(() -> Service.foundgine(shop));
    untilAnswered(workloads.getFirst());
    for (int round = 1; round <= schedule.rounds(); round++) {
      Bench.progress("Round " + round + " of " + schedule.rounds() + ".");
      bare.add(untilReady(Service::bareVertx));
      serve.add(untilReady(() -> Service.foundgine(shop)));
      query.add(untilAnswered(workloads.getFirst()));
    }
    var table = new Table(1, "start", "ms", "range", "to bare");
    report(table, "bare Vert.x answers", bare, bare);
    report(table, "serve is ready", serve, bare);
    report(table, "query has ended", query, bare);
    return table;
  }

  private static double untilReady(Starter starter) throws IOException, InterruptedException {
    long began = System.nanoTime();
    var service = starter.start();
    double millis = millisSince(began);
    service.close();
    return millis;
  }

  private double untilAnswered(Workload workload) throws IOException, InterruptedException {
    var intent = workload.json("intent", workload.draw(new Random(1), shop.scale()));
    var command = Service.command(shop, "query", "--actor=bench", "-").redirectErrorStream(true);
    long began = System.nanoTime();
    var process = command.start();
    try (var in = process.getOutputStream()) {
      in.write(intent.getBytes(UTF_8));
    }
    var output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0 || !output.contains(workload.text("marker"))) {
      throw new BenchException("query answered:\n" + output);
    }
    return millisSince(began);
  }

  private static double millisSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e6;
  }

  private static void report(Table table, String name, Samples millis, Samples bare) {
    table.add(
        name,
        Table.figure(millis.median(), 0),
        Table.figure(millis.min(), 0) + " to " + Table.figure(millis.max(), 0),
        Table.ratio(millis.median(), bare.median()));
  }
}
