package dev.foundgine.server.mcp;

import dev.foundgine.capacity.Heap;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Arrival;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Limit;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** MCP for one actor on a pair of streams, one message a line. Requests run side by side. */
public final class StdioServer {
  private static final Logger LOG = LoggerFactory.getLogger(StdioServer.class);

  /** A client that is slow to read must not hold up the thread that finished its request. */
  private static final Executor WRITERS = Thread::startVirtualThread;

  /** Past this many unanswered messages, the input waits. */
  private static final int MOST_AT_ONCE = 64;

  private static final Arrival ARRIVAL = new Arrival(Arrival.Door.STDIO, null, null);

  private final Engine engine;
  private final String actor;
  private final PrintStream out;
  private final McpService service;
  private final Semaphore places = new Semaphore(MOST_AT_ONCE, true);

  public StdioServer(Engine engine, String actor, PrintStream out) {
    this.engine = engine;
    this.actor = actor;
    this.out = out;
    this.service = new McpService(engine);
  }

  /** Returns once {@code in} has ended and every request in it has been answered. */
  public void serve(InputStream in) throws IOException {
    var lines = new BufferedInputStream(in);
    for (var line = readLine(lines); line != null; line = readLine(lines)) {
      if (line.length > 0) {
        answer(line);
      }
    }
    places.acquireUninterruptibly(MOST_AT_ONCE);
    places.release(MOST_AT_ONCE);
  }

  /** Takes no more requests, and gives those under way the model's timeout to be answered. */
  public void drain() {
    try {
      if (!places.tryAcquire(
          MOST_AT_ONCE, engine.model().limits().get(Limit.TIMEOUT), TimeUnit.MILLISECONDS)) {
        LOG.warn("Stopping with requests unanswered");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void answer(byte[] message) {
    // An actor that has left the model has no role, and so is denied everything.
    var caller = engine.actor(actor).orElseGet(() -> new Caller(actor, "", null));
    // A large message takes several places, but leaves one for the message that cancels it.
    int taken =
        Math.clamp(
            Heap.ofRequest(message) * MOST_AT_ONCE / Heap.REQUESTS.bytes(), 1, MOST_AT_ONCE - 1);
    places.acquireUninterruptibly(taken);
    service
        .handle(caller.via(ARRIVAL), message, null)
        .thenAcceptAsync(this::write, WRITERS)
        .whenComplete(
            (written, failure) -> {
              places.release(taken);
              if (failure != null) {
                LOG.error("A request failed inside the server", failure);
              }
            });
  }

  private synchronized void write(Reply reply) {
    if (reply.json().length > 0) {
      out.writeBytes(reply.json());
      out.write('\n');
      out.flush();
    }
  }

  /** Keeps one byte more than a request may have, so that a longer one is known and not held. */
  private byte @Nullable [] readLine(InputStream in) throws IOException {
    int next = in.read();
    if (next < 0) {
      return null;
    }
    int limit = engine.model().limits().get(Limit.REQUEST_BYTES);
    var line = new ByteArrayOutputStream();
    for (; next >= 0 && next != '\n'; next = in.read()) {
      if (line.size() <= limit && (line.size() > 0 || next > ' ')) {
        line.write(next);
      }
    }
    return line.toByteArray();
  }
}
