package dev.foundgine.cli;

import com.google.protobuf.InvalidProtocolBufferException;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.Span;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An OTLP collector on loopback, for HTTP and gRPC, that takes only its own key. */
final class Collector implements AutoCloseable {
  static final String KEY = Notes.MARK + "-collector";

  private static final String GRPC = "/opentelemetry.proto.collector.trace.v1.TraceService/Export";
  private static final int GRPC_PREFIX = 5;

  final List<ResourceSpans> received = new CopyOnWriteArrayList<>();
  private final Vertx vertx = Vertx.vertx();
  final String url =
      "http://127.0.0.1:"
          + vertx
              .createHttpServer()
              .requestHandler(request -> request.body().onSuccess(body -> take(request, body)))
              .listen(0, "127.0.0.1")
              .await()
              .actualPort();

  List<Span> spans() {
    return received.stream()
        .flatMap(resource -> resource.getScopeSpansList().stream())
        .flatMap(scope -> scope.getSpansList().stream())
        .toList();
  }

  private void take(HttpServerRequest request, Buffer body) {
    boolean grpc = request.path().equals(GRPC);
    if (!KEY.equals(request.getHeader("key")) || !(grpc || request.path().equals("/v1/traces"))) {
      request.response().setStatusCode(403).end();
      return;
    }
    try {
      var message = body.getBytes(grpc ? GRPC_PREFIX : 0, body.length());
      received.addAll(ExportTraceServiceRequest.parseFrom(message).getResourceSpansList());
    } catch (InvalidProtocolBufferException e) {
      throw new AssertionError(e);
    }
    request
        .response()
        .putHeader("Content-Type", request.getHeader("Content-Type"))
        .putTrailer("grpc-status", "0")
        .end(Buffer.buffer(new byte[grpc ? GRPC_PREFIX : 0]));
  }

  @Override
  public void close() {
    vertx.close().await();
  }
}
