package dev.foundgine.server.mcp;

import static io.modelcontextprotocol.modern.McpSchema.ErrorCodes.HEADER_MISMATCH;
import static io.modelcontextprotocol.modern.McpSchema.ErrorCodes.INTERNAL_ERROR;
import static io.modelcontextprotocol.modern.McpSchema.ErrorCodes.INVALID_REQUEST;
import static io.modelcontextprotocol.modern.McpSchema.ErrorCodes.METHOD_NOT_FOUND;
import static io.modelcontextprotocol.modern.McpSchema.ErrorCodes.PARSE_ERROR;
import static io.modelcontextprotocol.modern.McpSchema.ErrorCodes.UNSUPPORTED_PROTOCOL_VERSION;

import dev.foundgine.answer.Status;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Model;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.SyntaxException;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpHttp;
import io.modelcontextprotocol.modern.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Answers MCP messages, each in the revision that it speaks. It keeps no sessions, and does all of
 * its work on the threads of its caller and of the engine.
 */
public final class McpService {
  private static final List<String> VERSIONS =
      Stream.concat(HandshakeRevisions.VERSIONS.stream(), Stream.of(PerRequestRevision.VERSION))
          .toList()
          .reversed();
  private static final int REQUEST_CANCELLED = -32800;
  private static final ValidationResponse VALID = ValidationResponse.asValid(null);

  /** The tools of one model, in every revision. */
  private record Revisions(
      Model model, HandshakeRevisions handshake, PerRequestRevision perRequest) {}

  private final ExactMapper mapper = new ExactMapper();
  private final CallsUnderWay calls = new CallsUnderWay();
  private final Engine engine;
  private volatile Revisions revisions;

  public McpService(Engine engine) {
    this.engine = engine;
    this.revisions = revisionsOf(engine.model());
  }

  @SuppressWarnings("ReferenceEquality") // Comparing two models whole would cost every request.
  private Revisions inForce() {
    var model = engine.model();
    var known = revisions;
    if (known.model() != model) {
      known = revisionsOf(model);
      revisions = known;
    }
    return known;
  }

  private Revisions revisionsOf(Model model) {
    var tools =
        new Tools(
            engine,
            Stream.concat(
                    BuiltInTools.of(engine, model).stream(),
                    CapabilityTools.of(engine, model).stream())
                .toList());
    // The engine checks arguments itself, and its errors say what to send instead.
    JsonSchemaValidator acceptAll = (schema, arguments) -> VALID;
    return new Revisions(
        model,
        new HandshakeRevisions(tools, mapper, acceptAll),
        new PerRequestRevision(tools, mapper, acceptAll));
  }

  /**
   * Answers one JSON-RPC message. Cancelling the stage cancels the request.
   *
   * @param headers null on a transport that has none
   */
  public CompletionStage<Reply> handle(Caller caller, byte[] message, @Nullable Headers headers) {
    return reply(caller, message, headers).doOnNext(reply -> report(caller, reply)).toFuture();
  }

  /** The engine has not seen a message that the protocol refuses, unless it was cancelled. */
  private void report(Caller caller, Reply reply) {
    var error = reply.error();
    if (error != null && error != REQUEST_CANCELLED) {
      boolean ours = error == INTERNAL_ERROR;
      engine.refused(
          caller.arrival(),
          caller,
          ours ? Status.UNAVAILABLE : Status.INVALID,
          ours ? "internal_error" : "protocol_error");
    }
  }

