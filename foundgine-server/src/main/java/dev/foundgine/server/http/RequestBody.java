package dev.foundgine.server.http;

import dev.foundgine.answer.Refusal;
import dev.foundgine.capacity.Budget;
import dev.foundgine.capacity.Heap;
import dev.foundgine.capacity.Overload;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads a body's bytes, up to {@code requestBytes}, once there is memory for them and for what is
 * made of them. Vert.x's own handler would decode it as a form when it carries the Content-Type
 * that curl sends by default.
 */
final class RequestBody {
  private static final int SMALL_BYTES = 4 << 10;
  private static final int SMALL_WEIGHT = 16 << 10;
  private static final Budget ARRIVING = new Budget(Heap.BODIES.bytes(), SMALL_BYTES);
  private static final Budget PARSED = new Budget(Heap.REQUESTS.bytes(), SMALL_WEIGHT);

  private final RoutingContext context;
  private final HttpServerRequest request;
  private final Caller caller;
  private final Limits limits;
  private final Promise<byte[]> result = Promise.promise();
  private Buffer body = Buffer.buffer(512);
  private Budget.@Nullable Lease arriving;

  private RequestBody(RoutingContext context, Caller caller, Limits limits) {
    this.context = context;
    this.request = context.request();
    this.caller = caller;
    this.limits = limits;
  }

  /** Fails with a {@link Refusal} as soon as the body is known to be too long. */
  static Future<byte[]> read(RoutingContext context, Caller caller, Limits limits) {
    return new RequestBody(context, caller, limits).read();
  }

  /** The Content-Length, which the HTTP decoder has checked, or 0. */
  static long declaredLength(HttpServerRequest request) {
    var length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    return length == null ? 0 : Long.parseLong(length);
  }

  private Future<byte[]> read() {
    if (declaredLength(request) > limits.get(Limit.REQUEST_BYTES)) {
      return Future.failedFuture(tooLong());
    }
    if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
      request.response().writeContinue();
    }
    request
        .handler(this::append)
        .exceptionHandler(
            cause ->
                result.tryFail(
                    Refusal.invalid("malformed_request", "", "The body broke off.", null)))
        .endHandler(end -> finish());
    return result.future();
  }

  private void append(Buffer chunk) {
    if (request.bytesRead() > limits.get(Limit.REQUEST_BYTES)) {
      result.tryFail(tooLong());
    }
    if (result.future().isComplete()) {
      return;
    }
    body.appendBuffer(chunk);
    if (arriving == null && body.length() > SMALL_BYTES) {
      long declared = declaredLength(request);
      arriving = ARRIVING.lease(caller.who());
      request.pause();
      await(arriving, declared > 0 ? declared : limits.get(Limit.REQUEST_BYTES))
          .onComplete(done -> request.resume());
    }
  }

  private void finish() {
    if (result.future().isComplete()) {
      return;
    }
    var bytes = body.getBytes();
    long weight = Heap.ofRequest(bytes);
    var arrived = arriving;
    if (arrived == null && weight <= SMALL_WEIGHT) {
      result.complete(bytes);
      return;
    }
    body = Buffer.buffer(0);
    await(PARSED.lease(caller.who()), weight)
        .onSuccess(
            granted -> {
              if (arrived != null) {
                arrived.close();
              }
              result.tryComplete(bytes);
            });
  }

  /** Takes memory until the request ends, or fails the request. */
  private Future<?> await(Budget.Lease lease, long bytes) {
    if (context.response().closed()) {
      return Future.failedFuture("The caller has gone.");
    }
    context.addEndHandler(ended -> lease.close());
    return Future.fromCompletionStage(lease.await(bytes), context.vertx().getOrCreateContext())
        .timeout(Connections.patienceSeconds(limits) * 1_000L / 2, TimeUnit.MILLISECONDS)
        .expecting(granted -> granted)
        .onFailure(full -> result.tryFail(Overload.ofMemory("a request this large")));
  }

  private Refusal tooLong() {
    return limits.exceeded(
        Limit.REQUEST_BYTES, "", "The request has more bytes", "Send it in smaller parts.");
  }
}
