package dev.foundgine.bench.harness;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A server under test, in a process of its own on loopback. */
public record Service(String name, Process process, URI base) implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  public static Service foundgine(String name, Dataset dataset, String... options)
      throws IOException, InterruptedException {
    int port = freePort();
    var command = Programs.foundgine(dataset, "serve", "--port=" + port);
    command.command().addAll(List.of(options));
    return start(name, command, port, "/health/ready");
  }

  public static Service bareVertx() throws IOException, InterruptedException {
    int port = freePort();
    var command =
        new ProcessBuilder(
            Programs.ofJdk("java"),
            "-cp",
            System.getProperty("java.class.path"),
            BareServer.class.getName(),
            Integer.toString(port));
    return start("bare", command, port, "/");
  }

  public static Service toolbox(Dataset dataset, String configuration)
      throws IOException, InterruptedException {
    int port = freePort();
    var command =
        new ProcessBuilder(
            System.getProperty("bench.toolbox", "toolbox"),
            "--config=" + Workspace.DATA.resolve(configuration),
            "--address=127.0.0.1",
            "--port=" + port,
            "--log-level=ERROR",
            "--disable-version-check");
    var database = URI.create(dataset.url());
    var login = database.getUserInfo();
    command
        .environment()
        .putAll(
            Map.of(
                "BENCH_PORT", Integer.toString(database.getPort()),
                "BENCH_DATABASE", database.getPath().substring(1),
                "BENCH_PASSWORD", login.substring(login.indexOf(':') + 1)));
    return start("toolbox", command, port, "/");
  }

  public static Service postgraphile(Dataset dataset) throws IOException, InterruptedException {
    int port = freePort();
    var command =
        new ProcessBuilder(
            System.getProperty("bench.node", "node"), System.getProperty("bench.postgraphile", ""));
    command
        .environment()
        .putAll(
            Map.of(
                "NODE_ENV",
                "production",
                "GRAPHILE_ENV",
                "production",
                "BENCH_PORT",
                Integer.toString(port),
                "BENCH_DATABASE_URL",
                dataset.url()));
    return start("postgraphile", command, port, "/graphql?query=%7B__typename%7D");
  }

  private static Service start(String name, ProcessBuilder command, int port, String readyPath)
      throws IOException, InterruptedException {
    var log = Workspace.WORK.resolve(name + ".log");
    var process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    var service = new Service(name, process, URI.create("http://127.0.0.1:" + port));
    var deadline = Instant.now().plus(PATIENCE);
    while (!service.answers(readyPath)) {
      if (!process.isAlive() || Instant.now().isAfter(deadline)) {
        service.close();
        throw new BenchException(name + " did not start:\n" + Files.readString(log));
      }
      Thread.sleep(10);
    }
    return service;
  }

  /** A size that Linux reports for the process: {@code VmRSS} now, or {@code VmHWM} at its peak. */
  public double megabytes(String measure) throws IOException {
    var status = Files.readString(Path.of("/proc", Long.toString(process.pid()), "status"));
    var size = Pattern.compile(measure + ":\\s+(\\d+) kB").matcher(status);
    if (!size.find()) {
      throw new BenchException("The server '" + name + "' has ended.");
    }
    return Long.parseLong(size.group(1)) / 1024.0;
  }

  private boolean answers(String path) {
    try {
      var connection = (HttpURLConnection) base.resolve(path).toURL().openConnection();
      return connection.getResponseCode() == HttpURLConnection.HTTP_OK;
    } catch (IOException notListeningYet) {
      return false;
    }
  }

  private static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
