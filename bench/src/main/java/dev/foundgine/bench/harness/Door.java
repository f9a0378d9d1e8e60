package dev.foundgine.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One way to ask a server for a workload's rows. */
public record Door(Kind kind, Service service, String token) {
  /** The token of the actor {@code bench}, in every model. */
  public static final String TOKEN = "bench";

  /** Its digest, as a model gives it. */
  public static final String TOKEN_SHA256 =
      "1b32c28cb38c05480eccc1bd60ff97029b57a05c96718b96dad7e9d84894f549";

  public static final String LIST_TOOLS =
      "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}";

  /** Every door gets the same headers, so that none has less to read. */
  static final Map<String, String> HEADERS =
      Map.of(
          "Content-Type", "application/json",
          "Accept", "application/json, text/event-stream",
          "MCP-Protocol-Version", "2025-06-18");

  public enum Kind {
    TOOLBOX_MCP("Toolbox", "/mcp"),
    FOUNDGINE_MCP("Foundgine, MCP", "/mcp"),
    FOUNDGINE_HTTP("Foundgine, HTTP", "/foundgine/execute"),
    POSTGRAPHILE("PostGraphile", "/graphql"),
    FOUNDGINE_GRAPHQL("Foundgine, GraphQL", "/graphql");

    final String title;
    final String path;

    Kind(String title, String path) {
      this.title = title;
      this.path = path;
    }
  }

  public Door(Kind kind, Service service) {
    this(kind, service, TOKEN);
  }

  public Door as(String otherToken) {
    return new Door(kind, service, otherToken);
  }

  public String title() {
    return kind.title;
  }

  URI uri() {
    return service.base().resolve(kind.path);
  }

  public String body(Workload workload, Map<String, Object> values) {
    return switch (kind) {
      case TOOLBOX_MCP -> toolCall(workload.name(), workload.json("toolbox", values));
      case FOUNDGINE_MCP, FOUNDGINE_HTTP -> body(workload.json("intent", values));
      case POSTGRAPHILE -> graphql(workload, "postgraphile", values);
      case FOUNDGINE_GRAPHQL -> graphql(workload, "foundgine", values);
    };
  }

  /** The request that carries {@code intent} through a door of Foundgine's. */
  public String body(String intent) {
    var tool = intent.contains("\"idempotencyKey\"") ? "foundgine_mutate" : "foundgine_query";
    return kind == Kind.FOUNDGINE_MCP ? toolCall(tool, intent) : intent;
  }

  /** Anything but success is a {@link BenchException}. */
  public byte[] post(String body) throws IOException {
    var response = send(kind.path, body);
    if (!succeeded(response)) {
      throw new BenchException(kind.title + " answered " + new String(response, UTF_8));
    }
    return response;
  }

  /**
   * The response of any route, whatever its status, on a kept-alive connection and with no other
   * thread involved.
   *
   * @param body null for a GET
   */
  public byte[] send(String path, @Nullable String body) throws IOException {
    var connection = (HttpURLConnection) service.base().resolve(path).toURL().openConnection();
    HEADERS.forEach(connection::setRequestProperty);
    connection.setRequestProperty("Authorization", "Bearer " + token);
    if (body != null) {
      connection.setDoOutput(true);
      connection.getOutputStream().write(body.getBytes(UTF_8));
    }
    boolean isOk = connection.getResponseCode() < HttpURLConnection.HTTP_BAD_REQUEST;
    try (var in = isOk ? connection.getInputStream() : connection.getErrorStream()) {
      return in == null ? new byte[0] : in.readAllBytes();
    }
  }

  public Rows rows(Workload workload, Map<String, Object> values) throws IOException {
    return Rows.ofPaths(ask(body(workload, values)).path("data"));
  }

  /** The answer to {@code body}, with its rows under {@code data}. */
  public JsonNode ask(String body) throws IOException {
    var response = Rows.JSON.readTree(post(body));
    var content = response.at("/result/content");
    return switch (kind) {
      case FOUNDGINE_HTTP, FOUNDGINE_GRAPHQL -> response;
      // It writes decimals as strings.
      case POSTGRAPHILE ->
          Rows.JSON.readTree(response.toString().replaceAll("\"(\\d+\\.\\d+)\"", "$1"));
      case FOUNDGINE_MCP -> text(content.path(0));
      case TOOLBOX_MCP -> toolboxAnswer(content);
    };
  }

  /** Cheap enough to ask of every timed answer: Foundgine's begins with its status. */
  private boolean succeeded(byte[] response) {
    var start = new String(response, 0, Math.min(response.length, 200), UTF_8);
    return switch (kind) {
      case FOUNDGINE_HTTP -> start.startsWith("{\"status\":\"ok\"");
      case POSTGRAPHILE, FOUNDGINE_GRAPHQL -> start.startsWith("{\"data\":");
      case FOUNDGINE_MCP -> start.contains("\\\"status\\\":\\\"ok\\\"");
      case TOOLBOX_MCP -> start.contains("\"result\"") && !start.contains("\"isError\":true");
    };
  }

  /** Toolbox returns a text for each row; a long answer is one row of JSON in a column 'data'. */
  private static JsonNode toolboxAnswer(JsonNode content) {
    var answer = Rows.JSON.createObjectNode();
    var first = text(content.path(0));
    if (first.has("data")) {
      return answer.set("data", Rows.JSON.readTree(first.get("data").asString()));
    }
    answer.putArray("data").addAll(content.valueStream().map(Door::text).toList());
    return answer;
  }

  private static JsonNode text(JsonNode content) {
    return Rows.JSON.readTree(content.path("text").asString(""));
  }

  private static String graphql(Workload workload, String side, Map<String, Object> values) {
    var request = Rows.JSON.createObjectNode();
    request.put("query", workload.text(side).strip().replaceAll("\\s+", " "));
    return request
        .set("variables", Rows.JSON.readTree(workload.json("variables", values)))
        .toString();
  }

  public static String toolCall(String tool, String arguments) {
    return """
    {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"%s","arguments":%s}}\
    """
        .formatted(tool, arguments);
  }
}
