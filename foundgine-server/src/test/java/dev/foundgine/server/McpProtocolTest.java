package dev.foundgine.server;

import static dev.foundgine.server.HttpRoutesTest.FIRST_BOOK;
import static dev.foundgine.server.Library.SERVER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.server.mcp.McpService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Messages that the SDK's clients would not send. */
class McpProtocolTest {
  private static final String STATELESS_CALL =
      """
      {"jsonrpc": "2.0", "id": "a", "method": "tools/call", "params": {
        "name": "foundgine_query", "arguments": %s,
        "_meta": {"io.modelcontextprotocol/protocolVersion": "2026-07-28",
                  "io.modelcontextprotocol/clientCapabilities": {}}}}
      """
          .formatted(FIRST_BOOK);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          400 | -32700 | {"jsonrpc": "2.0",
          400 | -32700 | {"jsonrpc": "2.0", "id": 1, "method": "ping", "method": "tools/list"}
          400 | -32600 | [{"jsonrpc": "2.0", "id": 1, "method": "ping"}]
          400 | -32600 | {"id": 1, "method": "ping"}
          400 | -32600 | {"jsonrpc": "2.0", "id": null, "method": "ping"}
          400 | -32600 | {"jsonrpc": "2.0", "id": 1, "method": ""}
          400 | -32600 | {"jsonrpc": "2.0", "id": 1, "method": "ping", "params": 1}
          200 | -32601 | {"jsonrpc": "2.0", "id": 1, "method": "prompts/list"}
          200 | -32602 | {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
          200 | -32602 | {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"clientInfo": []}}
          200 | -32602 | {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "foundgine_query", "arguments": []}}
          """)
  void aMalformedMessageGetsAJsonRpcError(int status, int code, String message) {
    var response = mcp().post(message);

    assertThat(response.at("error", "code")).isEqualTo(code);
    assertThat(response.status()).isEqualTo(status);
    assertThat(response.http().body()).doesNotContain("java.", "Exception", "modelcontextprotocol");
  }

  @Test
  void aNotificationIsAcceptedWithNoBody() {
    var response = mcp().post("{\"jsonrpc\": \"2.0\", \"method\": \"notifications/initialized\"}");

    assertThat(response.status()).isEqualTo(202);
    assertThat(response.http().body()).isEmpty();
  }

  @Test
  void aClientOfAnUnknownRevisionIsOfferedOneAndGetsNoSession() {
    var response =
        mcp()
            .post(
                """
                {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {
                  "protocolVersion": "2020-01-01", "capabilities": {},
                  "clientInfo": {"name": "old", "version": "1"}}}
                """);

    assertThat(response.at("result", "protocolVersion")).isEqualTo("2025-11-25");
    assertThat(response.header("Mcp-Session-Id")).isNull();
  }

  @Test
  void anUnknownRevisionInTheHeaderIsRefused() {
    var response =
        mcp()
            .header("MCP-Protocol-Version", "2020-01-01")
            .post("{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"ping\"}");

    assertThat(response.status()).isEqualTo(400);
    assertThat(response.at("error", "data", "supported", 0)).isEqualTo("2026-07-28");
  }

  @ParameterizedTest
  @CsvSource({
    "2026-07-28, tools/call, foundgine_query, 200",
    "2026-07-28, tools/call, =?base64?Zm91bmRnaW5lX3F1ZXJ5?=, 200",
    "2025-11-25, tools/call, foundgine_query, 400",
    "2026-07-28, tools/list, foundgine_query, 400",
    "2026-07-28, tools/call, foundgine_capabilities, 400",
    "2026-07-28, tools/call, , 400"
  })
  void headersMustAgreeWithTheBody(String version, String method, String name, int status) {
    var call = mcp().header("MCP-Protocol-Version", version).header("Mcp-Method", method);

    var response = (name == null ? call : call.header("Mcp-Name", name)).post(STATELESS_CALL);

    assertThat(response.status()).isEqualTo(status);
    assertThat(response.at("id")).isEqualTo("a");
    assertThat(response.http().body()).contains(status == 200 ? "Tides" : "-32020");
  }

  @Test
  void aTransportWithoutHeadersIsServedToo() {
    var caller = Library.ENGINE.actor("nora").orElseThrow();

    var reply =
        Library.await(
            new McpService(Library.ENGINE).handle(caller, STATELESS_CALL.getBytes(UTF_8), null));

    assertThat(new String(reply.json(), UTF_8)).contains("Tides").doesNotContain("\n");
  }

  @Test
  void aMessagePastTheLimitIsRefused() {
    var response = mcp().post(STATELESS_CALL + " ".repeat(1 << 20));

    assertThat(response.status()).isEqualTo(413);
    assertThat(response.code()).isEqualTo("requestBytes");
  }

  private static Call mcp() {
    return new Call(SERVER, "/mcp").as("nora");
  }
}
