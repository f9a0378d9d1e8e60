package dev.foundgine.cli;

import dev.foundgine.server.Server;
import dev.foundgine.server.ServerSettings;
import org.jspecify.annotations.Nullable;

/** What {@code serve} and {@code demo --serve} have in common. */
final class Serving {
  static final String LOOPBACK = "127.0.0.1";

  private Serving() {}

  static ServerSettings settings(String host, int port) {
    return new ServerSettings(host, port, demoActor());
  }

  static @Nullable String demoActor() {
    return Environment.variable("FOUNDGINE_DEMO_ACTOR").orElse(null);
  }

  static String url(String host, Server server) {
    return url("http", host, server);
  }

  static String url(String scheme, String host, Server server) {
    boolean bareIpv6 = host.contains(":") && !host.startsWith("[");
    return scheme + "://" + (bareIpv6 ? "[" + host + "]" : host) + ":" + server.port();
  }

  /** Never returns: Ctrl-C or SIGTERM closes the server and ends the process. */
  static void untilStopped(Server server) {
    untilStopped(server, () -> {});
  }

  /** The same, and runs {@code last} once every request has ended. */
  static void untilStopped(Server server, Runnable last) {
    ClassArchive.saveAtExit();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  server.close().toCompletableFuture().join();
                  last.run();
                }));
    HeapTrimmer.run();
  }
}
