package dev.foundgine.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.embedded.EmbeddedDatabase;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes to the sample under load, beside pgbench and MCP Toolbox, with every commit synced to
 * disk.
 */
record Writes(Shop shop, Service foundgine, Service toolbox, Schedule schedule) {
  static final List<String> NAMES = List.of("update", "create", "place_order");

  private static final Path DATA = Bench.DATA.resolve("writes");
  private static final Path SAMPLE = Bench.ROOT.resolve("samples/supply-chain");
  private static final Path FILES = SAMPLE.resolve("src/main/resources/supply-chain");
  private static final int FIRST_PRODUCT = 100_000;
  private static final int PRODUCTS = 10_000;
  private static final int ROWS = 1_000;
  private static final Pattern RATE = Pattern.compile("tps = ([\\d.]+)");

  /** A replay would cost less, so only a first answer counts. */
  private static final String WRITTEN = "\"replayed\":false";

  private interface Load {
    Wrk run(Duration duration) throws IOException, InterruptedException;
  }

  private record Side(String title, boolean compilesWhileItRuns, Load load) {}

  static Shop sample() throws IOException {
    var server =
        EmbeddedDatabase.start(
            Map.of(
                "fsync",
                "on",
                "shared_buffers",
                "1GB",
                "max_wal_size",
                "4GB",
                "autovacuum",
                "off"));
    var url =
        server.createDatabase(
            Files.readString(FILES.resolve("schema.sql"))
                + Files.readString(FILES.resolve("data.sql"))
                + Files.readString(DATA.resolve("rows.sql")));
    server.execute(url, "vacuum analyze stock.products, stock.inventory");
    return new Shop(server, url, 1);
  }

  static Table run(Shop shop, Schedule schedule, List<String> names)
      throws IOException, InterruptedException {
    if (!NAMES.containsAll(names)) {
      throw new BenchException("The workloads are: " + String.join(", ", NAMES) + ".");
    }
    try (var foundgine =
            Service.foundgine(
                shop.url(),
                FILES.resolve("foundgine.yaml"),
                "--plugins=" + SAMPLE.resolve("target"));
        var toolbox = Service.toolbox(shop, DATA.resolve("toolbox.yaml"))) {
      var table = new Table(2, "write", "by", "commits/s", "range", "failed", "to pgbench");
      for (var name : names) {
        new Writes(shop, foundgine, toolbox, schedule).measure(name, table);
      }
      return table;
    }
  }

  private void measure(String name, Table table) throws IOException, InterruptedException {
    var sides = sides(name);
    var rates = sides.stream().map(side -> new Samples()).toList();
    var failures = new long[sides.size()];
    for (var side : sides) {
      side.load.run(side.compilesWhileItRuns ? schedule.warmUp() : Duration.ZERO);
    }
    for (int round = 0; round < schedule.rounds(); round++) {
      Bench.progress(name + ": round " + (round + 1) + " of " + schedule.rounds() + ".");
      for (int turn = 0; turn < sides.size(); turn++) {
        int side = (round + turn) % sides.size();
        var result = sides.get(side).load.run(schedule.slice());
        rates.get(side).add(result.answersPerSecond());
        failures[side] += result.failures();
      }
    }
    for (int side = 0; side < sides.size(); side++) {
      var rate = rates.get(side);
      table.add(
          name,
          sides.get(side).title,
          Table.figure(rate.median(), 0),
          Table.figure(rate.min(), 0) + " to " + Table.figure(rate.max(), 0),
          Long.toString(failures[side]),
          Table.ratio(rate.median(), rates.getFirst().median()));
    }
  }

  private List<Side> sides(String name) throws IOException {
    boolean command = name.equals("place_order");
    var actor = command ? "alice" : "admin";
    var http =
        foundgine
            .base()
            .resolve(command ? "/foundgine/capabilities/" + name : "/foundgine/execute");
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
    // The receipt that pgbench copies.
    new Door(Door.Kind.FOUNDGINE_HTTP, foundgine)
        .post(http, headers(actor), body.formatted(FIRST_PRODUCT).replace("@key", name));

    var sides =
        new ArrayList<>(
            List.of(
                pgbench(name, actor),
                posting("Foundgine, HTTP", true, http, actor, body, WRITTEN)));
    if (name.equals("update")) {
      sides.add(
          posting(
              "Foundgine, MCP",
              true,
              foundgine.base().resolve("/mcp"),
              actor,
              Door.toolCall("foundgine_mutate", body),
              WRITTEN.replace("\"", "\\\"")));
      sides.add(
          posting(
              "MCP Toolbox, MCP",
              false,
              toolbox.base().resolve("/mcp"),
              actor,
              Door.toolCall(name, "{\"id\":%d}"),
              "quantityOnHand"));
    }
    return sides;
  }

  private static Side posting(
      String title, boolean compiles, URI uri, String actor, String body, String marker)
      throws IOException {
    var bodies = Bench.WORK.resolve(title.replaceAll("\\W+", "-") + ".jsonl");
    Files.write(
        bodies,
        IntStream.range(FIRST_PRODUCT, FIRST_PRODUCT + (body.contains("%d") ? PRODUCTS : 1))
            .mapToObj(id -> body.formatted(id))
            .toList());
    return new Side(
        title, compiles, duration -> Wrk.run(uri, headers(actor), bodies, marker, duration));
  }

  private static Map<String, String> headers(String actor) {
    var headers = new HashMap<>(Door.HEADERS);
    headers.put("Authorization", "Bearer demo-" + actor);
    return headers;
  }

  private Side pgbench(String name, String actor) throws IOException {
    var script =
        Files.writeString(
            Bench.WORK.resolve(name + ".sql"),
            (Files.readString(DATA.resolve(name + ".sql"))
                    + Files.readString(DATA.resolve("receipt.sql")))
                .replace("@names", array("Customer %d"))
                .replace("@emails", array("c%d@example.com"))
                .replace("@addresses", array("Street %d"))
                .replace("@actor", actor)
                .replace("@workload", name));
    return new Side(
        "pgbench",
        false,
        duration -> {
          var process =
              new ProcessBuilder(
                      "pgbench",
                      "--no-vacuum",
                      "--protocol=prepared",
                      "--client=" + Wrk.CONNECTIONS,
                      "--time=" + Math.max(1, duration.toSeconds()),
                      "--file=" + script,
                      shop.url())
                  .redirectErrorStream(true)
                  .start();
          var output = new String(process.getInputStream().readAllBytes(), UTF_8);
          var rate = RATE.matcher(output);
          if (process.waitFor() != 0 || !rate.find()) {
            throw new BenchException("pgbench failed:\n" + output);
          }
          return new Wrk(Double.parseDouble(rate.group(1)), Double.NaN, 0);
        });
  }

  private static String array(String pattern) {
    return IntStream.range(0, ROWS)
        .mapToObj(i -> pattern.formatted(i))
        .collect(Collectors.joining(",", "{", "}"));
  }
}