  private Mono<Reply> reply(Caller caller, byte[] json, @Nullable Headers headers) {
    int mostBytes = engine.model().limits().get(Limit.REQUEST_BYTES);
    if (json.length > mostBytes) {
      return error(
          null,
          INVALID_REQUEST,
          "The message is longer than requestBytes, " + mostBytes + ".",
          null);
    }
    Object parsed;
    try {
      parsed = Json.parse(json);
    } catch (SyntaxException e) {
      return error(null, PARSE_ERROR, "The message is not JSON: " + e.getMessage() + ".", null);
    }
    if (!(parsed instanceof Map<?, ?> message)) {
      return error(null, INVALID_REQUEST, "Send one JSON-RPC message, as an object.", null);
    }
    var id = message.get("id");
    if (!(id instanceof String || id instanceof Integer || id instanceof Long)) {
      id = null;
    }
    if (!JsonRpc.JSONRPC_VERSION.equals(message.get("jsonrpc"))
        || !(message.get("method") instanceof String method && !method.isBlank())) {
      return error(id, INVALID_REQUEST, "A message needs \"jsonrpc\": \"2.0\" and a method.", null);
    }
    if (!message.containsKey("id")) {
      if (method.equals("notifications/cancelled")
          && message.get("params") instanceof Map<?, ?> params) {
        calls.cancel(caller, params.get("requestId"));
      }
      return Mono.just(Reply.NONE);
    }
    if (id == null) {
      return error(null, INVALID_REQUEST, "A request's id is text or an integer.", null);
    }
    return switch (message.get("params")) {
      case null -> dispatch(caller, id, method, Map.of(), headers);
      case Map<?, ?> params ->
          cancellable(traced(caller, params), id, method, Json.asObject(params), headers);
      default -> error(id, INVALID_REQUEST, "A request's params are an object.", null);
    };
  }

  /** A cancelled request gets no response, except that HTTP needs one. */
  private Mono<Reply> cancellable(
      Caller caller, Object id, String method, Map<String, ?> params, @Nullable Headers headers) {
    return calls.track(
        caller,
        id,
        dispatch(caller, id, method, params, headers),
        () ->
            headers == null
                ? Mono.just(Reply.NONE)
                : error(id, REQUEST_CANCELLED, "The request was cancelled.", null));
  }

  private Mono<Reply> dispatch(
      Caller caller, Object id, String method, Map<String, ?> params, @Nullable Headers headers) {
    var stated = statedVersion(params);
    var negotiated =
        headers == null || method.equals(McpSchema.METHOD_INITIALIZE)
            ? List.<String>of()
            : headers.all(McpHttp.Headers.MCP_PROTOCOL_VERSION);
    if (stated != null
        || negotiated.contains(PerRequestRevision.VERSION)
        || method.equals(McpSchema.METHOD_SERVER_DISCOVER)) {
      if (headers != null) {
        var mismatch = MirroredHeaders.mismatch(headers, method, stated, params);
        if (mismatch.isPresent()) {
          return error(id, HEADER_MISMATCH, mismatch.get(), null);
        }
      }
      return inForce()
          .perRequest()
          .handle(Tools.context(caller), id, method, params)
          .map(this::withStatus);
    }
    for (var version : negotiated) {
      if (!HandshakeRevisions.VERSIONS.contains(version)) {
        return error(
            id,
            UNSUPPORTED_PROTOCOL_VERSION,
            "Unsupported protocol version " + Names.quote(version) + ".",
            new McpSchema.UnsupportedProtocolVersionData(VERSIONS, version));
      }
    }
    return inForce()
        .handshake()
        .handle(Tools.context(caller), id, method, params)
        .map(
            response ->
                written(200, response, response.error() == null ? null : response.error().code()));
  }

  /** MCP carries a trace in each message, since stdio has no headers. */
  private static Caller traced(Caller caller, Map<?, ?> params) {
    return params.get("_meta") instanceof Map<?, ?> meta
            && meta.get("traceparent") instanceof String traceparent
        ? caller.via(caller.arrival().inTrace(traceparent))
        : caller;
  }

  private static @Nullable String statedVersion(Map<String, ?> params) {
    return params.get("_meta") instanceof Map<?, ?> meta
            && meta.get(McpSchema.MetaKeys.PROTOCOL_VERSION) instanceof String version
        ? version
        : null;
  }

  private Mono<Reply> error(@Nullable Object id, int code, String message, @Nullable Object data) {
    var error = new JSONRPCResponse.JSONRPCError(code, message, data);
    return Mono.just(withStatus(JSONRPCResponse.error(id, error)));
  }

  private Reply withStatus(JSONRPCResponse response) {
    int status =
        response.error() == null
            ? 200
            : switch (response.error().code()) {
              case METHOD_NOT_FOUND -> 404;
              case INTERNAL_ERROR, REQUEST_CANCELLED -> 200;
              default -> 400;
            };
    return written(status, response, response.error() == null ? null : response.error().code());
  }

  private Reply written(int status, Object response, @Nullable Integer error) {
    return new Reply(status, mapper.writeValueAsBytes(response), error);
  }
}
