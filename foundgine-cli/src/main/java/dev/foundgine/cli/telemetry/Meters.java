package dev.foundgine.cli.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.answer.Status;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Arrival;
import dev.foundgine.observation.Observation;
import dev.foundgine.observation.Operation;
import dev.foundgine.observation.Stage;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Prometheus's metrics. No label holds a caller, a tenant or anything that a caller can choose. */
public final class Meters {
  /** More than the engine has. A command can make up its own. */
  static final int MOST_CODES = 200;

  private static final Duration[] BUCKETS =
      LongStream.of(
              100,
              250,
              500,
              1_000,
              2_500,
              5_000,
              10_000,
              25_000,
              50_000,
              100_000,
              250_000,
              500_000,
              1_000_000,
              2_500_000,
              5_000_000,
              10_000_000,
              30_000_000)
          .mapToObj(micros -> Duration.ofNanos(micros * 1_000))
          .toArray(Duration[]::new);

  private record Kind(Arrival.Door door, Operation operation, Status status, String code) {}

  private record Series(Counter count, Timer time) {}

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<Kind, Series> requests = new ConcurrentHashMap<>();
  private final Map<Stage, Timer> stages = new ConcurrentHashMap<>();
  private final Set<String> codes = ConcurrentHashMap.newKeySet();
  private final Counter shapeHits = shapeLookups("hit");
  private final Counter shapeMisses = shapeLookups("miss");

  void count(Observation seen) {
    var kind = new Kind(seen.arrival().door(), seen.operation(), seen.status(), label(seen.code()));
    var series = requests.computeIfAbsent(kind, this::series);
    series.count().increment();
    series.time().record(seen.nanos(), TimeUnit.NANOSECONDS);
    var previous = Stage.ADMIT;
    for (var timing : seen.stages()) {
      var stage = timing.stage();
      stages.computeIfAbsent(stage, this::timer).record(timing.nanos(), TimeUnit.NANOSECONDS);
      if (stage == Stage.RESOLVE) {
        shapeMisses.increment();
      } else if (stage == Stage.BIND && previous == Stage.PARSE) {
        shapeHits.increment();
      }
      previous = stage;
    }
  }

  /** Adds what is read only when it is asked for, and returns what answers a scrape. */
  public Callable<byte[]> of(Engine engine, Supplier<Reloads> reloads, @Nullable DecisionLog log) {
    List.of(
            new JvmMemoryMetrics(),
            new JvmGcMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new FileDescriptorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
    gauge("foundgine.requests.running", "Requests under way", () -> engine.load().running());
    gauge("foundgine.shape.cache.size", "Prepared shapes", () -> engine.load().shapes());
    gauge(
        "foundgine.model.outdated",
        "1 while the model file is refused",
        () -> reloads.get().outdated() ? 1 : 0);
    reloads(reloads, "adopted", Reloads::adopted);
    reloads(reloads, "refused", Reloads::refused);
    if (log != null) {
      FunctionCounter.builder("foundgine.decision.log.lost", log, DecisionLog::lost)
          .description("Lines that the decision log could not write")
          .register(registry);
    }
    var policy = gauges("foundgine.model.policy", "The version of the policy in force");
    var connections = gauges("foundgine.pool.connections", "Connections to the database");
    var most = gauges("foundgine.pool.limit", "The most connections that a pool opens");
    var waiting = gauges("foundgine.pool.waiting", "Requests that wait for a connection");
    return () -> {
      policy.register(List.of(row(Tags.of("version", engine.model().version()), 1)), true);
      var pools = engine.load().pools();
      var states = new ArrayList<MultiGauge.Row<?>>();
      for (var pool : pools) {
        states.add(row(Tags.of("pool", pool.name(), "state", "busy"), pool.busy()));
        states.add(row(Tags.of("pool", pool.name(), "state", "idle"), pool.open() - pool.busy()));
      }
      connections.register(states, true);
      most.register(
          pools.stream().map(pool -> row(Tags.of("pool", pool.name()), pool.limit())).toList(),
          true);
      waiting.register(
          pools.stream().map(pool -> row(Tags.of("pool", pool.name()), pool.waiting())).toList(),
          true);
      return text().getBytes(UTF_8);
    };
  }

  String text() {
    return registry.scrape();
  }

  private String label(@Nullable String given) {
    var code = Objects.requireNonNullElse(given, "");
    if (!codes.contains(code)) {
      if (codes.size() >= MOST_CODES) {
        return "other";
      }
      codes.add(code);
    }
    return code;
  }

  private Series series(Kind kind) {
    var asked = Tags.of("door", kind.door().wireName(), "operation", kind.operation().wireName());
    return new Series(
        Counter.builder("foundgine.requests")
            .description("Requests that have ended")
            .tags(asked.and("status", kind.status().wireName(), "code", kind.code()))
            .register(registry),
        timer("foundgine.request", "Time in the engine", asked));
  }

  private Timer timer(Stage stage) {
    return timer("foundgine.stage", "Time in each stage", Tags.of("stage", stage.wireName()));
  }

  private Timer timer(String name, String description, Tags tags) {
    return Timer.builder(name)
        .description(description)
        .tags(tags)
        .serviceLevelObjectives(BUCKETS)
        .register(registry);
  }

  private Counter shapeLookups(String result) {
    return Counter.builder("foundgine.shape.cache.lookups")
        .description("Reads, by whether their shape was prepared already")
        .tag("result", result)
        .register(registry);
  }

  private void reloads(Supplier<Reloads> reloads, String outcome, ToDoubleFunction<Reloads> count) {
    // A meter holds its object weakly, and its function strongly.
    FunctionCounter.builder(
            "foundgine.model.reloads", this, self -> count.applyAsDouble(reloads.get()))
        .description("Changes to the model file")
        .tag("outcome", outcome)
        .register(registry);
  }

  private void gauge(String name, String description, Supplier<Number> value) {
    Gauge.builder(name, value).description(description).register(registry);
  }

  private MultiGauge gauges(String name, String description) {
    return MultiGauge.builder(name).description(description).register(registry);
  }

  private static MultiGauge.Row<Number> row(Tags tags, int value) {
    return MultiGauge.Row.of(tags, value);
  }
}
