package dev.foundgine.server.http;

import dev.foundgine.answer.Refusal;
import dev.foundgine.capacity.Budget;
import dev.foundgine.capacity.Heap;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Limit;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.util.concurrent.TimeUnit;

/**
 * Ends a connection whose caller is too slow to send or to read, or has gone quiet. A plain idle
 * timeout would let one byte a minute hold it for ever. A request only moves counters here, and
 * they are looked at once a second.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Netty reports a failure to the pipeline.
final class Peer extends ChannelDuplexHandler {
  private static final int IDLE_SECONDS = 120;
  private static final int LINGER_SECONDS = 2;
  private static final int STRIDE = 64 << 10;

  /** Decoded, headers take many times their bytes. */
  private static final int MEMORY_A_HEAD_BYTE = 16;

  private static final int MEMORY_A_HEADER = 128;
  private static final int MEMORY_A_WAITING_REQUEST = 2 << 10;
  private static final Budget HEADS = new Budget(Heap.HEADS.bytes(), 32 << 10);

  private enum Doing {
    NOTHING,
    SENDING_HEADERS,
    SENDING_BODY,
    WAITING,
    READING,
    LEAVING
  }

  private final Engine engine;
  private final ChannelHandlerContext messages;
  private final ChannelHandlerContext socket;
  private final Budget.Lease memory = HEADS.lease(this);
  private long requests;
  private long answers;
  private long received;
  private long receivedAtLastMessage;
  private int mostHeaders;
  private boolean inBody;
  private boolean dismissed;

  private Doing doing = Doing.NOTHING;
  private int seconds;
  private long progress;
  private long answersSeen;

  /** Stands just before {@code vertx}, which is the pipeline's last handler. */
  Peer(ChannelHandlerContext vertx, Engine engine) {
    this.engine = engine;
    var counter = new Counter();
    var pipeline = vertx.pipeline().addFirst(counter).addBefore(vertx.name(), null, this);
    this.socket = pipeline.context(counter);
    this.messages = pipeline.context(this);
    var watch = vertx.executor().scheduleWithFixedDelay(this::look, 1, 1, TimeUnit.SECONDS);
    vertx
        .channel()
        .closeFuture()
        .addListener(
            closed -> {
              watch.cancel(false);
              memory.close();
            });
  }

  private final class Counter extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
      if (dismissed) {
        ReferenceCountUtil.release(bytes);
        return;
      }
      received += ((ByteBuf) bytes).readableBytes();
      context.fireChannelRead(bytes);
      if (!memory.hold(backlog())) {
        close();
      }
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    receivedAtLastMessage = received;
    if (message instanceof HttpRequest request) {
      inBody = true;
      if (requests++ > answers) {
        mostHeaders = Math.max(mostHeaders, request.headers().size());
      }
    }
    inBody &= !(message instanceof LastHttpContent);
    context.fireChannelRead(message);
  }

  @Override
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    if (message instanceof HttpResponse response && response.status().code() >= 200) {
      answers++;
    }
    context.write(message, promise);
  }

  /** The memory of what has been read, and has not been handed to a route. */
  private long backlog() {
    return (received - receivedAtLastMessage) * MEMORY_A_HEAD_BYTE
        + Math.max(0, requests - answers - 1)
            * (MEMORY_A_WAITING_REQUEST + (long) MEMORY_A_HEADER * mostHeaders);
  }

  int idleSeconds() {
    return doing == Doing.NOTHING && now(unsent()) == Doing.NOTHING && answers == answersSeen
        ? seconds
        : 0;
  }

  private void look() {
    memory.keep(backlog());
    long unsent = unsent();
    var now = now(unsent);
    long moved = now == Doing.READING ? -unsent : now == Doing.SENDING_BODY ? received : 0;
    if (now != doing || answers != answersSeen || moved - progress >= STRIDE) {
      doing = now;
      answersSeen = answers;
      progress = moved;
      seconds = 0;
    }
    int patience = Connections.patienceSeconds(engine.model().limits());
    seconds++;
    switch (doing) {
      case WAITING -> {}
      case NOTHING -> closeAfter(IDLE_SECONDS);
      case LEAVING -> closeAfter(LINGER_SECONDS);
      case READING -> closeAfter(patience);
      case SENDING_HEADERS -> dismissAfter(patience, "Its headers took");
      case SENDING_BODY -> dismissAfter(patience, "64 KiB of its body took");
    }
  }

  private Doing now(long unsent) {
    if (dismissed) {
      return Doing.LEAVING;
    }
    if (unsent > 0) {
      return Doing.READING;
    }
    if (requests > answers) {
      return inBody && requests == answers + 1 ? Doing.SENDING_BODY : Doing.WAITING;
    }
    return received > receivedAtLastMessage && !inBody ? Doing.SENDING_HEADERS : Doing.NOTHING;
  }

  private long unsent() {
    var buffer = socket.channel().unsafe().outboundBuffer();
    return buffer == null ? 0 : buffer.totalPendingWriteBytes() - buffer.currentProgress();
  }

  private void closeAfter(int allowed) {
    if (seconds > allowed) {
      close();
    }
  }

  private void dismissAfter(int allowed, String what) {
    if (seconds > allowed) {
      dismiss(
          408,
          Refusal.limit(
              Limit.TIMEOUT.key(),
              "",
              "The request came too slowly for the limit 'timeout'. %s over %d s to arrive."
                  .formatted(what, allowed),
              "Send it again, on a new connection."));
    }
  }

  /** Answers, and throws away what still comes: closing at once would reset the caller unread. */
  void dismiss(int status, Refusal refusal) {
    dismissed = true;
    Refusals.reportUnread(engine, refusal);
    var json = refusal.answer().json();
    var response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(status), Unpooled.wrappedBuffer(json));
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, "application/json")
        .set(HttpHeaderNames.CONTENT_LENGTH, json.length)
        .set(HttpHeaderNames.RETRY_AFTER, Responses.RETRY_SECONDS)
        .set(HttpHeaderNames.CONNECTION, "close");
    messages.writeAndFlush(response);
  }

  void close() {
    dismissed = true;
    socket.close();
  }
}
