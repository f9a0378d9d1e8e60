package dev.foundgine.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.bench.Door.Kind;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.library.Foundgine;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The headline reads through each of Foundgine's doors, one request at a time. */
record Doors(Shop shop, Service server, Schedule schedule) {
  private static final int REQUESTS = 1_000;

  /** A door, as what it is sent, how, and where its rows are. */
  private record Way(
      BiFunction<Workload, Map<String, Object>, String> request,
      Send send,
      Function<String, JsonNode> answer) {}

  private interface Send {
    String send(String request) throws IOException;
  }

  Table run(List<Workload> workloads) throws IOException {
    var documents =
        Workload.load(Bench.DATA.resolve("graphql.yaml"), List.of()).stream()
            .collect(Collectors.toMap(Workload::name, Function.identity()));
    var model = ModelFile.load(Bench.DATA.resolve("foundgine.yaml"));
    var stdio =
        Service.command(shop, "serve", "--stdio", "--actor=bench")
            .redirectError(Bench.WORK.resolve("stdio.log").toFile())
            .start();
    try (var library = Foundgine.open(shop.url(), model);
        var toStdio = stdio.outputWriter(UTF_8);
        var fromStdio = stdio.inputReader(UTF_8)) {
      var session = library.as(library.engine().actor("bench").orElseThrow());
      var http = new Door(Kind.FOUNDGINE_HTTP, server);
      var mcp = new Door(Kind.FOUNDGINE_MCP, server);
      var graphql = new Door(Kind.FOUNDGINE_GRAPHQL, server);
      Function<String, JsonNode> toolText =
          reply ->
              Rows.JSON.readTree(
                  Rows.JSON.readTree(reply).at("/result/content/0/text").asString("{}"));
      Send overStdio =
          request -> {
            toStdio.append(request).append('\n').flush();
            return String.valueOf(fromStdio.readLine());
          };
      var ways = new LinkedHashMap<String, Way>();
      ways.put(
          "Java",
          new Way(http::body, intent -> session.execute(intent).text(), Rows.JSON::readTree));
      ways.put("stdio", new Way(mcp::body, overStdio, toolText));
      ways.put(
          "HTTP",
          new Way(http::body, body -> new String(http.post(body), UTF_8), Rows.JSON::readTree));
      ways.put("MCP", new Way(mcp::body, body -> new String(mcp.post(body), UTF_8), toolText));
      ways.put(
          "GraphQL",
          new Way(
              (read, values) ->
                  graphql.body(Objects.requireNonNull(documents.get(read.name())), values),
              body -> new String(graphql.post(body), UTF_8),
              Rows.JSON::readTree));

      var headings =
          Stream.concat(Stream.of("read"), ways.keySet().stream().map(door -> door + " ms"));
      var table = new Table(1, headings.toArray(String[]::new));
      for (var workload : workloads) {
        table.add(row(workload, List.copyOf(ways.values())));
      }
      return table;
    } finally {
      stdio.destroy();
    }
  }

  private String[] row(Workload workload, List<Way> ways) throws IOException {
    var random = new Random(1);
    var draws = Stream.generate(() -> workload.draw(random, shop.scale())).limit(REQUESTS).toList();
    var cells = new ArrayList<>(List.of(workload.name()));
    var rows = new ArrayList<Rows>();
    for (var way : ways) {
      var requests = draws.stream().map(values -> way.request().apply(workload, values)).toList();
      rows.add(Rows.ofPaths(way.answer().apply(way.send().send(requests.getFirst())).path("data")));
      rows.getLast().require(rows.getFirst(), "Door " + rows.size());
      millis(workload, way, requests, schedule.warmUp());
      var samples = new Samples();
      for (int round = 0; round < schedule.rounds(); round++) {
        samples.add(millis(workload, way, requests, schedule.slice()));
      }
      cells.add(Table.figure(samples.median(), 3));
    }
    return cells.toArray(String[]::new);
  }

  /** The mean of as many round trips as fit in {@code duration}. */
  private static double millis(Workload workload, Way way, List<String> requests, Duration duration)
      throws IOException {
    var marker = workload.text("marker");
    long start = System.nanoTime();
    int calls = 0;
    do {
      var answer = way.send().send(requests.get(calls++ % requests.size()));
      if (!answer.contains(marker)) {
        throw new BenchException("An answer has no rows: " + answer);
      }
    } while (System.nanoTime() - start < duration.toNanos());
    return (System.nanoTime() - start) / 1e6 / calls;
  }
}
