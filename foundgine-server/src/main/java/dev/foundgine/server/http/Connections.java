package dev.foundgine.server.http;

import dev.foundgine.capacity.Heap;
import dev.foundgine.capacity.Overload;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;

/** The connections of one event loop, which are only ever so many. */
public final class Connections {
  private static final int HEAP_A_CONNECTION = 60 << 10;
  private static final int MOST_TURNED_AWAY = 256;

  private final long most;
  private final Engine engine;
  private final Set<Peer> open = new HashSet<>();
  private int turnedAway;

  public Connections(int eventLoops, Engine engine) {
    this.most = Heap.BYTES / HEAP_A_CONNECTION / eventLoops;
    this.engine = engine;
  }

  /** How long a caller may take over its headers, or over each 64 KiB of a body or an answer. */
  static int patienceSeconds(Limits limits) {
    return Math.clamp(limits.get(Limit.TIMEOUT) / 1_000, 2, 30);
  }

  /** When all places are taken, a new connection gets that of the one idle for longest. */
  public void accept(HttpConnection connection) {
    var vertx = ((ConnectionBase) connection).channelHandlerContext();
    var closed = vertx.channel().closeFuture();
    var peer = new Peer(vertx, engine);
    if (open.size() < most || closeIdlest()) {
      open.add(peer);
      closed.addListener(done -> open.remove(peer));
      return;
    }
    peer.dismiss(503, Overload.of("The server has as many connections as it can hold."));
    closed.addListener(done -> turnedAway--);
    if (++turnedAway > MOST_TURNED_AWAY) {
      peer.close();
    }
  }

  private boolean closeIdlest() {
    var idlest =
        open.stream()
            .max(Comparator.comparingInt(Peer::idleSeconds))
            .filter(peer -> peer.idleSeconds() > 1);
    idlest.ifPresent(Peer::close);
    return idlest.isPresent();
  }
}
