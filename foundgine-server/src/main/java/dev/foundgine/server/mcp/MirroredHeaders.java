package dev.foundgine.server.mcp;

import io.modelcontextprotocol.modern.McpHttp;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checks that the headers which repeat parts of a request agree with it, since a gateway may have
 * routed or authorized the request by them. The SDK checks this only in its servlet transport.
 */
final class MirroredHeaders {
  private MirroredHeaders() {}

  /** What is wrong with the headers of a request that states {@code version}, if anything. */
  static Optional<String> mismatch(
      Headers headers, String method, @Nullable String version, Map<String, ?> params) {
    var name =
        switch (method) {
          case "tools/call", "prompts/get" -> params.get("name");
          case "resources/read" -> params.get("uri");
          default -> null;
        };
    return mismatch(headers, McpHttp.Headers.MCP_METHOD, method)
        .or(() -> mismatch(headers, McpHttp.Headers.MCP_PROTOCOL_VERSION, version))
        .or(() -> mismatch(headers, McpHttp.Headers.MCP_NAME, name));
  }

  private static Optional<String> mismatch(Headers headers, String header, @Nullable Object body) {
    if (!(body instanceof String expected)) {
      return Optional.empty();
    }
    var values = headers.all(header);
    if (values.size() != 1) {
      return Optional.of("The request needs exactly one " + header + " header.");
    }
    var value = values.getFirst();
    var decoded =
        header.equals(McpHttp.Headers.MCP_NAME) ? McpHeaderDecoder.decodeValue(value) : value;
    return expected.equals(decoded)
        ? Optional.empty()
        : Optional.of("The " + header + " header differs from the request's body.");
  }
}
