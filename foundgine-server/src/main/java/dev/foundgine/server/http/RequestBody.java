package dev.foundgine.server.http;

import dev.foundgine.answer.Refusal;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;

/**
 * Reads a body's bytes, up to {@code requestBytes}. Vert.x's own handler would decode it as a form
 * when it carries the Content-Type that curl sends by default.
 */
final class RequestBody {
  private RequestBody() {}

  /** Fails with a {@link Refusal} as soon as the body is known to be too long. */
  static Future<byte[]> read(HttpServerRequest request, Limits limits) {
    int limit = limits.get(Limit.REQUEST_BYTES);
    if (declaredLength(request) > limit) {
      return Future.failedFuture(tooLong(limits));
    }
    if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
      request.response().writeContinue();
    }
    var result = Promise.<byte[]>promise();
    var body = Buffer.buffer(512);
    request
        .handler(
            chunk -> {
              if (request.bytesRead() > limit) {
                result.tryFail(tooLong(limits));
              } else {
                body.appendBuffer(chunk);
              }
            })
        .exceptionHandler(
            cause ->
                result.tryFail(
                    Refusal.invalid("malformed_request", "", "The body broke off.", null)))
        .endHandler(end -> result.tryComplete(body.getBytes()));
    return result.future();
  }

  /** The Content-Length, which the HTTP decoder has checked, or 0. */
  static long declaredLength(HttpServerRequest request) {
    var length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    return length == null ? 0 : Long.parseLong(length);
  }

  private static Refusal tooLong(Limits limits) {
    return limits.exceeded(
        Limit.REQUEST_BYTES, "", "The request has more bytes", "Send it in smaller parts.");
  }
}
