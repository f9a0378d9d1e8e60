package dev.foundgine.server.http;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.capacity.Budget;
import dev.foundgine.capacity.Heap;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Limit;
import dev.foundgine.syntax.Json;
import io.netty.buffer.Unpooled;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.internal.buffer.BufferInternal;
import io.vertx.ext.web.RoutingContext;
import java.util.Set;

/** Writes answers as HTTP responses. */
final class Responses {
  private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");
  private static final Set<String> RATE_LIMITS =
      Set.of(Limit.REQUESTS_PER_SECOND.key(), Limit.CONCURRENT_REQUESTS.key());
  private static final int TOO_MANY_REQUESTS = 429;
  private static final int UNAVAILABLE = 503;
  private static final long LINGER_MILLIS = 2_000;
  static final String RETRY_SECONDS = "1";

  /** The kernel takes an answer this small at once. */
  private static final int SMALL_BYTES = 8 << 10;

  private static final Budget UNSENT = new Budget(Heap.UNSENT.bytes(), SMALL_BYTES);

  private Responses() {}

  static void answer(RoutingContext context, Answer answer) {
    send(context, status(answer), answer.json());
  }

  static void send(RoutingContext context, int status, byte[] json) {
    var request = context.request();
    if (!request.isEnded() && hasBody(request)) {
      closeAfterRefusal(context);
    }
    if (json.length <= SMALL_BYTES) {
      send(request, status, json);
      return;
    }
    var memory =
        UNSENT.lease(context.get(Refusals.CALLER) instanceof Caller caller ? caller.who() : "");
    if (memory.hold(json.length)) {
      send(request, status, json).onComplete(sent -> memory.close());
    } else {
      context.response().headers().remove(HttpHeaders.CONTENT_TYPE);
      context.fail(dropped());
    }
  }

  /** Completes when the kernel has all of it, or the caller has gone. */
  static Future<Void> send(HttpServerRequest request, int status, byte[] json) {
    var response = request.response();
    if (response.closed() || response.ended()) {
      return Future.succeededFuture();
    }
    if (status == TOO_MANY_REQUESTS || status == UNAVAILABLE) {
      response.putHeader("Retry-After", RETRY_SECONDS);
    }
    if (HttpMethod.GET.equals(request.method())) {
      response.putHeader(HttpHeaders.CACHE_CONTROL, "no-store");
    }
    response.setStatusCode(status);
    if (json.length > 0 && !response.headers().contains(HttpHeaders.CONTENT_TYPE)) {
      response.putHeader(HttpHeaders.CONTENT_TYPE, JSON);
    }
    return response.end(BufferInternal.buffer(Unpooled.wrappedBuffer(json)));
  }

  /** Not 'overloaded', which says that nothing was done: a write has committed by now. */
  private static Refusal dropped() {
    return Refusal.unavailable(
        "answer_dropped",
        "The request ran, but the server has no memory free to hold an answer this large.",
        "Read the answers under way, then send the same request again. A write with the same idempotencyKey happens once.");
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
      case UNAVAILABLE -> UNAVAILABLE;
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
