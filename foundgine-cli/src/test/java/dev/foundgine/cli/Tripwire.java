package dev.foundgine.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** A proxy on loopback in front of PostgreSQL, which cuts the connection at a chosen statement. */
final class Tripwire implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener = new ServerSocket(0, 50, LOOPBACK);
  private final AtomicInteger countdown = new AtomicInteger(-1);
  private volatile boolean delivered;
  private volatile Runnable action = () -> {};

  Tripwire(int databasePort) throws IOException {
    spawn(
        () -> {
          while (true) {
            relay(listener.accept(), new Socket(LOOPBACK, databasePort));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  /**
   * Runs {@code action} and cuts the connection at the statement of that number, from now.
   *
   * @param delivered whether the statement runs and its reply is lost, or it is lost itself
   */
  void arm(int statement, boolean delivered, Runnable action) {
    this.delivered = delivered;
    this.action = action;
    countdown.set(statement);
  }

  /** Whether there was such a statement. */
  boolean disarm() {
    return countdown.getAndSet(-1) <= 0;
  }

  private void relay(Socket client, Socket database) throws IOException {
    client.setTcpNoDelay(true);
    database.setTcpNoDelay(true);
    var losingReply = new AtomicBoolean();
    // Or an earlier statement's reply could cut the connection before the chosen one is through.
    var forwarding = new Object();
    spawn(
        () -> {
          try (client;
              database) {
            var buffer = new byte[8192];
            for (int size; (size = database.getInputStream().read(buffer)) > 0; ) {
              if (losingReply.get()) {
                synchronized (forwarding) {
                  action.run();
                  return;
                }
              }
              client.getOutputStream().write(buffer, 0, size);
            }
          }
        });
    spawn(
        () -> {
          try (client;
              database) {
            var in = new DataInputStream(client.getInputStream());
            database.getOutputStream().write(sized(in)); // The first message has no type.
            var schemaCheck = new SchemaCheck();
            for (int type; (type = in.read()) >= 0; ) {
              var message = sized(in);
              boolean chosen =
                  !schemaCheck.isRunBy(type, message)
                      && (type == 'Q' || type == 'E')
                      && countdown.decrementAndGet() == 0;
              if (chosen && !delivered) {
                action.run();
                return;
              }
              synchronized (forwarding) {
                if (chosen) {
                  losingReply.set(true);
                }
                database.getOutputStream().write(type);
                database.getOutputStream().write(message);
              }
            }
          }
        });
  }

  /** The server's look at the catalog, which comes by the clock and so is not counted. */
  private static final class SchemaCheck {
    private String name = "";
    private boolean bound;

    boolean isRunBy(int type, byte[] message) {
      var parts = new String(message, 4, message.length - 4, ISO_8859_1).split("\0", 3);
      if (type == 'P' && parts[1].contains("schema_fingerprint")) {
        name = parts[0];
      } else if (type == 'B') {
        bound = !name.isEmpty() && parts[1].equals(name);
      }
      return type == 'E' && bound;
    }
  }

  private static byte[] sized(DataInputStream in) throws IOException {
    int size = in.readInt();
    return ByteBuffer.allocate(size).putInt(size).put(in.readNBytes(size - Integer.BYTES)).array();
  }

  private interface Pump {
    void run() throws IOException;
  }

  private static void spawn(Pump pump) {
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                pump.run();
              } catch (IOException closed) {
                // That is how each of them ends.
              }
            });
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
