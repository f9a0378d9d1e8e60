package dev.foundgine.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs a program to its end. */
public final class Programs {
  private Programs() {}

  public static String output(ProcessBuilder command) throws IOException {
    return output(command, "");
  }

  /** What it prints, on either stream. An exit code other than 0 is a {@link BenchException}. */
  public static String output(ProcessBuilder command, String input) throws IOException {
    var process = command.redirectErrorStream(true).start();
    try (var in = process.outputWriter(UTF_8)) {
      in.write(input);
    }
    var output = new String(process.getInputStream().readAllBytes(), UTF_8);
    // Foundgine exits with 1 on any answer but "ok", and that is still an answer.
    if (process.onExit().join().exitValue() != 0 && !output.startsWith("{\"status\":")) {
      throw new BenchException(command.command().getFirst() + " failed:\n" + output);
    }
    return output;
  }

  /** One of Foundgine's commands, on a dataset and its model. */
  public static ProcessBuilder foundgine(Dataset dataset, String... arguments) {
    var command = foundgine(dataset.url(), arguments);
    command.command().add("--model=" + dataset.model());
    return command;
  }

  public static ProcessBuilder foundgine(String url, String... arguments) {
    var command = new ProcessBuilder(System.getProperty("bench.foundgine", "foundgine"));
    command.command().addAll(List.of(arguments));
    command.environment().put("FOUNDGINE_DATABASE_URL", url);
    command.environment().remove("FOUNDGINE_DEMO_ACTOR");
    return command;
  }

  /** The answer of {@code foundgine query}, for the actor {@code bench}. */
  public static String query(Dataset dataset, String intent, String... options) throws IOException {
    var command = foundgine(dataset, "query", "--actor=bench", "-");
    command.command().addAll(List.of(options));
    return output(command, intent);
  }

  /** A program of the JDK that runs the harness. */
  public static String ofJdk(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }
}
