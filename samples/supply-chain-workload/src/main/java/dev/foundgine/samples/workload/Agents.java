package dev.foundgine.samples.workload;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** The official MCP client, once for each token. Any thread may use it. */
public final class Agents implements AutoCloseable {
  private final URI mcp;
  private final Map<String, McpSyncClient> clients = new ConcurrentHashMap<>();

  public Agents(URI mcp) {
    this.mcp = mcp;
  }

  /** Calls a tool, and gives its answer whatever the status. */
  public JsonNode call(String token, String tool, Map<String, Object> arguments) {
    var result =
        clients
            .computeIfAbsent(token, this::connect)
            .callTool(CallToolRequest.builder(tool).arguments(arguments).build());
    return Json.MAPPER.readTree(((TextContent) result.content().getFirst()).text());
  }

  /** Shakes hands now, so that no call's latency includes it. */
  void prepare(String token) {
    try {
      clients.computeIfAbsent(token, this::connect);
    } catch (RuntimeException e) {
      throw new WorkloadException("The workload cannot reach " + mcp, e);
    }
  }

  private McpSyncClient connect(String token) {
    var transport =
        HttpClientStreamableHttpTransport.builder(mcp.resolve("/").toString())
            .endpoint(mcp.getRawPath())
            .customizeClient(http -> http.proxy(HttpClient.Builder.NO_PROXY))
            .requestBuilder(HttpRequest.newBuilder().header("Authorization", "Bearer " + token))
            .build();
    var client = McpClient.sync(transport).build();
    client.initialize();
    return client;
  }

  @Override
  public void close() {
    clients.values().forEach(McpSyncClient::closeGracefully);
  }
}
