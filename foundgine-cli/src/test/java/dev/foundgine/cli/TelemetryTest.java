package dev.foundgine.cli;

import static dev.foundgine.cli.Notes.MARK;
import static dev.foundgine.cli.Notes.TOKEN;
import static dev.foundgine.cli.Notes.graphql;
import static dev.foundgine.cli.Notes.json;
import static dev.foundgine.cli.Notes.toolCall;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Status;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sends marked values through every door to every outcome, and reads all three outputs. */
@Timeout(300)
class TelemetryTest {
  private static final String METRICS_TOKEN = MARK + "-for-prometheus";
  private static final String TRACE = "0af7651916cd43dd8448eb211c80319c";
  private static final String STDIO_TRACE = "1bf7651916cd43dd8448eb211c80319c";
  private static final String PARENT = "b7ad6b7169203331";
  private static final String AWKWARD_NAME = "eve\"} {\"actor\": \"ann\\n\u2028\u202e";
  private static final String EXECUTE = "/foundgine/execute";
  private static final String READ = json("{'resource': 'note', 'select': ['id', 'secret']}");
  private static final String DATABASE =
      EmbeddedDatabase.shared()
          .createDatabase(Notes.SQL + "CREATE ROLE observed SUPERUSER LOGIN PASSWORD 'zq7mark';")
          .replaceFirst("//[^@]*@", "//observed:zq7mark@");

  /** Each is an intent, with $ for the mark and # for a new number, and what becomes of it. */
  private static final List<String> INTENTS =
      List.of(
          "{'resource': 'note', 'select': {'$': 'title'}, 'where': {'title': {'contains': '$'}}, 'claims': {'reason': '$'}} > query ok",
          "{'resource': '$'} > query invalid",
          "{'resource': 'note', 'select': ['$']} > query invalid",
          "{'resource': 'note', 'where': {'id': {'eq': '$'}}} > query invalid",
          "{'resource': 'note', 'after': '$'} > query invalid",
          "{'resource': 'note', 'where': {'secret': {'eq': '$'}}} > query denied",
          "{'resource': 'note', 'actor': '$'} > query denied",
          "{'resource': 'note', 'where': {'pick': {'name': '$ red on'}}} > query clarification_needed",
          "{'resource': 'note', 'where': {'pick': {'name': '$', 'where': {'id': 99}}}} > query not_found",
          "{'resource': 'note', 'where': {'title': {'eq': '$'}}, 'limit': 99999999} > query limit_exceeded",
          "{'operation': '$', 'resource': 'note'} > unknown invalid",
          "{'operation': 'create', 'resource': 'note', 'values': {'id': #, 'title': '$#'}, 'idempotencyKey': '$#'} > create ok",
          "{'operation': 'create', 'resource': 'note', 'values': {'id': #, 'title': '$ red one'}, 'idempotencyKey': '$#'} > create conflict",
          "{'operation': 'create', 'resource': 'note', 'values': {'id': #, 'title': '$#', 'stars': 13}, 'idempotencyKey': '$#'} > create conflict",
          "{'operation': 'create', 'resource': 'note', 'values': {'id': 9#, 'title': '$#'}, 'idempotencyKey': '$#'} > create approval_required",
          "{'operation': 'update', 'resource': 'note', 'where': {'id': 1}, 'set': {'secret': '$'}, 'idempotencyKey': '$#'} > update denied",
          "{'operation': 'batch', 'steps': [{'name': '$', 'operation': 'create', 'resource': 'note', 'values': {'id': #, 'title': '$#'}}], 'dryRun': true} > batch ok");

  @TempDir static Path folder;

  private static final List<String> expected = new ArrayList<>();
  private static final List<String> secrets = new ArrayList<>();
  private static int number = 100;
  private static String url;
  private static String log;
  private static String metrics;
  private static String traces;
  private static List<Span> spans;
  private static List<Integer> strangers;
  private static Map<String, Object> evidence;
  private static Outcome served;
  private static Outcome conversed;

