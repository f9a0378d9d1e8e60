package dev.foundgine.cli.telemetry;

import dev.foundgine.answer.Status;
import dev.foundgine.observation.Observation;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigurationException;
import io.opentelemetry.sdk.resources.Resource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.jspecify.annotations.Nullable;

/**
 * A span for each request and for each of its stages, sent by OTLP as the {@code OTEL_} variables
 * say. They are made once the request has ended, from its recorded times.
 */
public final class Traces implements AutoCloseable {
  private static final AttributeKey<String> SERVICE = AttributeKey.stringKey("service.name");
  private static final int LONGEST_CLOSE_SECONDS = 5;

  /** Held, because the JDK forgets the settings of a logger that nobody holds. */
  private static final Logger SDK_LOG = Logger.getLogger("io.opentelemetry");

  /** Not {@code tracestate} or {@code baggage}: they are the caller's own text. */
  private static final TextMapGetter<String> TRACEPARENT_ONLY =
      new TextMapGetter<>() {
        @Override
        public Iterable<String> keys(String traceparent) {
          return List.of("traceparent");
        }

        @Override
        public @Nullable String get(@Nullable String traceparent, String key) {
          return key.equals("traceparent") ? traceparent : null;
        }
      };

  private final OpenTelemetrySdk sdk;
  private final Tracer tracer;
  private boolean closed;

  /**
   * Starts exporting.
   *
   * @throws IllegalArgumentException if a variable is wrong
   */
  public Traces(Consumer<String> warn) {
    SDK_LOG.setUseParentHandlers(false);
    SDK_LOG.addHandler(new OneLine(warn));
    try {
      sdk =
          AutoConfiguredOpenTelemetrySdk.builder()
              .disableShutdownHook()
              .addPropertiesSupplier(() -> Map.of("otel.exporter.otlp.protocol", "http/protobuf"))
              .addPropertiesCustomizer(
                  given -> Map.of("otel.metrics.exporter", "none", "otel.logs.exporter", "none"))
              .addResourceCustomizer((resource, given) -> named(resource))
              .build()
              .getOpenTelemetrySdk();
    } catch (ConfigurationException e) {
      // What follows a '=' may be the headers, with the collector's key.
      throw new IllegalArgumentException(String.valueOf(e.getMessage()).split("=", 2)[0], e);
    }
    tracer = sdk.getTracer("dev.foundgine");
  }

  /** The trace's id, if it is sampled. */
  @Nullable String record(Observation seen) {
    var parent =
        sdk.getPropagators()
            .getTextMapPropagator()
            .extract(Context.root(), seen.arrival().traceparent(), TRACEPARENT_ONLY);
    var request =
        tracer
            .spanBuilder("foundgine " + seen.operation().wireName())
            .setParent(parent)
            .setSpanKind(SpanKind.SERVER)
            .setStartTimestamp(seen.start())
            .startSpan();
    if (!request.isRecording()) {
      return null;
    }
    Facts.of(seen).forEach((name, value) -> set(request, "foundgine." + name, value));
    if (seen.status() == Status.UNAVAILABLE) {
      request.setStatus(StatusCode.ERROR);
    }
    var within = parent.with(request);
    var time = seen.start();
    for (var timing : seen.stages()) {
      var stage = tracer.spanBuilder(timing.stage().wireName()).setParent(within);
      stage.setStartTimestamp(time);
      time = time.plusNanos(timing.nanos());
      stage.startSpan().end(time);
    }
    request.end(time);
    return request.getSpanContext().getTraceId();
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      sdk.shutdown().join(LONGEST_CLOSE_SECONDS, TimeUnit.SECONDS);
    }
  }

  private static void set(Span span, String name, Object value) {
    switch (value) {
      case Integer number -> span.setAttribute(name, number.longValue());
      case Boolean flag -> span.setAttribute(name, flag);
      case List<?> items ->
          span.setAttribute(
              AttributeKey.stringArrayKey(name), items.stream().map(String::valueOf).toList());
      default -> span.setAttribute(name, value.toString());
    }
  }

  private static Resource named(Resource resource) {
    return String.valueOf(resource.getAttribute(SERVICE)).startsWith("unknown_service")
        ? resource.toBuilder().put(SERVICE, "foundgine").build()
        : resource;
  }

  /** A collector that is down is worth a line, not a stack trace. */
  private static final class OneLine extends Handler {
    private final Consumer<String> warn;

    OneLine(Consumer<String> warn) {
      this.warn = warn;
    }

    @Override
    public void publish(LogRecord record) {
      var cause = record.getThrown() == null ? "" : " " + record.getThrown().getMessage();
      var message = new SimpleFormatter().formatMessage(record) + cause;
      warn.accept("foundgine: Traces: " + message.replaceAll("\\p{Cc}", " "));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
