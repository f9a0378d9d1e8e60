package dev.foundgine.server.http;

import dev.foundgine.answer.Answer;
import dev.foundgine.model.Limit;
import dev.foundgine.syntax.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.Set;

/** Writes answers as HTTP responses. */
final class Responses {
  private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");
  private static final Set<String> RATE_LIMITS =
      Set.of(Limit.REQUESTS_PER_SECOND.key(), Limit.CONCURRENT_REQUESTS.key());
  private static final int TOO_MANY_REQUESTS = 429;
  private static final long LINGER_MILLIS = 2_000;

  private Responses() {}

  static void answer(RoutingContext context, Answer answer) {
    int status = status(answer);
    if (status == TOO_MANY_REQUESTS) {
      context.response().putHeader("Retry-After", "1");
    }
    send(context, status, answer.json());
  }

  static void send(RoutingContext context, int status, byte[] json) {
    var request = context.request();
    if (!request.isEnded() && hasBody(request)) {
      closeAfterRefusal(context);
    }
    send(request, status, json);
  }

  static void send(HttpServerRequest request, int status, byte[] json) {
    var response = request.response();
    if (response.closed() || response.ended()) {
      return;
    }
    if (HttpMethod.GET.equals(request.method())) {
      response.putHeader(HttpHeaders.CACHE_CONTROL, "no-store");
    }
    response.setStatusCode(status);
    if (json.length > 0 && !response.headers().contains(HttpHeaders.CONTENT_TYPE)) {
      response.putHeader(HttpHeaders.CONTENT_TYPE, JSON);
    }
    response.end(Buffer.buffer(json));
  }

  private static int status(Answer answer) {
    return switch (answer.status()) {
      case OK -> 200;
      case APPROVAL_REQUIRED -> 202;
      case CONFLICT -> 409;
      case INVALID -> 400;
      case UNAUTHENTICATED -> 401;
      case DENIED -> 403;
      case NOT_FOUND -> 404;
      case LIMIT_EXCEEDED -> isRateLimit(answer) ? TOO_MANY_REQUESTS : 413;
      case CLARIFICATION_NEEDED -> 422;
      case UNAVAILABLE -> 503;
    };
  }

  private static boolean isRateLimit(Answer answer) {
    return Json.asArray(answer.toMap().get("errors")).stream()
        .anyMatch(error -> RATE_LIMITS.contains(String.valueOf(Json.asObject(error).get("code"))));
  }

  private static boolean hasBody(HttpServerRequest request) {
    return RequestBody.declaredLength(request) > 0
        || request.headers().contains(HttpHeaders.TRANSFER_ENCODING);
  }

  /**
   * The rest of the body is thrown away, but only for a moment. Closing at once would reset a
   * client that is still sending, before it has read the answer.
   */
  private static void closeAfterRefusal(RoutingContext context) {
    var connection = context.request().connection();
    var vertx = context.vertx();
    context.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
    long timer = vertx.setTimer(LINGER_MILLIS, id -> connection.close());
    connection.closeHandler(closed -> vertx.cancelTimer(timer));
  }
}
