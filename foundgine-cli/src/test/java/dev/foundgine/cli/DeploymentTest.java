package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows {@code docs/deployment.md}: nginx, two servers, a primary and a standby, with the least
 * privileges. One server connects directly, and the other through a PgBouncer for each database.
 */
@EnabledIf(
    value = "dev.foundgine.cli.Proxies#areInstalled",
    disabledReason = "It needs nginx, pgbouncer and openssl, on the PATH or in /usr/sbin.")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(120)
class DeploymentTest {
  private static final String SCHEMA =
      """
      create table tallies (shop text, id int, total int not null default 0, primary key (shop, id));
      insert into tallies select shop, id from unnest(array['north', 'south']) shop, generate_series(1, 8) id;
      create view seen as select *, pg_is_in_recovery() as replica from tallies;
      """;
  private static final String MODEL =
      """
      version: 1
      limits: {timeout: 30s}
      entities:
        Tally: {table: tallies, key: [shop, id], tenant: shop, fields: {shop: text, id: int, total: int}}
        Seen: {table: seen, tenant: shop, fields: {shop: text, id: int, total: int, replica: bool}}
      roles:
        clerk:
          read: {Tally: all, Seen: all}
          write: {Tally: {update: [total], approval: {when: "total > 1000", by: [manager]}}}
        manager: {read: {Tally: all}}
      actors:
        north: {role: clerk, tenant: north, tokenSha256: %s}
        south: {role: clerk, tenant: south, tokenSha256: %s}
        lead: {role: manager, tenant: north, tokenSha256: %s}
      """
          .formatted(Digests.sha256("north"), Digests.sha256("south"), Digests.sha256("lead"));
  private static final String EXECUTE = "/foundgine/execute";

  @TempDir private static Path folder;
  private static EmbeddedDatabase primary;
  private static EmbeddedDatabase standby;
  private static Proxies proxies;
  private static Launched direct;
  private static Launched pooled;
  private static URI balancer;
  private static HttpClient client;

  private record Reply(String server, String text) {
    Map<String, Object> part(String name) {
      return Json.asObject(Json.asObject(Json.parse(text)).get(name));
    }

    List<Object> rows() {
      assertThat(text).contains("\"status\":\"ok\"");
      return Json.asArray(Json.asObject(Json.parse(text)).get("data"));
    }

    Object first(String field) {
      return Json.asObject(rows().getFirst()).get(field);
    }
  }

  @BeforeAll
  static void start() throws Exception {
    var model = "--model=" + Files.writeString(folder.resolve("foundgine.yaml"), MODEL);
    primary = EmbeddedDatabase.start();
    var owner =
        primary.createDatabase(
            SCHEMA
                + Manual.blocks("connections.md", "sql")
                + Manual.blocks("deployment.md", "sql"));
    var check = Outcome.of("check", model, "--database=" + url(primary.port()));
    Pattern.compile("GRANT .*;")
        .matcher(check.out() + check.err())
        .results()
        .forEach(grant -> primary.execute(owner, grant.group()));
    assertThat(Outcome.of("migrate", "--database=" + owner, "--grant=foundgine").exitCode())
        .isZero();
    standby = primary.standby();

    proxies = new Proxies(folder);
    var hosts = url(primary.port(), standby.port());
    var poolers =
        url(
            proxies.pgbouncer(primary.port(), "foundgine", "choose one"),
            proxies.pgbouncer(standby.port(), "foundgine", "choose one"));
    direct =
        new Launched(
            Map.of(),
            "serve",
            model,
            "--port=0",
            "--database=" + hosts,
            "--replica=" + url(primary.port()),
            "--replica=" + url(standby.port()));
    pooled =
        new Launched(
            Map.of("FOUNDGINE_DATABASE_URL", poolers, "FOUNDGINE_REPLICA_URLS", poolers),
            "serve",
            model,
            "--port=0");
    balancer = proxies.nginx(direct.url(), pooled.url());
    client = proxies.client();
  }

  private static String url(int... ports) {
    return IntStream.of(ports)
        .mapToObj(port -> "127.0.0.1:" + port)
        .collect(
            Collectors.joining(
                ",", "postgresql://foundgine:choose%20one@", "/db1?connect_timeout=3"));
  }

  @AfterAll
  static void stop() throws Exception {
    for (var part : new AutoCloseable[] {proxies, direct, pooled, standby, primary}) {
      if (part != null) {
        part.close();
      }
    }
  }

  @Order(1)
  @Test
  void aCursorFromOneServerWorksOnTheOther() throws Exception {
    var page = "{`resource`: `tally`, `select`: [`id`], `limit`: 4%s}";

    var first = post("north", EXECUTE, page.formatted(""));
    var second =
        post(
            "north",
            EXECUTE,
            page.formatted(", `after`: `" + first.part("page").get("next") + "`"));

    assertThat(second.server()).isNotEqualTo(first.server());
    assertThat(second.rows()).hasToString("[{id=5}, {id=6}, {id=7}, {id=8}]");
  }