  @BeforeAll
  static void runEverything() throws Exception {
    var file = folder.resolve("decisions.jsonl");
    var model = Notes.writeTo(folder).toString();
    try (var collector = new Collector()) {
      try (var server = serve(collector, Map.of(), model, file, "--port=0")) {
        url = server.url();
        sendThroughTheNetwork();
        strangers = List.of(scrape(null).statusCode(), scrape(TOKEN).statusCode());
        expected.add("http unknown unauthenticated");
        expected.add("http unknown unauthenticated");
        metrics = scrape(METRICS_TOKEN).body();
        served = server.terminate();
      }
      var grpc = Map.of("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc", "OTEL_SERVICE_NAME", "desk");
      try (var server = serve(collector, grpc, model, file, "--stdio", "--actor=ann")) {
        var meta = json("'_meta': {'traceparent': '00-%s-%s-01'}, ").formatted(STDIO_TRACE, PARENT);
        for (var intent : INTENTS) {
          server.tell(asToolCall(intent).replaceFirst("\"name\"", meta + "\"name\""));
          server.hear();
          expected.add("stdio " + intent.split(" > ", -1)[1]);
        }
        conversed = server.finish("");
      }
      spans = collector.spans();
      traces = collector.received.toString();
    }
    log = Files.readString(file, US_ASCII);
  }

  private static void sendThroughTheNetwork() throws Exception {
    var first =
        Http.send(
            url + EXECUTE,
            TOKEN,
            READ,
            "traceparent",
            "00-" + TRACE + "-" + PARENT + "-01",
            "tracestate",
            "a=" + MARK,
            "baggage",
            "b=" + MARK);
    evidence = Json.asObject(Json.asObject(Json.parse(first.join().body())).get("evidence"));
    expected.add("http query ok");
    for (var intent : INTENTS) {
      var parts = intent.split(" > ", -1);
      send(EXECUTE, TOKEN, parts[0], "http " + parts[1]);
      send("/mcp", TOKEN, asToolCall(intent), "mcp " + parts[1]);
    }
    var jwt = Notes.jwt(AWKWARD_NAME);
    secrets.addAll(List.of(jwt.split("\\.", -1)));
    send(EXECUTE, jwt, READ, "http query ok");
    for (var door :
        List.of(
            Map.entry(EXECUTE, "http"),
            Map.entry("/mcp", "mcp"),
            Map.entry("/graphql", "graphql"))) {
      send(door.getKey(), MARK, "{'$': 1}", door.getValue() + " unknown unauthenticated");
      send(door.getKey(), TOKEN, "{$", door.getValue() + " unknown invalid");
      send(door.getKey(), TOKEN, "$".repeat(4000), door.getValue() + " unknown limit_exceeded");
    }
    send("/$?$=$", TOKEN, null, "http unknown not_found");
    send(EXECUTE + "?$", TOKEN, null, "http unknown invalid");
    send("/foundgine/capabilities?entity=$", TOKEN, null, "http discover invalid");
    send("/foundgine/capabilities/find_note", TOKEN, "{'title': '$'}", "http invoke ok");
    send("/foundgine/capabilities/$", TOKEN, "{}", "http invoke invalid");
    send("/foundgine/ground", TOKEN, "{'text': '$ $'}", "http ground not_found");
    send("/foundgine/approvals", TOKEN, null, "http approvals ok");
    send("/foundgine/approvals/$", TOKEN, "{'decision': 'approve'}", "http decide not_found");
    send("/mcp", TOKEN, toolCall("$", "{}"), "mcp unknown invalid");
    send("/mcp", TOKEN + "-gus", toolCall("find_note", "{'title': '$'}"), "mcp unknown denied");
    send(
        "/graphql",
        TOKEN,
        graphql("query $ { $: note(where: {title: {eq: '$'}}) { id } }"),
        "graphql query ok");
    send(
        "/graphql",
        TOKEN,
        graphql("{ note(where: {secret: {eq: '$'}}) { id } }"),
        "graphql query denied");
    send("/graphql", TOKEN, graphql("{ $ }"), "graphql unknown invalid");
    send(
        "/graphql",
        TOKEN,
        graphql(
            "mutation { createNote(values: {id: #, title: '$#'}, idempotencyKey: '$#') { title } }"),
        "graphql create ok");

    var postgres = EmbeddedDatabase.shared();
    postgres.execute(DATABASE, "ALTER TABLE notes RENAME TO away");
    send(EXECUTE, TOKEN, "{'resource': 'note', 'where': {'title': '$'}}", "http query unavailable");
    postgres.execute(DATABASE, "ALTER TABLE away RENAME TO notes");
  }

