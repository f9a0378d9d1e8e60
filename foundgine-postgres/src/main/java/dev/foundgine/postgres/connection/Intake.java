package dev.foundgine.postgres.connection;

import dev.foundgine.capacity.Budget;
import dev.foundgine.capacity.Heap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.vertx.core.Context;
import org.jspecify.annotations.Nullable;

/**
 * Lets a connection's results in only as far as there is memory for them. A result's size is not
 * known beforehand, so one that outgrows the shared budget is left in the socket until it has a
 * turn, and may then be of any size. No statement is run twice, and a turn's holder waits for no
 * other.
 */
final class Intake extends ChannelDuplexHandler {
  private static final int TRIFLE = 64 << 10;
  private static final long HEAP_A_TURN = 224 << 20;
  private static final Budget SHARED = new Budget(Heap.RESULTS.bytes(), TRIFLE);
  private static final Budget TURNS = new Budget(Math.max(1, Heap.BYTES / HEAP_A_TURN), 0);

  private final Channel channel;
  private Object actor = Pool.ANYONE;
  private long received;
  private Budget.@Nullable Lease room;
  private Budget.@Nullable Lease turn;

  Intake(Channel channel) {
    this.channel = channel;
  }

  synchronized void lendTo(Object borrower) {
    actor = borrower;
  }

  /** Whether it is the server that keeps the connection quiet. */
  boolean isPaused() {
    return !channel.config().isAutoRead();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    arrived(((ByteBuf) message).readableBytes());
    context.fireChannelRead(message);
  }

  /** A decoder that has half of a message asks for more, even of a channel that is paused. */
  @Override
  public void read(ChannelHandlerContext context) {
    if (!isPaused()) {
      context.read();
    }
  }

  private synchronized void arrived(int bytes) {
    received += bytes;
    if (received <= TRIFLE || turn != null) {
      return;
    }
    room = room == null ? SHARED.lease(actor) : room;
    if (!room.hold(received) || received > Heap.RESULTS.bytes() / 2) {
      var awaited = TURNS.lease(actor);
      turn = awaited;
      channel.config().setAutoRead(false);
      awaited.await(1).thenAcceptAsync(granted -> resume(awaited, granted), channel.eventLoop());
    }
  }

  private synchronized void resume(Budget.Lease awaited, boolean granted) {
    if (turn == awaited && !granted) {
      // Only a pool of over a hundred fills the queue. Its next bytes ask again.
      turn = null;
    }
    if (turn == awaited || turn == null) {
      channel.config().setAutoRead(true);
    }
  }

  /**
   * Gives the memory back once {@code on} has done what is due, which includes making the answer.
   *
   * @return the bytes that the borrower got
   */
  synchronized long finished(Context on) {
    long bytes = received;
    received = 0;
    var shared = room;
    var own = turn;
    if (shared != null) {
      room = null;
      turn = null;
      channel.config().setAutoRead(true);
      channel.eventLoop().execute(() -> on.runOnContext(answered -> giveBack(shared, own)));
    }
    return bytes;
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    synchronized (this) {
      giveBack(room, turn);
    }
    context.fireChannelInactive();
  }

  private static void giveBack(Budget.@Nullable Lease shared, Budget.@Nullable Lease own) {
    if (shared != null) {
      shared.close();
    }
    if (own != null) {
      own.close();
    }
  }
}
