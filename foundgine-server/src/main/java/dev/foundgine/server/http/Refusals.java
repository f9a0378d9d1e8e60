package dev.foundgine.server.http;

import dev.foundgine.answer.Refusal;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Arrival;
import dev.foundgine.model.Caller;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers the requests that never reach the engine, and tells its observers of them. */
final class Refusals {
  /** Where a request's context keeps its caller, once that is known. */
  static final String CALLER = "caller";

  private static final Logger LOG = LoggerFactory.getLogger(Refusals.class);
  private static final CharSequence TRACEPARENT = HttpHeaders.createOptimized("traceparent");

  private final Engine engine;

  Refusals(Engine engine) {
    this.engine = engine;
  }

  static Arrival arrival(RoutingContext context, @Nullable String policy) {
    var route = context.currentRoute();
    var door =
        switch (route == null ? null : route.getPath()) {
          case "/mcp" -> Arrival.Door.MCP;
          case "/graphql" -> Arrival.Door.GRAPHQL;
          case null, default -> Arrival.Door.HTTP;
        };
    return new Arrival(door, policy, context.request().getHeader(TRACEPARENT));
  }

  void answer(RoutingContext context, Refusal refusal) {
    report(context, refusal);
    Responses.answer(context, refusal.answer());
  }

  void report(RoutingContext context, Refusal refusal) {
    Caller caller = context.get(CALLER);
    var arrival = caller == null ? arrival(context, null) : caller.arrival();
    engine.refused(arrival, caller, refusal.status(), refusal.problem().code());
  }

  /** For a request that did not get as far as a route. */
  static void reportUnread(Engine engine, Refusal refusal) {
    engine.refused(
        new Arrival(Arrival.Door.HTTP, null, null),
        null,
        refusal.status(),
        refusal.problem().code());
  }

  void fail(RoutingContext context, Throwable cause) {
    if (cause instanceof Refusal refusal) {
      answer(context, refusal);
      return;
    }
    LOG.error("A request failed inside the server", cause);
    answer(context, Refusal.unavailable("internal_error", "The server failed; see its log.", null));
  }

  void malformed(RoutingContext context) {
    answer(context, malformedRequest("The request's URL or Host header is malformed."));
  }

  /** For a request that the HTTP decoder gave up on. */
  void unreadable(HttpServerRequest request) {
    switch (request.decoderResult().cause()) {
      case TooLongHttpLineException e -> unreadable(request, 414, "The URL is too long.");
      case TooLongHttpHeaderException e -> unreadable(request, 431, "The headers are too long.");
      default -> unreadable(request, 400, "The request is not HTTP/1.1.");
    }
  }

  private void unreadable(HttpServerRequest request, int status, String message) {
    var refusal = malformedRequest(message);
    reportUnread(engine, refusal);
    request.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
    Responses.send(request, status, refusal.answer().json());
    request.connection().close();
  }

  private static Refusal malformedRequest(String message) {
    return Refusal.invalid("malformed_request", "", message, null);
  }
}
