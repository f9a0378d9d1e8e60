package dev.foundgine.postgres.connection;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.vertx.core.Completable;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.internal.ContextInternal;
import io.vertx.core.net.NetClientOptions;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.pgclient.impl.PgConnectionFactory;
import io.vertx.pgclient.impl.PgConnectionImpl;
import io.vertx.pgclient.impl.PgSocketConnection;
import io.vertx.sqlclient.spi.connection.Connection;
import io.vertx.sqlclient.spi.protocol.CommandBase;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One connection. It is built from the driver's inner classes, because the public ones can neither
 * drop a socket that has stopped answering nor say whether a failure has closed it.
 */
final class Link {
  private static final Duration FAREWELL = Duration.ofSeconds(1);

  /** Firewalls and load balancers forget a connection that is quiet for a few minutes. */
  private static final int KEEP_ALIVE_SECONDS = 60;

  private final ContextInternal context;
  private final PgConnectionFactory sockets;
  private final Connection socket;
  private final PgConnection connection;
  private final Channel channel;
  private final Intake intake;
  private final Wear wear;
  private final Bundler bundler;
  private final AtomicLong sent = new AtomicLong();
  private final AtomicLong answered = new AtomicLong();
  private volatile boolean abandoned;
  private volatile String settings = Session.forReads(false);

  private Link(ContextInternal context, PgConnectionFactory sockets, Connection socket, Wear wear) {
    this.context = context;
    this.sockets = sockets;
    this.socket = socket;
    this.wear = wear;
    this.channel = ((PgSocketConnection) socket).socket().channelHandlerContext().channel();
    this.intake = new Intake(channel);
    channel.pipeline().addFirst(intake).addBefore("codec", null, new WholeMessages());
    var wrapped =
        new PgConnectionImpl(sockets, context, socket) {
          @Override
          public <R> void schedule(CommandBase<R> command, Completable<R> answer) {
            sent.incrementAndGet();
            super.schedule(
                command,
                (result, failure) -> {
                  answered.incrementAndGet();
                  answer.complete(result, failure);
                });
          }
        };
    socket.init(wrapped);
    // Left unset, these print. A failure reaches the statements that it concerns anyway.
    this.connection = wrapped.noticeHandler(notice -> {}).exceptionHandler(failure -> {});
    this.bundler = new Bundler(connection, channel.eventLoop());
  }

  /** Connects on {@code context}, which has to be the current one and an event loop's. */
  static Future<Link> open(ContextInternal context, PgConnectOptions options, Duration timeout) {
    var tcp = new NetClientOptions().setTcpKeepAlive(true);
    tcp.setTcpKeepAliveIdleSeconds(KEEP_ALIVE_SECONDS);
    var sockets = new PgConnectionFactory(context.owner(), tcp);
    var wear = new Wear();
    return sockets
        .connect((Context) context, options.setPreparedStatementCacheSqlFilter(wear::keeps))
        .map(socket -> new Link(context, sockets, socket, wear))
        .timeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
        .onFailure(failure -> sockets.close());
  }

  PgConnection connection() {
    return connection;
  }

  /**
   * Applies {@code wanted}, unless they are the settings that were applied last. The borrower's
   * statements go out behind them, and need not wait.
   */
  void adopt(String wanted) {
    if (!wanted.equals(settings)) {
      settings = wanted;
      connection.query(wanted).execute().onFailure(failure -> settings = "");
    }
  }

  Bundler bundler() {
    return bundler;
  }

  Intake intake() {
    return intake;
  }

  boolean isWorn() {
    return wear.isWorn();
  }

  boolean sharesThreadWith(ContextInternal other) {
    return context.nettyEventLoop() == other.nettyEventLoop();
  }

  /** Call it from a callback of this connection, where the answer is up to date. */
  boolean isDead() {
    return abandoned || !socket.isValid();
  }

  /** How many of its statements have ended, in whatever way. */
  long answers() {
    return answered.get();
  }

  /** Whether a statement is under way, and its answer is not being held back for memory. */
  boolean isWaiting() {
    return answered.get() < sent.get() && !intake.isPaused();
  }

  void onClose(Runnable action) {
    connection.closeHandler(
        closed -> {
          sockets.close();
          action.run();
        });
  }

  /** Says goodbye after the statements under way, or hangs up if they take long. */
  Future<Void> close() {
    return thenHangUp(connection.close());
  }

  /** Stops whatever the backend is running, and hangs up. */
  void abandon() {
    if (!abandoned) {
      abandoned = true;
      thenHangUp(connection.cancelRequest());
    }
  }

  /** Drops a connection on which nothing gets through, which fails its statements. */
  void hangUp() {
    abandoned = true;
    drop();
  }

  private Future<Void> thenHangUp(Future<Void> lastWords) {
    return lastWords
        .timeout(FAREWELL.toMillis(), TimeUnit.MILLISECONDS)
        .transform(ignored -> drop());
  }

  /** Passes the driver by, which would wait for the other end to close, however silent that is. */
  @SuppressWarnings("FutureReturnValueIgnored") // The factory waits for the channel to close.
  private Future<Void> drop() {
    Optional.ofNullable(channel.pipeline().firstContext()).ifPresent(ChannelHandlerContext::close);
    return sockets.close();
  }
}
