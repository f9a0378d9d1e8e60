package dev.foundgine.server;

import dev.foundgine.capacity.Heap;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import dev.foundgine.server.console.Console;
import dev.foundgine.server.http.Connections;
import dev.foundgine.server.http.Routes;
import dev.foundgine.server.identity.Identity;
import dev.foundgine.server.identity.LoopbackGuard;
import dev.foundgine.syntax.Names;
import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.SocketAddress;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves one engine over HTTP and MCP. Its owner closes it, and then the Vertx and the engine. */
public final class Server {
  /** Half of the cores: the rest are for the garbage collector, the kernel and the database. */
  private static final int EVENT_LOOPS =
      Math.max(
          1,
          Integer.getInteger(
              "foundgine.eventLoops", Runtime.getRuntime().availableProcessors() / 2));

  private static final System.Logger LOG = System.getLogger("dev.foundgine");

  /** An answer is in memory in several forms at once, next to all else that the heap holds. */
  private static final int HEAP_TO_ANSWER = 14;

  /** Vert.x gives the listeners that ask for the same negative port the same free one. */
  private static final AtomicInteger FREE_PORTS = new AtomicInteger();

  private final Vertx vertx;
  private final String deployment;
  private final List<HttpServer> listeners;
  private final Duration requestTimeout;

  private Server(
      Vertx vertx, String deployment, List<HttpServer> listeners, Duration requestTimeout) {
    this.vertx = vertx;
    this.deployment = deployment;
    this.listeners = listeners;
    this.requestTimeout = requestTimeout;
  }

  /** A Vertx sized for this machine, to share between a server and its database connections. */
  public static Vertx vertx() {
    return Vertx.vertx(
        new VertxOptions()
            .setEventLoopPoolSize(EVENT_LOOPS)
            .setPreferNativeTransport(true)
            .setFileSystemOptions(
                new FileSystemOptions()
                    .setClassPathResolvingEnabled(false)
                    .setFileCachingEnabled(false)));
  }

  /** Completes once the server listens, or fails with a {@link StartException}. */
  public static CompletionStage<Server> start(Vertx vertx, Engine engine, ServerSettings settings) {
    InetAddress address;
    PemKeyCertOptions certificate;
    try {
      address = resolve(settings.host());
      checkDemoActor(engine, settings, address);
      checkPort(settings, address);
      certificate = settings.tls() == null ? null : certificate(vertx, settings.tls());
    } catch (StartException e) {
      return CompletableFuture.failedStage(e);
    }
    warnOfSmallHeap(engine.model().limits());
    var routes =
        new Routes(
            engine,
            new Identity(engine, settings.demoActor(), Clock.systemUTC()),
            address.isLoopbackAddress()
                ? new LoopbackGuard(settings.host(), settings.corsOrigins())
                : null,
            settings.corsOrigins(),
            settings.publicUrl(),
            new Console(settings.console()),
            settings.metrics());
    var timeout = Duration.ofMillis(engine.model().limits().get(Limit.TIMEOUT));
    var socket =
        settings.port() == 0
            ? SocketAddress.sharedRandomPort(FREE_PORTS.incrementAndGet(), address.getHostAddress())
            : SocketAddress.inetSocketAddress(new InetSocketAddress(address, settings.port()));
    var listeners = new CopyOnWriteArrayList<HttpServer>();
    // Each instance gets an event loop, and a share of the connections.
    Supplier<Deployable> listener =
        () ->
            new VerticleBase() {
              @Override
              public Future<?> start() {
                var http = routes.mount(vertx, vertx.createHttpServer(options(certificate)));
                http.connectionHandler(new Connections(EVENT_LOOPS, engine)::accept);
                listeners.add(http);
                return http.listen(socket);
              }
            };
    return vertx
        .deployVerticle(listener, new DeploymentOptions().setInstances(EVENT_LOOPS))
        .map(deployment -> new Server(vertx, deployment, listeners, timeout))
        .recover(cause -> Future.failedFuture(cannotListen(settings, cause)))
        .toCompletionStage();
  }

  public int port() {
    return listeners.getFirst().actualPort();
  }

  /** Stops listening, and lets the requests in flight finish. Closing again does nothing. */
  public CompletionStage<Void> close() {
    return Future.join(listeners.stream().map(http -> http.shutdown(requestTimeout)).toList())
        .transform(stopped -> vertx.undeploy(deployment))
        .recover(alreadyClosed -> Future.succeededFuture())
        .toCompletionStage();
  }

  private static HttpServerOptions options(@Nullable PemKeyCertOptions certificate) {
    return new HttpServerOptions()
        .setSsl(certificate != null)
        .setKeyCertOptions(certificate)
        .setHttp2ClearTextEnabled(false)
        .setPerFrameWebSocketCompressionSupported(false)
        .setPerMessageWebSocketCompressionSupported(false);
  }

  private static PemKeyCertOptions certificate(Vertx vertx, ServerSettings.Tls tls) {
    var pem =
        new PemKeyCertOptions()
            .setCertPath(tls.certificateChain().toString())
            .setKeyPath(tls.privateKey().toString());
    try {
      pem.loadKeyStore(vertx);
      return pem;
    } catch (Exception e) {
      throw new StartException(
          "Cannot serve TLS with %s and %s: %s. Give a PEM certificate chain, and its PEM key with no passphrase."
              .formatted(tls.certificateChain(), tls.privateKey(), e.getMessage()),
          e);
    }
  }

  private static void warnOfSmallHeap(Limits limits) {
    long needed = (long) HEAP_TO_ANSWER * limits.get(Limit.ANSWER_BYTES);
    if (needed > Heap.BYTES) {
      LOG.log(
          System.Logger.Level.WARNING,
          "The heap is too small for the largest answer that 'answerBytes' allows. Lower that limit, or give the JVM -Xmx%dm."
              .formatted((needed * 8 / 7) >> 20));
    }
  }

  private static InetAddress resolve(String host) {
    try {
      return InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw new StartException("The host " + Names.quote(host) + " has no address.", e);
    }
  }

  private static void checkDemoActor(Engine engine, ServerSettings settings, InetAddress address) {
    var actor = settings.demoActor();
    if (actor == null) {
      return;
    }
    if (!address.isLoopbackAddress()) {
      throw new StartException(
          "FOUNDGINE_DEMO_ACTOR lets anyone in without a token, so it is allowed on loopback only,"
              + " not on "
              + Names.quote(settings.host())
              + ". Unset it, or listen on 127.0.0.1.");
    }
    if (settings.publicUrl() != null) {
      throw new StartException(
          "FOUNDGINE_DEMO_ACTOR would let in anyone whom the proxy at --public-url passes on. Unset it.");
    }
    if (engine.actor(actor).isEmpty()) {
      throw new StartException(
          "FOUNDGINE_DEMO_ACTOR is "
              + Names.quote(actor)
              + ", but the model has no such actor. "
              + Names.suggest(actor, engine.model().actors().keySet()));
    }
  }

  /** Vert.x would quietly share a port that another server of the same Vertx holds. */
  private static void checkPort(ServerSettings settings, InetAddress address) {
    try {
      new ServerSocket(settings.port(), 1, address).close();
    } catch (IOException | IllegalArgumentException e) {
      throw cannotListen(settings, e);
    }
  }

  private static StartException cannotListen(ServerSettings settings, Throwable cause) {
    return new StartException(
        "Cannot listen on %s, port %d: %s. Choose another port or host."
            .formatted(settings.host(), settings.port(), cause.getMessage()),
        cause);
  }
}
