package dev.foundgine.bench.wide;

import dev.foundgine.bench.harness.BenchException;
import dev.foundgine.bench.harness.Rows;
import dev.foundgine.bench.harness.Samples;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/** One request through one door, and its round trips. */
final class Cell {
  /** How each door's description of itself begins, since it has no status. */
  private static final Pattern DESCRIPTION = Pattern.compile("\"(openapi|tools|__schema)\":");

  private final Way way;
  private final Ask ask;
  private final Way.Call call;
  private final String status;
  private final Samples millis = new Samples();

  Cell(Way way, Ask ask, Way.Call call, String status) {
    this.way = way;
    this.ask = ask;
    this.call = call;
    this.status = status;
  }

  Way way() {
    return way;
  }

  /** Sends it once. A process starts cold every time, so for a query that run is the timed one. */
  Optional<Rows> rows() throws IOException {
    var response = send(isTimedOnce() ? millis : new Samples());
    boolean hasRows =
        status.equals("ok") && (ask instanceof Ask.Intent || ask instanceof Ask.Capability);
    return hasRows
        ? Optional.of(Rows.ofPaths(way.answer(response).path("data")))
        : Optional.empty();
  }

  void warmUp(Duration duration) throws IOException {
    if (way != Way.COMMAND_LINE) {
      repeat(duration, new Samples());
    }
  }

  void time(Duration duration) throws IOException {
    if (!isTimedOnce()) {
      repeat(duration, millis);
    }
  }

  double median() {
    return millis.median();
  }

  private boolean isTimedOnce() {
    return way == Way.COMMAND_LINE && ask instanceof Ask.Intent;
  }

  private void repeat(Duration duration, Samples samples) throws IOException {
    long end = System.nanoTime() + duration.toNanos();
    do {
      send(samples);
    } while (System.nanoTime() < end);
  }

  private String send(Samples samples) throws IOException {
    long start = System.nanoTime();
    var response = call.send();
    samples.add(Samples.millisSince(start));
    if (!succeeded(response)) {
      throw new BenchException(
          way.title + " answered " + response.substring(0, Math.min(400, response.length())));
    }
    return response;
  }

  private boolean succeeded(String response) {
    if (ask instanceof Ask.Interface) {
      return DESCRIPTION.matcher(response).find();
    }
    // A command has failed by its exit code.
    var quote = way == Way.MCP || way == Way.STDIO ? "\\\"" : "\"";
    return ask instanceof Ask.Command || response.contains("status" + quote + ":" + quote + status);
  }
}
