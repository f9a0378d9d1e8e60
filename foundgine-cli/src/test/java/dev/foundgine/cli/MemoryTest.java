package dev.foundgine.cli;

import static dev.foundgine.cli.Strained.EXECUTE;
import static dev.foundgine.cli.Strained.joined;
import static dev.foundgine.cli.Strained.overGraphql;
import static dev.foundgine.cli.Strained.overMcp;
import static dev.foundgine.cli.Strained.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The heaviest requests that the limits allow, many at once, in the default heap. One server takes
 * them all, so the later ones meet the caches that the earlier ones filled.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MemoryTest {
  private static final int AT_ONCE = Integer.getInteger("overload.atOnce", 8);
  private static final Set<String> SHED = Set.of("overloaded", "answer_dropped");
  private static final String PAGES = "{\"resource\": \"page\", \"limit\": 1000}";
  private static final String CREATE = "\"operation\": \"create\", \"resource\": \"note\", ";

  private static Strained server;

  /** Each request ends as {@code outcome}, or is shed. */
  private record Load(String name, String path, String outcome, IntFunction<String> body) {
    Load(String name, String path, String outcome, String body) {
      this(name, path, outcome, i -> body);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  @BeforeAll
  static void start() throws IOException {
    server = new Strained("timeout: 120s", Launched.QUICK_START, "-Dfoundgine.eventLoops=2");
  }

  @AfterEach
  void stillServes() throws IOException {
    server.assertHealthy();
    assertThat(server.megabytes("VmHWM")).as("peak resident MB").isLessThan(550);
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
  }

  static List<Load> loads() {
    var copies = "\"select\": [{\"page\": {\"select\": [\"body\"]}}]";
    var linked =
        CREATE + copies + ", \"values\": [" + joined(1000, ",", i -> "{\"pageId\": 1}") + "]";
    return List.of(
        new Load(
            "large shapes",
            EXECUTE,
            "ok",
            i ->
                "{\"resource\": \"item\", \"limit\": 1, \"select\": [%s]}"
                    .formatted(
                        joined(
                            200,
                            ",",
                            n -> "{\"c%d_%d\": \"id + %d\"}".formatted(i, n, n + 200 * i)))),
        new Load(
            "large documents",
            "/graphql",
            "ok",
            i ->
                overGraphql(
                    "{ item(limit: 1) { %s } }"
                        .formatted(joined(1500, " ", n -> "c" + i + "_" + n + ": id")))),
        new Load(
            "documents of commas",
            "/graphql",
            "ok",
            i -> overGraphql("{ c" + i + ": __typename" + ",".repeat(1_000_000) + "}")),
        new Load("13 MB of rows", EXECUTE, "ok", PAGES),
        new Load("13 MB over MCP", "/mcp", "ok", overMcp(PAGES)),
        new Load(
            "13 MB over GraphQL",
            "/graphql",
            "ok",
            overGraphql("{ page(limit: 1000) { id text: body __typename } }")),
        new Load(
            "13 MB of copies",
            EXECUTE,
            "ok",
            "{\"resource\": \"item\", \"limit\": 1000, " + copies + "}"),
        new Load(
            "13 MB of aliases",
            "/graphql",
            "ok",
            overGraphql(
                "{ page(limit: 10) { %s } nap { id } }"
                    .formatted(joined(100, " ", n -> "c" + n + ": body")))),
        new Load(
            "one wide value",
            "/graphql",
            "ok",
            overGraphql("{ tome(where: {id: {eq: 6}}) { text: body } }")),
        new Load("one value to escape", EXECUTE, "answerBytes", tome(5)),
        new Load("one long array", EXECUTE, "memory", tome(7)),
        new Load(
            "a body of empty objects",
            "/mcp",
            "unknown_key",
            overMcp("{\"resource\": \"item\", \"x\": [" + joined(340_000, ",", n -> "{}") + "]}")),
        new Load(
            "writes of 1 MB",
            EXECUTE,
            "ok",
            i ->
                write(
                    CREATE
                        + "\"values\": ["
                        + joined(1000, ",", n -> "{\"body\": \"" + "x".repeat(1000) + "\"}")
                        + "]")),
        new Load("writes that return 13 MB", EXECUTE, "ok", i -> write(linked)),
        new Load(
            "batches that would return 260 MB",
            EXECUTE,
            "answerBytes",
            i ->
                write(
                    "\"operation\": \"batch\", \"steps\": [%s]"
                        .formatted(
                            joined(
                                100,
                                ",",
                                n ->
                                    "{%s\"values\": {\"pageId\": 1}, \"select\": [%s]}"
                                        .formatted(
                                            CREATE,
                                            joined(
                                                200,
                                                ",",
                                                c -> "{\"c" + c + "\": \"page.body\"}")))))));
  }

  @Order(1)
  @ParameterizedTest
  @MethodSource("loads")
  void isServedOrShed(Load load) throws IOException {
    var replies = IntStream.range(0, AT_ONCE).mapToObj(i -> send(load, i)).toList();

    var outcomes = tally(load.name(), replies);

    assertThat(outcomes).allMatch(outcome -> isDue(load, outcome));
    if (!outcomes.contains(load.outcome())) {
      assertThat(send(load, 0).join().outcome()).as("alone").isEqualTo(load.outcome());
    }
  }

  @Order(2)
  @Test
  void callersThatNeverReadCostOnlyThemselves() throws IOException {
    var deaf = new ArrayList<Socket>();
    try {
      while (deaf.size() < AT_ONCE) {
        deaf.add(server.open(Strained.request(0, PAGES)));
      }
      var statuses = new ArrayList<String>();
      for (var socket : deaf) {
        statuses.add(new String(socket.getInputStream().readNBytes(12), UTF_8));
      }

      assertThat(statuses).containsOnly("HTTP/1.1 200", "HTTP/1.1 503");
      assertThat(server.ask(1, PAGES).bytes()).isGreaterThan(13_000_000);
    } finally {
      for (var socket : deaf) {
        socket.close();
      }
    }
    assertThat(IntStream.range(0, 5)).anyMatch(tries -> server.ask(0, PAGES).status() == 200);
  }

  @Order(3)
  @Test
  void allOfThemAtOnce() throws IOException {
    var loads = loads();
    var replies =
        IntStream.range(0, loads.size() * (AT_ONCE / 4))
            .mapToObj(i -> send(loads.get(i % loads.size()), AT_ONCE + i))
            .toList();

    tally("all at once", replies);
    for (int i = 0; i < replies.size(); i++) {
      var load = loads.get(i % loads.size());
      assertThat(replies.get(i).join().outcome())
          .as(load.name())
          .matches(each -> isDue(load, each));
    }
  }

  private static boolean isDue(Load load, String outcome) {
    return outcome.equals(load.outcome()) || SHED.contains(outcome);
  }

  private static CompletableFuture<Strained.Reply> send(Load load, int number) {
    return server.post(number % 4, load.path(), load.body().apply(number));
  }

  private static Set<String> tally(String name, List<CompletableFuture<Strained.Reply>> replies)
      throws IOException {
    var counts = new TreeMap<String, Integer>();
    for (var reply : replies) {
      counts.merge(
          reply.thenApply(Strained.Reply::outcome).exceptionally(String::valueOf).join(),
          1,
          Integer::sum);
    }
    System.out.printf(
        "overload: %s: %s, peak resident size %d MB%n", name, counts, server.megabytes("VmHWM"));
    return counts.keySet();
  }

  private static String tome(int id) {
    return "{\"resource\": \"tome\", \"where\": {\"id\": " + id + "}}";
  }
}
