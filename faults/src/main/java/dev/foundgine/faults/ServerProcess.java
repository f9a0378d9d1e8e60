package dev.foundgine.faults;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** One life of {@code foundgine serve}. */
final class ServerProcess {
  private static final Pattern SERVING = Pattern.compile("Serving .* at (http://[0-9.]+:[0-9]+),");

  private final Process process;
  private final URI base;
  private volatile boolean ending;

  /** Returns once it serves. Its errors are added to {@code server.log} in {@code folder}. */
  ServerProcess(Path launcher, Path folder, String databaseUrl) throws IOException {
    var log = folder.resolve("server.log");
    var command =
        new ProcessBuilder(
                launcher.toString(),
                "serve",
                "--port=0",
                "--model=" + folder.resolve("foundgine.yaml"))
            .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
    command.environment().put("FOUNDGINE_DATABASE_URL", databaseUrl);
    command.environment().remove("FOUNDGINE_DEMO_ACTOR");
    // It is ended too soon to gain from the optimizing compiler, which would only take a core.
    command.environment().put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
    process = command.start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    var serving = SERVING.matcher(String.valueOf(process.inputReader().readLine()));
    if (!serving.find()) {
      process.destroyForcibly();
      throw new IOException("The server did not start:\n" + Files.readString(log));
    }
    base = URI.create(serving.group(1));
  }

  URI base() {
    return base;
  }

  /** Whether it has been sent a signal, after which it may refuse a connection. */
  boolean isEnding() {
    return ending;
  }

  boolean isListening() {
    try {
      new Socket(base.getHost(), base.getPort()).close();
      return true;
    } catch (IOException refused) {
      return false;
    }
  }

  /** Sends SIGKILL, and waits. */
  void kill() {
    ending = true;
    process.destroyForcibly().onExit().join();
  }

  /** Sends SIGTERM. */
  void terminate() {
    ending = true;
    process.toHandle().destroy();
  }

  boolean awaitExit() throws InterruptedException {
    return process.waitFor(Rig.PATIENCE.toSeconds(), TimeUnit.SECONDS);
  }
}
