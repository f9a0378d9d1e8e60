package dev.foundgine.server;

import dev.foundgine.server.console.Console;
import dev.foundgine.server.http.Metrics;
import java.net.URI;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a server listens, and how.
 *
 * @param port 0 takes any free port
 * @param demoActor the actor for requests that carry no token; allowed on loopback only
 * @param tls null for plain HTTP
 * @param corsOrigins the origins whose pages may call the server, as a browser spells them
 * @param publicUrl the origin by which clients know a server behind a proxy
 * @param console the actors that the console offers to anyone; none, outside a demo
 */
public record ServerSettings(
    String host,
    int port,
    @Nullable String demoActor,
    @Nullable Tls tls,
    Set<String> corsOrigins,
    @Nullable URI publicUrl,
    Console.Demo console,
    Metrics metrics) {

  /** Two PEM files. */
  public record Tls(Path certificateChain, Path privateKey) {}

  public ServerSettings {
    corsOrigins = Set.copyOf(corsOrigins);
  }

  /** With no metrics. */
  public ServerSettings(
      String host,
      int port,
      @Nullable String demoActor,
      @Nullable Tls tls,
      Set<String> corsOrigins,
      @Nullable URI publicUrl,
      Console.Demo console) {
    this(host, port, demoActor, tls, corsOrigins, publicUrl, console, Metrics.OFF);
  }

  /** Plain HTTP, closed to other origins. */
  public ServerSettings(String host, int port, @Nullable String demoActor) {
    this(host, port, demoActor, null, Set.of(), null, Console.Demo.NONE);
  }

  public ServerSettings withConsole(Console.Demo demo) {
    return new ServerSettings(host, port, demoActor, tls, corsOrigins, publicUrl, demo, metrics);
  }

  public ServerSettings withMetrics(Metrics other) {
    return new ServerSettings(host, port, demoActor, tls, corsOrigins, publicUrl, console, other);
  }
}