  @Order(2)
  @Test
  void aKeyThatOneServerHasUsedReplaysOnTheOther() throws Exception {
    var first = add("north", 1, 1, "shared");
    var second = add("north", 1, 1, "shared");

    assertThat(second.server()).isNotEqualTo(first.server());
    assertThat(second.text()).contains("\"replayed\":true");
    assertThat(read("north", 1).first("total")).hasToString("1");
  }

  @Order(3)
  @Test
  void oneServerAsksForApprovalAndTheOtherGivesIt() throws Exception {
    var asked = add("north", 2, 5000, "large");
    var decided =
        post(
            "lead",
            "/foundgine/approvals/" + asked.part("approval").get("id"),
            "{`decision`: `approve`}");
    var written = add("north", 2, 5000, "large");

    assertThat(decided.server()).isNotIn(asked.server(), written.server());
    assertThat(written.part("receipt")).containsEntry("approvedBy", "lead");
  }

  @Order(4)
  @Test
  void mcpAndTheBodyLimitPassThrough() throws Exception {
    var call =
        "{`jsonrpc`: `2.0`, `id`: 1, `method`: `tools/call`, `params`: {`name`: `foundgine_query`, `arguments`: {`resource`: `tally`}}}";

    assertThat(post("south", "/mcp", call).text()).contains("south").doesNotContain("north");
    assertThat(post("south", EXECUTE, "{`resource`: `tally`}" + " ".repeat(1_000_000)).rows())
        .hasSize(8);
  }

  @Order(5)
  @Test
  void twoTenantsReadTheirOwnWritesFromTheReplicaThroughEitherServer() throws Exception {
    var usedTheReplica = ConcurrentHashMap.<String>newKeySet();
    var callers = new ArrayList<Callable<Void>>();
    for (var shop : List.of("north", "south")) {
      for (int id : List.of(3, 4)) {
        int step = shop.equals("north") ? 1 : 2;
        callers.add(
            () -> {
              for (int round = 1; round <= 15 || usedTheReplica.size() < 2; round++) {
                add(shop, id, step, id + " " + round).rows();
                var seen = read(shop, id);
                assertThat(seen.rows()).hasSize(1);
                assertThat(seen.first("shop") + " " + seen.first("total"))
                    .isEqualTo(shop + " " + round * step);
                if (seen.first("replica").equals(true)) {
                  usedTheReplica.add(seen.server());
                }
              }
              return null;
            });
      }
    }

    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (var done : threads.invokeAll(callers)) {
        done.get();
      }
    }
  }

  @Order(6)
  @Test
  void bothServersFollowThePromotedStandbyAndAKeyStillReplays() throws Exception {
    add("south", 5, 1, "before").rows();
    primary.stop();
    standby.promote();

    var replays = throughEachServer(attempt -> "before");
    var writes = throughEachServer(attempt -> "after " + attempt);

    assertThat(replays).allMatch(reply -> reply.text().contains("\"replayed\":true"));

    assertThat(read("south", 5).first("total")).hasToString("" + (1 + writes.size()));
  }

  /** Writes until both servers have answered with something other than {@code unavailable}. */
  private static List<Reply> throughEachServer(IntFunction<String> key) throws Exception {
    var replies = new ArrayList<Reply>();
    while (replies.stream().map(Reply::server).distinct().count() < 2) {
      var reply = add("south", 5, 1, key.apply(replies.size()));
      if (reply.text().contains("\"unavailable\"")) {
        Thread.sleep(50);
      } else {
        replies.add(reply);
      }
    }
    return replies;
  }

  @Order(7)
  @Test
  void noCallerNoticesThatAServerIsKilled() throws Exception {
    direct.process.destroyForcibly().waitFor();

    for (int total = 1; total <= 4; total++) {
      assertThat(add("north", 6, 1, "alone " + total).first("total")).hasToString("" + total);
    }
  }

  private static Reply add(String shop, int id, int amount, String key)
      throws IOException, InterruptedException {
    var intent =
        "{`operation`: `update`, `resource`: `tally`, `where`: {`id`: %d}, `set`: {`total`: {`add`: %d}}, `idempotencyKey`: `%s`}";
    return post(shop, EXECUTE, intent.formatted(id, amount, key));
  }

  private static Reply read(String shop, int id) throws IOException, InterruptedException {
    return post(shop, EXECUTE, "{`resource`: `seen`, `where`: {`id`: %d}}".formatted(id));
  }

  /** Each actor's token is its name, and backticks stand for JSON's quotes. */
  private static Reply post(String actor, String path, String body)
      throws IOException, InterruptedException {
    var request =
        HttpRequest.newBuilder(balancer.resolve(path))
            .header("Authorization", "Bearer " + actor)
            .POST(HttpRequest.BodyPublishers.ofString(body.replace('`', '"')));
    var response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    return new Reply(
        response.headers().firstValue(Proxies.UPSTREAM).orElseThrow(), response.body());
  }
}
