package dev.foundgine.server.mcp;

import static java.util.stream.Collectors.toUnmodifiableMap;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpHeaders;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.RequestStateCodec;
import io.modelcontextprotocol.modern.server.feature.McpAsyncTool;
import io.modelcontextprotocol.modern.server.feature.McpAsyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The revision that has no handshake: each request states its own version and capabilities. */
final class PerRequestRevision {
  static final String VERSION = "2026-07-28";

  /** No tool mirrors an argument in a header; told so, the SDK skips a search of its schema. */
  private static final Map<String, McpHeaders> NO_ARGUMENT_HEADERS =
      Map.of(McpHeaders.TRANSPORT_CONTEXT_KEY, McpHeaders.NOT_MIRRORED);

  private final McpServer server;

  PerRequestRevision(Tools tools, McpJsonMapper mapper, JsonSchemaValidator validator) {
    // The list depends on the caller, so no shared cache may keep it.
    var feature =
        ToolsFeature.ofAsync(
            new Repository(tools), mapper, validator, 0, McpSchema.CacheScope.PRIVATE);
    server =
        McpServer.builder()
            .serverInfo(
                McpSchema.Implementation.builder(Tools.SERVER_NAME, Tools.SERVER_VERSION).build())
            .supportedVersions(List.of(VERSION))
            .jsonMapper(mapper)
            .requestStateCodec(new NoRequestState())
            .feature(feature)
            .build();
  }

  Mono<JSONRPCResponse> handle(
      McpTransportContext context, Object id, String method, Map<String, ?> params) {
    return server
        .handle(context.putAll(NO_ARGUMENT_HEADERS), new JSONRPCRequest(method, id, params))
        .map(
            response ->
                response instanceof McpTransportResponse.Error error
                    ? error.response()
                    : ((McpTransportResponse.Result) response).response());
  }

  private static final class Repository implements McpAsyncToolRepository {
    private final Tools tools;
    private final Map<String, McpAsyncTool> byName;

    Repository(Tools tools) {
      this.tools = tools;
      this.byName =
          tools.all().stream().collect(toUnmodifiableMap(Tool::name, tool -> adapt(tools, tool)));
    }

    @Override
    public Mono<ToolsPage> list(McpRequestContext request, @Nullable String cursor) {
      return Mono.just(
          ToolsPage.of(
              tools.all().stream()
                  .filter(tool -> tools.isOffered(request.transportContext(), tool.name()))
                  .map(tool -> Objects.requireNonNull(byName.get(tool.name())).definition())
                  .toList()));
    }

    @Override
    public Mono<McpAsyncTool> find(McpRequestContext request, String name) {
      var tool = byName.get(name);
      return tool == null
          ? Mono.error(McpException.invalidParams(tools.unknown(request.transportContext(), name)))
          : Mono.just(tool);
    }

    private static McpAsyncTool adapt(Tools tools, Tool tool) {
      var annotations =
          McpSchema.ToolAnnotations.builder()
              .readOnlyHint(tool.readOnly())
              .destructiveHint(tool.destructive())
              .idempotentHint(true)
              .openWorldHint(false);
      return McpAsyncTool.of(
          McpSchema.Tool.builder(tool.name(), tool.inputSchema())
              .description(tool.description())
              .annotations(annotations.build())
              .build(),
          (request, call) ->
              tools
                  .call(request.transportContext(), tool, call.arguments())
                  .map(
                      answer ->
                          McpAsyncResponse.result(
                              McpSchema.CallToolResult.builder()
                                  .addContent(McpSchema.TextContent.builder(answer.text()).build())
                                  .isError(Tools.isError(answer))
                                  .build())));
    }
  }

  /** No tool asks the client for input, so no state is issued and none is believed. */
  private static final class NoRequestState implements RequestStateCodec {
    @Override
    public String seal(McpRequestContext request, String state) {
      throw new IllegalStateException("No tool keeps state between requests");
    }

    @Override
    public @Nullable String open(McpRequestContext request, String sealed) {
      return null;
    }
  }
}