  @Test
  void noOutputHoldsATokenAPasswordOrAValue() {
    for (var output : List.of(log, metrics, traces)) {
      assertThat(output)
          .contains("unauthenticated")
          .doesNotContainIgnoringCase(MARK)
          .doesNotContain(secrets)
          .doesNotContain(Digests.sha256(TOKEN));
    }
    assertThat(served.out() + served.err() + conversed.err()).doesNotContain(MARK);
  }

  @Test
  void theLogHasOneLineForEachRequest() {
    assertThat(
            lines()
                .map(
                    line ->
                        line.get("door") + " " + line.get("operation") + " " + line.get("status")))
        .containsExactlyElementsOf(expected);
    assertThat(lines().map(line -> line.get("status")))
        .containsAll(Stream.of(Status.values()).map(Status::wireName).toList());
    assertThat(conversed.out()).isEmpty();
    assertThat(conversed.err()).doesNotContain("foundgine:");
  }

  @Test
  void aLineSaysWhoWasAllowedWhat() {
    assertThat(lines().findFirst().orElseThrow())
        .containsAllEntriesOf(
            Json.object(
                "actor",
                "ann",
                "role",
                "writer",
                "tenant",
                "north",
                "entity",
                "Note",
                "deniedFields",
                List.of("Note.Secret"),
                "rowCount",
                2,
                "planFingerprint",
                evidence.get("planFingerprint"),
                "authorizationBinding",
                evidence.get("authorizationBinding"),
                "traceId",
                TRACE))
        .containsKeys("time", "millis");
    assertThat(lines().filter(line -> "field_denied".equals(line.get("code"))))
        .hasSize(7)
        .allMatch(line -> List.of("Note.Secret").equals(line.get("deniedFields")));
    assertThat(lines().filter(line -> line.containsKey("receipt")))
        .hasSize(4)
        .allMatch(
            line -> line.get("rowCount").equals(1) && line.containsKey("authorizationBinding"));
    assertThat(lines().filter(line -> line.containsKey("dryRun")).map(line -> line.get("entity")))
        .containsExactly("Note", "Note", "Note");
    assertThat(lines().map(line -> line.get("capability"))).contains("find_note");
    assertThat(lines().map(line -> line.get("actor"))).contains(AWKWARD_NAME);
  }

  @Test
  void theMetricsCountEveryRequestForTheirOwnTokenOnly() {
    assertThat(strangers).containsExactly(401, 401);
    assertThat(sum("foundgine_requests_total{"))
        .isEqualTo(expected.size() - INTENTS.size())
        .isEqualTo(sum("foundgine_request_seconds_count{"));
    assertThat(
            sum(
                "foundgine_requests_total{code=\"field_denied\",door=\"mcp\",operation=\"query\",status=\"denied\"}"))
        .isEqualTo(1);
    assertThat(sum("foundgine_shape_cache_lookups_total{result=\"hit\"}")).isPositive();
    assertThat(sum("foundgine_shape_cache_lookups_total{result=\"miss\"}"))
        .isEqualTo(sum("foundgine_stage_seconds_count{stage=\"resolve\"}"));
    assertThat(sum("foundgine_shape_cache_size")).isPositive();
    assertThat(sum("foundgine_pool_connections{")).isPositive();
    assertThat(metrics)
        .contains(
            "jvm_memory_used_bytes",
            "foundgine_pool_waiting{",
            "foundgine_decision_log_lost_total 0")
        .doesNotContain("north", "\"ann\"");
  }

  @Test
  void aTraceJoinsItsCallersAndShowsEachStage() {
    var trace = spansOf(TRACE);
    var request =
        trace.stream()
            .filter(span -> span.getName().equals("foundgine query"))
            .findAny()
            .orElseThrow();
    var stages =
        trace.stream()
            .filter(span -> span.getParentSpanId().equals(request.getSpanId()))
            .sorted(Comparator.comparing(Span::getStartTimeUnixNano))
            .toList();

    assertThat(HexFormat.of().formatHex(request.getParentSpanId().toByteArray())).isEqualTo(PARENT);
    assertThat(stages)
        .map(Span::getName)
        .containsExactly(
            "admit", "parse", "resolve", "authorize", "plan", "bind", "execute", "result");
    assertThat(stages.getLast().getEndTimeUnixNano()).isEqualTo(request.getEndTimeUnixNano());
    assertThat(request.toString()).contains("foundgine.entity", "Note");
    assertThat(spans)
        .filteredOn(span -> span.getName().startsWith("foundgine "))
        .hasSameSizeAs(expected);
    assertThat(spansOf(STDIO_TRACE)).map(Span::getName).contains("retrieve", "transaction");
    assertThat(traces).contains("\"foundgine\"", "\"desk\"");
  }

