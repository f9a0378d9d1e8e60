package dev.foundgine.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.syntax.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.modern.McpSchema.Implementation;
import io.modelcontextprotocol.modern.McpSchema.Tool;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** The SDK's own client for one revision of MCP, with its results as JSON. */
record Agent(Supplier<Object> list, BiFunction<String, Map<String, Object>, Object> call) {
  private static final JsonMapper MAPPER = new JsonMapper();

  record Result(boolean isError, String text) {
    Object at(Object... path) {
      return Call.at(text, path);
    }
  }

  static Agent connect(Server server, String revision, String actor) {
    var url = "http://127.0.0.1:" + server.port();
    var token = "Bearer token-" + actor;
    return revision.equals("2026-07-28")
        ? withoutHandshake(url, revision, token)
        : withHandshake(url, revision, token);
  }

  private static Agent withHandshake(String url, String revision, String token) {
    var transport =
        HttpClientStreamableHttpTransport.builder(url)
            .supportedProtocolVersions(List.of(revision))
            .addHttpRequestCustomizer(
                (request, method, uri, body, context) -> request.header("Authorization", token))
            .build();
    var client = McpClient.sync(transport).build();
    assertThat(client.initialize().protocolVersion()).isEqualTo(revision);
    return new Agent(
        () -> client.listTools().tools(),
        (tool, arguments) -> client.callTool(new McpSchema.CallToolRequest(tool, arguments, null)));
  }

  private static Agent withoutHandshake(String url, String revision, String token) {
    var transport =
        HttpClientMcpTransport.builder(url + "/mcp")
            .requestCustomizer(
                (request, headers, context) -> {
                  headers.set("Authorization", token);
                  return Mono.empty();
                })
            .build();
    var name = Implementation.builder("test", "1").build();
    var client =
        io.modelcontextprotocol.modern.client.McpClient.sync(transport).clientInfo(name).build();
    assertThat(client.discover().supportedVersions()).contains(revision);
    return new Agent(
        () -> client.listTools().list().tools(),
        // Given only a name, this client would itself refuse a tool that is not listed.
        (tool, arguments) ->
            client
                .tool(Tool.builder(tool, Map.of("type", "object")).build())
                .arguments(arguments)
                .call());
  }

  /** The list of tools, as JSON. */
  String tools() {
    return MAPPER.writeValueAsString(list.get());
  }

  Result call(String tool, String arguments) {
    var result = MAPPER.writeValueAsString(call.apply(tool, Json.asObject(Json.parse(arguments))));
    assertThat(Json.asArray(Call.at(result, "content"))).hasSize(1);
    return new Result(
        (boolean) Call.at(result, "isError"), (String) Call.at(result, "content", 0, "text"));
  }

  Result query(String intent) {
    return call("foundgine_query", intent);
  }
}
