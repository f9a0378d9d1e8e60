package dev.foundgine.embedded;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/** A way to an embedded database, on loopback, whose connections can be cut, stalled and lost. */
public final class FaultyNetwork implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener = new ServerSocket(0, 200, LOOPBACK);
  private final Set<Route> routes = ConcurrentHashMap.newKeySet();
  private final int databasePort;
  private volatile CountDownLatch flowing = new CountDownLatch(0);

  public FaultyNetwork(EmbeddedDatabase database) throws IOException {
    this.databasePort = database.port();
    Thread.ofPlatform().daemon().start(this::accept);
  }

  /** One of the database's URLs, by way of this network. */
  public String url(String direct) {
    return direct.replace(":" + databasePort + "/", ":" + listener.getLocalPort() + "/");
  }

  /** Closes every connection. */
  public void cut() {
    routes.forEach(Route::close);
  }

  /** Holds back all bytes, those of new connections too, until {@link #resume}. */
  public void stall() {
    flowing = new CountDownLatch(1);
  }

  public void resume() {
    flowing.countDown();
  }

  /** No open connection delivers anything ever again, not even its end. New ones work. */
  public void lose() {
    routes.forEach(route -> route.lost = true);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
    resume();
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        new Route(listener.accept()).open();
      } catch (IOException closed) {
        // The loop's condition says whether to go on.
      }
    }
  }

  private final class Route {
    private final Socket client;
    private final Socket database = new Socket();
    volatile boolean lost;

    Route(Socket client) {
      this.client = client;
    }

    void open() {
      routes.add(this);
      try {
        database.connect(new InetSocketAddress(LOOPBACK, databasePort));
        Thread.ofPlatform().daemon().start(() -> carry(client, database));
        Thread.ofPlatform().daemon().start(() -> carry(database, client));
      } catch (IOException down) {
        close();
      }
    }

    private void carry(Socket from, Socket to) {
      try {
        to.setTcpNoDelay(true);
        var buffer = new byte[16_384];
        for (int size; (size = from.getInputStream().read(buffer)) > 0; ) {
          flowing.await();
          if (!lost) {
            to.getOutputStream().write(buffer, 0, size);
          }
        }
      } catch (IOException | InterruptedException ended) {
        // Passed on below, as an orderly end is.
      }
      if (!lost) {
        close();
      }
    }

    void close() {
      routes.remove(this);
      try (client;
          database) {
        // Closing both is all.
      } catch (IOException alreadyGone) {
        // Nothing is left to release.
      }
    }
  }
}
