package dev.foundgine.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The command in a process of its own, for tests of signals, the environment and real streams. */
final class Launched implements AutoCloseable {
  private static final Pattern URL = Pattern.compile("http://[0-9.]+:[0-9]+");

  static final String QUICK_START = "-XX:TieredStopAtLevel=1";

  final Process process;
  private final BufferedReader out;
  private final Path err;

  Launched(Map<String, String> environment, String... arguments) throws IOException {
    this(List.of(QUICK_START), environment, arguments);
  }

  Launched(List<String> jvmOptions, Map<String, String> environment, String... arguments)
      throws IOException {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.add("--enable-native-access=ALL-UNNAMED");
    if (Runtime.version().feature() >= 23) {
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(arguments));
    err = Files.createTempFile("foundgine-", ".err");
    var builder = new ProcessBuilder(command).redirectError(err.toFile());
    builder.environment().putAll(environment);
    process = builder.start();
    out = process.inputReader(UTF_8);
  }

  /** Gives the command its input and waits for it to end. */
  Outcome finish(String input) throws IOException, InterruptedException {
    try (var in = process.outputWriter(UTF_8)) {
      in.write(input);
    }
    String printed = out.lines().collect(joining("\n"));
    return new Outcome(process.waitFor(), printed, Files.readString(err));
  }

  /** Gives the command one line of input. */
  void tell(String line) throws IOException {
    process.outputWriter(UTF_8).append(line).append('\n').flush();
  }

  /** Waits for its next line of output. */
  String hear() throws IOException {
    return out.readLine();
  }

  /** Waits until the command says where it serves. */
  String url() throws IOException {
    var url = URL.matcher(String.valueOf(out.readLine()));
    if (!url.find()) {
      throw new AssertionError("The server did not start: " + Files.readString(err));
    }
    return url.group();
  }

  /** Waits until the command has printed {@code text} as an error or a notice. */
  void awaitError(String text) throws IOException, InterruptedException {
    while (process.isAlive() && !Files.readString(err).contains(text)) {
      Thread.sleep(20);
    }
  }

  /** What it has printed so far as errors or notices. */
  String errors() throws IOException {
    return Files.readString(err);
  }

  /** Sends SIGTERM and waits for the command to end. */
  Outcome terminate() throws IOException, InterruptedException {
    process.toHandle().destroy();
    return finish("");
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly();
    Files.delete(err);
  }
}
