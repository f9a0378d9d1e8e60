package dev.foundgine.cli;

import dev.foundgine.cli.telemetry.DecisionLog;
import dev.foundgine.cli.telemetry.Meters;
import dev.foundgine.cli.telemetry.Reloads;
import dev.foundgine.cli.telemetry.Telemetry;
import dev.foundgine.cli.telemetry.Traces;
import dev.foundgine.engine.Engine;
import dev.foundgine.server.http.Metrics;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What {@code serve} shows of itself, as a mixin. Everything is off unless it is asked for. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TelemetryOptions {
  private static final String METRICS_TOKEN = "FOUNDGINE_METRICS_TOKEN";
  private static final int SHORTEST_TOKEN = 16;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--public-metrics",
      description =
          "Serve /metrics to anyone. With " + METRICS_TOKEN + " instead, only to that token.")
  private boolean publicMetrics;

  @Option(
      names = "--decision-log",
      paramLabel = "FILE",
      converter = ModelOption.FileName.class,
      description = "Append a line of JSON for each request. '-' is standard output.")
  private @Nullable Path logFile;

  /** Checks the options, and starts the outputs. */
  Telemetry open(boolean stdio, Path modelFile) {
    Consumer<String> warn = command.commandLine().getErr()::println;
    var meters = wantsMetrics(stdio) ? new Meters() : null;
    var log = logFile == null ? null : new DecisionLog(sink(logFile, stdio, modelFile), warn);
    try {
      return new Telemetry(meters, wantsTraces() ? new Traces(warn) : null, log);
    } catch (IllegalArgumentException e) {
      throw new CommandException("An OTEL_ variable is wrong: " + e.getMessage());
    }
  }

  Metrics metrics(Telemetry telemetry, Engine engine, Supplier<Reloads> reloads) {
    var meters = telemetry.meters();
    return meters == null
        ? Metrics.OFF
        : new Metrics(meters.of(engine, reloads, telemetry.log()), token());
  }

  private static @Nullable String token() {
    return Environment.variable(METRICS_TOKEN).map(String::strip).orElse(null);
  }

  private boolean wantsMetrics(boolean stdio) {
    var token = token();
    if (stdio && publicMetrics) {
      throw usage("--stdio opens no port, so it takes no --public-metrics.");
    }
    if (stdio || token == null) {
      return publicMetrics;
    }
    if (publicMetrics) {
      throw usage("--public-metrics lets anyone in, but " + METRICS_TOKEN + " is set. Keep one.");
    }
    if (token.length() < SHORTEST_TOKEN) {
      throw usage(METRICS_TOKEN + " needs at least " + SHORTEST_TOKEN + " characters.");
    }
    return true;
  }

  /** Left to itself, the SDK would always export, to localhost. */
  private static boolean wantsTraces() {
    return Stream.of(
                "OTEL_EXPORTER_OTLP_ENDPOINT",
                "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT",
                "OTEL_TRACES_EXPORTER")
            .anyMatch(name -> Environment.variable(name).isPresent())
        && !Environment.variable("OTEL_TRACES_EXPORTER").orElse("").equalsIgnoreCase("none")
        && !Environment.variable("OTEL_SDK_DISABLED").orElse("").equalsIgnoreCase("true");
  }

  private DecisionLog.Sink sink(Path file, boolean stdio, Path modelFile) {
    boolean dash = file.toString().equals("-");
    if (stdio && (dash || isSame(file, Path.of("/dev/stdout")))) {
      throw usage("With --stdio, standard output is the protocol's. Give --decision-log a file.");
    }
    if (dash) {
      return printingTo(System.out);
    }
    if (isSame(file, modelFile)) {
      throw usage("--decision-log names the model file.");
    }
    var sink = DecisionLog.Sink.appendingTo(file);
    try {
      sink.write(new byte[0]);
    } catch (IOException e) {
      var cause =
          switch (e) {
            case NoSuchFileException missing -> "its folder does not exist";
            case AccessDeniedException denied -> "permission denied";
            default -> e.getMessage();
          };
      throw new CommandException("Cannot write the decision log " + file + ": " + cause + ".");
    }
    return sink;
  }

  private static DecisionLog.Sink printingTo(PrintStream out) {
    return lines -> {
      out.write(lines);
      if (out.checkError()) {
        throw new IOException("standard output cannot be written");
      }
    };
  }

  private static boolean isSame(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException absent) {
      return false;
    }
  }

  private ParameterException usage(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
