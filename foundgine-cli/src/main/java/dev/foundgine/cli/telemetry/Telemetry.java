package dev.foundgine.cli.telemetry;

import dev.foundgine.observation.Observation;
import dev.foundgine.observation.Observer;
import org.jspecify.annotations.Nullable;

/** Hands each observation to those outputs that are on. */
public record Telemetry(@Nullable Meters meters, @Nullable Traces traces, @Nullable DecisionLog log)
    implements Observer, AutoCloseable {

  public boolean isOn() {
    return meters != null || traces != null || log != null;
  }

  @Override
  public void observe(Observation observation) {
    if (meters != null) {
      meters.count(observation);
    }
    var trace = traces == null ? null : traces.record(observation);
    if (log != null) {
      log.add(observation, trace);
    }
  }

  /** Sends what is still queued. Closing again does nothing. */
  @Override
  public synchronized void close() {
    if (log != null) {
      log.close();
    }
    if (traces != null) {
      traces.close();
    }
  }
}
