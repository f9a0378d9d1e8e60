package dev.foundgine.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What wrk measured in one run. Only answers that hold rows count as answers. */
record Wrk(double answersPerSecond, double p99Millis, long failures) {
  static final int CONNECTIONS = 32;

  /** The last line of load.lua: answers, failures, and the duration and p99 in microseconds. */
  private static final Pattern SUMMARY = Pattern.compile("(?m)^(\\d+) (\\d+) (\\d+) (\\d+)$");

  /** Posts lines of {@code bodies} at random, for at least one whole second. */
  static Wrk run(
      URI uri, Map<String, String> headers, Path bodies, String marker, Duration duration)
      throws IOException, InterruptedException {
    var command =
        new ArrayList<>(
            List.of(
                "wrk",
                "--threads=1",
                "--connections=" + CONNECTIONS,
                "--duration=" + Math.max(1, duration.toSeconds()) + "s",
                "--timeout=10s",
                "--script=" + Bench.DATA.resolve("load.lua")));
    headers.forEach((name, value) -> command.add("--header=" + name + ": " + value));
    command.addAll(List.of(uri.toString(), "--", bodies.toString(), marker));
    var process = new ProcessBuilder(command).redirectErrorStream(true).start();
    var output = new String(process.getInputStream().readAllBytes(), UTF_8);
    var summary = SUMMARY.matcher(output);
    if (process.waitFor() != 0 || !summary.find()) {
      throw new BenchException("wrk failed:\n" + output);
    }
    return new Wrk(
        Long.parseLong(summary.group(1)) * 1e6 / Long.parseLong(summary.group(3)),
        Long.parseLong(summary.group(4)) / 1e3,
        Long.parseLong(summary.group(2)));
  }
}
