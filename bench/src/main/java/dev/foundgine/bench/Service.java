package dev.foundgine.bench;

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

/** A server under test, in a process of its own on loopback. */
record Service(Process process, URI base) implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  static Service foundgine(Shop shop) throws IOException, InterruptedException {
    return foundgine(shop.url(), Bench.DATA.resolve("foundgine.yaml"));
  }

  static Service foundgine(String url, Path model, String... options)
      throws IOException, InterruptedException {
    int port = freePort();
    var command = command(url, model, "serve", "--port=" + port);
    command.command().addAll(List.of(options));
    return start("foundgine", command, port, "/health/ready");
  }

  /** One of Foundgine's commands, on the shop and its model. */
  static ProcessBuilder command(Shop shop, String... arguments) {
    return command(shop.url(), Bench.DATA.resolve("foundgine.yaml"), arguments);
  }

  static ProcessBuilder command(String url, Path model, String... arguments) {
    var command = new ProcessBuilder(Bench.ROOT.resolve("foundgine").toString());
    command.command().addAll(List.of(arguments));
    command.command().add("--model=" + model);
    command.environment().put("FOUNDGINE_DATABASE_URL", url);
    command.environment().remove("FOUNDGINE_DEMO_ACTOR");
    return command;
  }

  static Service bareVertx() throws IOException, InterruptedException {
    int port = freePort();
    var command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            BareServer.class.getName(),
            Integer.toString(port));
    return start("bare", command, port, "/");
  }

  static Service toolbox(Shop shop, Path configuration) throws IOException, InterruptedException {
    int port = freePort();
    var command =
        new ProcessBuilder(
            System.getProperty("bench.toolbox", "toolbox"),
            "--config=" + configuration,
            "--address=127.0.0.1",
            "--port=" + port,
            "--log-level=ERROR",
            "--disable-version-check");
    var database = URI.create(shop.url());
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

  static Service postgraphile(Shop shop) throws IOException, InterruptedException {
    int port = freePort();
    var command = new ProcessBuilder("node", System.getProperty("bench.postgraphile", ""));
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
                shop.url()));
    return start("postgraphile", command, port, "/graphql?query=%7B__typename%7D");
  }

  private static Service start(String name, ProcessBuilder command, int port, String readyPath)
      throws IOException, InterruptedException {
    var log = Bench.WORK.resolve(name + ".log");
    var process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    var service = new Service(process, URI.create("http://127.0.0.1:" + port));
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
