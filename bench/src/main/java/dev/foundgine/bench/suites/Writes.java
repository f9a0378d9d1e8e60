package dev.foundgine.bench.suites;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.bench.harness.BenchException;
import dev.foundgine.bench.harness.Choice;
import dev.foundgine.bench.harness.Dataset;
import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.Door.Kind;
import dev.foundgine.bench.harness.Pgbench;
import dev.foundgine.bench.harness.Postgres;
import dev.foundgine.bench.harness.Race;
import dev.foundgine.bench.harness.Schedule;
import dev.foundgine.bench.harness.Service;
import dev.foundgine.bench.harness.Side;
import dev.foundgine.bench.harness.Table;
import dev.foundgine.bench.harness.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes to the sample under load, beside pgbench, with every commit synced to disk. */
public record Writes(Dataset sample, Service foundgine) {
  private static final List<String> NAMES = List.of("update", "create", "place_order");
  private static final int PRODUCTS = 10_000;
  private static final int ROWS = 1_000;

  /** A replay would cost less, so only a first answer counts. */
  private static final String WRITTEN = "\"replayed\":false";

  public static void run(Schedule schedule, Choice choice) throws Exception {
    var names = choice.among(NAMES);
    try (var postgres = new Postgres(Map.of())) {
      var sample = Dataset.sample(postgres);
      var table = new Table(2, "write", "by", "commits/s", "range", "failed", "to pgbench");
      try (var foundgine = Service.foundgine("writes", sample, Dataset.SAMPLE_PLUGINS)) {
        for (var name : names) {
          Workspace.progress("Timing '" + name + "'.");
          var standings = new Race().run(schedule, new Writes(sample, foundgine).sides(name));
          for (var standing : standings) {
            table.add(
                name,
                standing.title(),
                Table.figure(standing.rate().median(), 0),
                Table.range(standing.rate()),
                Table.figure(standing.failures().sum(), 0),
                Table.ratio(standing.rate().median(), standings.getFirst().rate().median()));
          }
        }
      }
      System.out.printf("%nMeasured on %s.%n%n%s", postgres.machine(), table);
    }
  }

  private List<Side> sides(String name) throws IOException {
    boolean command = name.equals("place_order");
    var actor = command ? "alice" : "admin";
    var path = command ? "/foundgine/capabilities/" + name : "/foundgine/execute";
    var body =
        switch (name) {
          case "update" ->
              """
          {"operation":"update","resource":"inventory","where":{"id":%d},"set":{"quantityOnHand":{"add":1}},"select":["quantityOnHand"],"idempotencyKey":"@key"}""";
          case "create" ->
              IntStream.range(0, ROWS)
                  .mapToObj(
                      i ->
                          "{\"name\":\"Customer %1$d\",\"email\":\"c%1$d@example.com\",\"shippingAddress\":\"Street %1$d\"}"
                              .formatted(i))
                  .collect(
                      Collectors.joining(
                          ",",
                          "{\"operation\":\"create\",\"resource\":\"customer\",\"select\":[\"id\"],\"idempotencyKey\":\"@key\",\"values\":[",
                          "]}"));
          default ->
              """
          {"customerId":1,"lines":[{"productId":%d,"quantity":1}],"idempotencyKey":"@key"}""";
        };
    var door = new Door(Kind.FOUNDGINE_HTTP, foundgine, "demo-" + actor);
    var requests =
        IntStream.range(0, body.contains("%d") ? PRODUCTS : 1)
            .mapToObj(
                index -> new Side.Request(door.token(), body.formatted(sample.tenant().key(index))))
            .toList();
    // The receipt that pgbench copies.
    var first =
        new String(door.send(path, requests.getFirst().body().replace("@key", name)), UTF_8);
    if (!first.contains(WRITTEN)) {
      throw new BenchException("'" + name + "' was answered " + first);
    }
    return List.of(pgbench(name, actor), Side.of(door, path, name, requests, WRITTEN));
  }

  private Side pgbench(String name, String actor) throws IOException {
    var script =
        (Workspace.read("writes/" + name + ".sql") + Workspace.read("writes/receipt.sql"))
            .replace("@names", array("Customer %d"))
            .replace("@emails", array("c%d@example.com"))
            .replace("@addresses", array("Street %d"))
            .replace("@actor", actor)
            .replace("@workload", name);
    return new Pgbench(sample.url(), script, Map.of(), "").side();
  }

  private static String array(String pattern) {
    return IntStream.range(0, ROWS)
        .mapToObj(i -> pattern.formatted(i))
        .collect(Collectors.joining(",", "{", "}"));
  }
}