  @Test
  void byDefaultThereAreNoMetricsAndNoLibraryIsLoaded() throws Exception {
    var classes = folder.resolve("classes.txt");
    try (var server =
        new Launched(
            Map.of("JAVA_TOOL_OPTIONS", "-Xlog:class+load:file=" + classes),
            "serve",
            "--port=0",
            "--database",
            DATABASE,
            "--model",
            Notes.writeTo(folder).toString())) {
      var plain = server.url();
      assertThat(Http.execute(plain, TOKEN, READ).statusCode()).isEqualTo(200);
      assertThat(Http.send(plain + "/metrics", TOKEN, null).join().body()).contains("metrics_off");
      server.terminate();
    }
    assertThat(Files.readAllLines(classes))
        .anyMatch(line -> line.contains(" dev.foundgine.read.Run "))
        .noneMatch(
            line ->
                line.matches(".* (io.(micrometer|prometheus|opentelemetry)|okhttp3|kotlin)\\..*"));
  }

  @ParameterizedTest
  @CsvSource({
    "A, b, --stdio --actor=ann --decision-log=-, standard output",
    "A, b, --stdio --actor=ann --decision-log=/dev/stdout, standard output",
    "A, b, --decision-log=no/such/folder.jsonl, folder does not exist",
    "FOUNDGINE_METRICS_TOKEN, zq7mark, --port=0, 16 characters",
    "FOUNDGINE_METRICS_TOKEN, zq7mark, --public-metrics, Keep one",
    "OTEL_EXPORTER_OTLP_ENDPOINT, nowhere, --port=0, OTLP endpoint"
  })
  void namesAWrongSetting(String variable, String value, String options, String cause)
      throws Exception {
    var command =
        "serve --model=%s --database=%s %s".formatted(Notes.writeTo(folder), DATABASE, options);
    try (var server = new Launched(Map.of(variable, value), command.split(" ", -1))) {
      var outcome = server.finish("");

      assertThat(outcome.err()).contains(cause).doesNotContain("Exception", MARK);
      assertThat(outcome.exitCode()).isPositive();
    }
  }

  private static Launched serve(
      Collector collector, Map<String, String> more, String model, Path file, String... options)
      throws IOException {
    var environment = new HashMap<>(more);
    environment.put("FOUNDGINE_DATABASE_URL", DATABASE);
    environment.put("FOUNDGINE_METRICS_TOKEN", METRICS_TOKEN);
    environment.put("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url);
    environment.put("OTEL_EXPORTER_OTLP_HEADERS", "key=" + Collector.KEY);
    var common = Stream.of("serve", "--model=" + model, "--decision-log=" + file);
    return new Launched(
        environment, Stream.concat(common, Stream.of(options)).toArray(String[]::new));
  }

  private static void send(String path, String token, String body, String outcome) {
    Http.send(url + marked(path), token, body == null ? null : marked(body), "traceparent", MARK)
        .join();
    expected.add(outcome);
  }

  private static String asToolCall(String intent) {
    var tool = intent.contains("'operation'") ? "foundgine_mutate" : "foundgine_query";
    return toolCall(tool, marked(intent.split(" > ", -1)[0]));
  }

  private static String marked(String text) {
    return json(text).replace("$", MARK).replace("#", Integer.toString(++number));
  }

  private static HttpResponse<String> scrape(String token) {
    return Http.send(url + "/metrics", token, null).join();
  }

  private static Stream<Map<String, Object>> lines() {
    return log.lines().map(line -> Json.asObject(Json.parse(line)));
  }

  private static long sum(String series) {
    return metrics
        .lines()
        .filter(line -> line.startsWith(series))
        .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  private static List<Span> spansOf(String trace) {
    return spans.stream()
        .filter(span -> HexFormat.of().formatHex(span.getTraceId().toByteArray()).equals(trace))
        .toList();
  }
}
