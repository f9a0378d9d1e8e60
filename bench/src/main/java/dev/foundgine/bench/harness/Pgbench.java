package dev.foundgine.bench.harness;

import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Load from pgbench, which runs a script as prepared statements.
 *
 * @param settings as in {@code PGOPTIONS}
 */
public record Pgbench(String url, String script, Map<String, String> variables, String settings)
    implements Side.Load {
  private static final Pattern RATE = Pattern.compile("tps = ([\\d.]+)");

  @Override
  public Side.Round run(long seconds) throws IOException {
    var command =
        new ProcessBuilder(
            "pgbench",
            "--no-vacuum",
            "--protocol=prepared",
            "--client=" + Side.CONNECTIONS,
            "--time=" + seconds,
            "--file=-");
    variables.forEach((name, value) -> command.command().add("--define=" + name + "=" + value));
    command.command().add(url);
    command.environment().put("PGOPTIONS", settings);
    var output = Programs.output(command, script);
    var rate = RATE.matcher(output);
    // It gives no rate if connecting took all of its time.
    return new Side.Round(rate.find() ? Double.parseDouble(rate.group(1)) : 0, Double.NaN, 0);
  }

  public Side side() {
    return new Side("pgbench", null, "", this);
  }
}
