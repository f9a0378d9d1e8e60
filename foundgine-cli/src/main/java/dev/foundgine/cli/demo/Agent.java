package dev.foundgine.cli.demo;

import dev.foundgine.syntax.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stands in for an AI agent: the official MCP client, with a URL and a token and nothing else. */
final class Agent implements AutoCloseable {
  private final McpSyncClient client;

  Agent(String serverUrl, String token) {
    var transport =
        HttpClientStreamableHttpTransport.builder(serverUrl)
            .customizeClient(http -> http.proxy(HttpClient.Builder.NO_PROXY))
            .requestBuilder(HttpRequest.newBuilder().header("Authorization", "Bearer " + token))
            .build();
    client = McpClient.sync(transport).build();
  }

  /** Calls a tool and gives its answer, whose status must be ok. */
  Map<String, @Nullable Object> call(String tool, Map<String, @Nullable Object> arguments) {
    return call(tool, arguments, "ok");
  }

  /** Calls a tool and gives its answer, which must have {@code status}. */
  Map<String, @Nullable Object> call(
      String tool, Map<String, @Nullable Object> arguments, String status) {
    var result =
        client.callTool(
            CallToolRequest.builder(tool).arguments(new LinkedHashMap<>(arguments)).build());
    String text = ((TextContent) result.content().getFirst()).text();
    var answer = Json.asObject(Json.parse(text));
    if (!status.equals(answer.get("status"))) {
      throw new IllegalStateException(tool + " answered " + text);
    }
    return answer;
  }

  @Override
  public void close() {
    client.closeGracefully();
  }
}
