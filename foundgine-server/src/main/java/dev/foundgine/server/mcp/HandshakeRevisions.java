package dev.foundgine.server.mcp;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.AsyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The revisions in which a client begins with {@code initialize}, served without sessions. */
final class HandshakeRevisions {
  /** Oldest first: the SDK offers the last to a client that asks for none of them. */
  static final List<String> VERSIONS =
      List.of(
          ProtocolVersions.MCP_2025_03_26,
          ProtocolVersions.MCP_2025_06_18,
          ProtocolVersions.MCP_2025_11_25);

  private final Tools tools;
  private final McpStatelessServerHandler handler;

  HandshakeRevisions(Tools tools, McpJsonMapper mapper, JsonSchemaValidator validator) {
    this.tools = tools;
    var transport = new Transport();
    McpServer.async(transport)
        .serverInfo(Tools.SERVER_NAME, Tools.SERVER_VERSION)
        .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
        .jsonMapper(mapper)
        .jsonSchemaValidator(validator)
        .validateToolInputs(false)
        .tools(tools.all().stream().map(tool -> specification(tools, tool)).toList())
        .addToolFilter((context, tool) -> Mono.just(tools.isOffered(context, tool.name())))
        .build();
    this.handler = Objects.requireNonNull(transport.handler);
  }

  Mono<JSONRPCResponse> handle(
      McpTransportContext context, Object id, String method, Map<String, ?> params) {
    // The SDK's own message for this names no tool.
    if (method.equals(McpSchema.METHOD_TOOLS_CALL)
        && params.get("name") instanceof String name
        && !tools.exists(name)) {
      var error =
          new JSONRPCResponse.JSONRPCError(
              McpSchema.ErrorCodes.INVALID_PARAMS, tools.unknown(context, name), null);
      return Mono.just(JSONRPCResponse.error(id, error));
    }
    try {
      return handler.handleRequest(context, new JSONRPCRequest(method, id, params));
    } catch (McpError e) {
      return Mono.just(JSONRPCResponse.error(id, e.getJsonRpcError()));
    }
  }

  private static AsyncToolSpecification specification(Tools tools, Tool tool) {
    var annotations =
        McpSchema.ToolAnnotations.builder()
            .readOnlyHint(tool.readOnly())
            .destructiveHint(tool.destructive())
            .idempotentHint(true)
            .openWorldHint(false);
    return new AsyncToolSpecification(
        McpSchema.Tool.builder(tool.name(), tool.inputSchema())
            .description(tool.description())
            .annotations(annotations.build())
            .build(),
        (context, request) ->
            tools
                .call(context, tool, request.arguments())
                .map(
                    answer ->
                        new McpSchema.CallToolResult(
                            List.of(new McpSchema.TextContent(null, answer.text(), null)),
                            Tools.isError(answer),
                            null,
                            null)));
  }

  /** The SDK gives its request handler only to a transport. */
  private static final class Transport implements McpStatelessServerTransport {
    private @Nullable McpStatelessServerHandler handler;

    @Override
    public void setMcpHandler(McpStatelessServerHandler handler) {
      this.handler = handler;
    }

    @Override
    public List<String> protocolVersions() {
      return VERSIONS;
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }
}
