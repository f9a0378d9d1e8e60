package dev.foundgine.bench.harness;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * Load from wrk, which posts the lines of a file at random.
 *
 * @param marker a text that only a successful answer holds
 */
record Wrk(URI uri, Path requests, String marker) implements Side.Load {
  /** The last line of load.lua: answers, failures, and the duration and p99 in microseconds. */
  private static final Pattern SUMMARY = Pattern.compile("(?m)^(\\d+) (\\d+) (\\d+) (\\d+)$");

  private static final Random SEEDS = new Random();

  @Override
  public Side.Round run(long seconds) throws IOException {
    var command =
        new ArrayList<>(
            List.of(
                "wrk",
                "--threads=1",
                "--connections=" + Side.CONNECTIONS,
                "--duration=" + seconds + "s",
                "--timeout=10s",
                "--script=" + Workspace.DATA.resolve("load.lua")));
    Door.HEADERS.forEach((name, value) -> command.add("--header=" + name + ": " + value));
    var seed = Integer.toString(SEEDS.nextInt(Integer.MAX_VALUE));
    command.addAll(List.of(uri.toString(), "--", requests.toString(), marker, seed));
    var output = Programs.output(new ProcessBuilder(command));
    var summary = SUMMARY.matcher(output);
    if (!summary.find()) {
      throw new BenchException("wrk failed:\n" + output);
    }
    return new Side.Round(
        Long.parseLong(summary.group(1)) * 1e6 / Long.parseLong(summary.group(3)),
        Long.parseLong(summary.group(4)) / 1e3,
        Long.parseLong(summary.group(2)));
  }
}
