package dev.foundgine.postgres.connection;

import dev.foundgine.capacity.Overload;
import dev.foundgine.execution.PoolLoad;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.internal.ContextInternal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lends connections, each to at most {@code depth} borrowers at once. Unlike the driver's pool, it
 * shares them fairly among actors, refuses a borrower that would wait too long, lets one leave the
 * queue, and steers clear of a pipeline that has stalled. Borrowers are called outside its lock.
 */
final class Pool {
  /** A pipeline that has answered nothing for this long is taken to be blocked. */
  private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private static final int LARGE_RESULT = 256 << 10;

  /** After the server has refused one more connection, those that are open do for this long. */
  private static final long BACKOFF_NANOS = TimeUnit.SECONDS.toNanos(1);

  /**
   * Statements share reads and writes of a socket, so a pipeline fills this far before the next.
   */
  private static final int BATCH = 32;

  /** The actor of the server's own statements, and of all that share a pipeline. */
  static final Object ANYONE = new Object();

  interface Borrower {
    ContextInternal context();

    Object actor();

    long deadlineNanos();

    /** The borrower has to {@link #release} the slot. */
    void use(Slot slot);

    void refuse(Throwable cause);
  }

  /** A connection's place in the pool. Its state is guarded by the pool's lock. */
  static final class Slot {
    final Link link;
    private int borrowers;
    private long lastProgress;
    private boolean retired;

    /** Whether it has had a large result since it was last idle, and so may have more ahead. */
    private boolean laden;

    private ContextInternal lentOn;
    private FairQueue<Borrower>.@Nullable Share share;

    private Slot(Link link, ContextInternal lentOn) {
      this.link = link;
      this.lentOn = lentOn;
    }

    private boolean isMoving(long now) {
      return borrowers == 0 || (!laden && now - lastProgress < STALL_NANOS);
    }
  }

  private final int size;
  private final int depth;
  private final Function<ContextInternal, Future<Link>> connector;
  private final List<Slot> slots = new ArrayList<>();
  private final FairQueue<Borrower> waiting;
  private boolean opening;
  private boolean closed;
  private long noGrowthBefore = System.nanoTime();

  Pool(int size, int depth, Function<ContextInternal, Future<Link>> connector) {
    this.size = size;
    this.depth = depth;
    this.connector = connector;
    this.waiting = new FairQueue<>(depth == 1 ? size : 1);
  }

  void borrow(Borrower borrower) {
    RuntimeException refusal = null;
    synchronized (this) {
      long now = System.nanoTime();
      var actor = actorOf(borrower);
      if (closed) {
        refusal = closedFailure();
      } else if (!slots.isEmpty()
          && 2 * waiting.expectedWait(actor, now) > Math.max(0, borrower.deadlineNanos() - now)) {
        refusal =
            Overload.of("So many requests wait for the database that this one would be late.");
      } else {
        waiting.add(actor, borrower, now);
      }
    }
    if (refusal == null) {
      serve();
    } else {
      borrower.refuse(refusal);
    }
  }

  private Object actorOf(Borrower borrower) {
    return depth == 1 ? borrower.actor() : ANYONE;
  }

  /** Whether it has all of its pipelines, and every one of them has stalled. */
  synchronized boolean isBlocked() {
    if (depth == 1 || slots.size() < size) {
      return false;
    }
    for (var slot : slots) {
      if (slot.isMoving(System.nanoTime())) {
        return false;
      }
    }
    return true;
  }

  /**
   * What a borrower fails with at its deadline: with no connection, its time was not the trouble.
   */
  synchronized Exception lateness() {
    return slots.stream().allMatch(slot -> slot.link.isDead())
        ? new DatabaseException("No connection to the database could be made in time.")
        : new TimeoutException("The database did not answer in time.");
  }

  /** Takes a borrower out of the queue, if it is still there. */
  synchronized void leave(Borrower borrower) {
    waiting.remove(actorOf(borrower), borrower);
  }

  void release(Slot slot) {
    boolean drained;
    synchronized (this) {
      long now = System.nanoTime();
      waiting.returned(Objects.requireNonNull(slot.share), now - slot.lastProgress, now);
      long bytes = slot.link.intake().finished(slot.lentOn);
      slot.borrowers--;
      slot.laden = slot.borrowers > 0 && (slot.laden || bytes > LARGE_RESULT);
      slot.lastProgress = now;
      slot.retired |= slot.link.isWorn();
      drained = slot.retired && slot.borrowers == 0 && slots.remove(slot);
    }
    if (drained) {
      slot.link.close();
    }
    serve();
  }

  /** Lends a borrowed slot no more, and closes it once it is released. */
  synchronized void retire(Slot slot) {
    slot.retired = true;
  }

  /** Replaces every connection, because what ails {@code witness} is likely to ail the others. */
  void renew(Slot witness) {
    var idle = new ArrayList<Slot>();
    synchronized (this) {
      if (witness.retired) {
        return;
      }
      witness.retired = true;
      for (var slot : slots) {
        slot.retired = true;
        if (slot.borrowers == 0) {
          idle.add(slot);
        }
      }
      slots.removeAll(idle);
    }
    idle.forEach(slot -> slot.link.close());
  }

  synchronized PoolLoad load(String name) {
    int busy = (int) slots.stream().filter(slot -> slot.borrowers > 0).count();
    return new PoolLoad(name, size, slots.size(), busy, waiting.size());
  }

  Future<Void> close() {
    List<Slot> open;
    synchronized (this) {
      closed = true;
      open = List.copyOf(slots);
      slots.clear();
    }
    refuseAll(closedFailure());
    return Future.join(open.stream().map(slot -> slot.link.close()).toList()).mapEmpty();
  }

  private void serve() {
    while (true) {
      Borrower next;
      Slot slot;
      boolean grow;
      boolean more;
      synchronized (this) {
        var share = waiting.isEmpty() ? null : nextInTurn();
        if (share == null) {
          return;
        }
        long now = System.nanoTime();
        next = share.first();
        slot = best(next.context(), now);
        grow = (slot == null || (depth > 1 && cost(slot, next.context()) > 0)) && canGrow(now);
        opening |= grow;
        if (slot != null) {
          waiting.lend(share);
          slot.share = share;
          slot.lentOn = next.context();
          slot.link.intake().lendTo(share.actor());
          if (slot.borrowers++ == 0) {
            slot.lastProgress = now;
          }
        }
        more = slot != null && !waiting.isEmpty();
      }
      if (grow) {
        var context = next.context();
        connector.apply(context).onComplete(result -> opened(result, context));
      }
      if (slot != null) {
        next.use(slot);
      }
      if (!more) {
        return;
      }
    }
  }

  private FairQueue<Borrower>.@Nullable Share nextInTurn() {
    if (depth > 1) {
      return waiting.next(size, size);
    }
    int usable = System.nanoTime() - noGrowthBefore >= 0 ? size : slots.size();
    int free = usable;
    for (var slot : slots) {
      free -= slot.borrowers;
    }
    return waiting.next(free, usable);
  }

  private @Nullable Slot best(ContextInternal context, long now) {
    Slot best = null;
    for (var slot : slots) {
      boolean free = slot.borrowers < depth && slot.isMoving(now);
      if (free && !slot.retired && (best == null || cost(slot, context) < cost(best, context))) {
        best = slot;
      }
    }
    return best;
  }

  private static int cost(Slot slot, ContextInternal context) {
    return slot.borrowers / BATCH * 2 + (slot.link.sharesThreadWith(context) ? 0 : 1);
  }

  private boolean canGrow(long now) {
    return !opening && slots.size() < size && (slots.isEmpty() || now - noGrowthBefore >= 0);
  }

  private void opened(AsyncResult<Link> result, ContextInternal context) {
    if (result.succeeded()) {
      add(new Slot(result.result(), context));
      return;
    }
    boolean hopeless;
    synchronized (this) {
      opening = false;
      noGrowthBefore = System.nanoTime() + BACKOFF_NANOS;
      hopeless = slots.isEmpty();
    }
    if (hopeless) {
      refuseAll(result.cause());
    }
  }

  private void add(Slot slot) {
    slot.link.onClose(() -> remove(slot));
    boolean added;
    synchronized (this) {
      opening = false;
      added = !closed && slots.add(slot);
    }
    if (added) {
      serve();
    } else {
      slot.link.close();
    }
  }

  private void remove(Slot slot) {
    synchronized (this) {
      slots.remove(slot);
    }
    serve();
  }

  private void refuseAll(Throwable cause) {
    List<Borrower> refused;
    synchronized (this) {
      refused = waiting.clear();
    }
    refused.forEach(borrower -> borrower.refuse(cause));
  }

  private static DatabaseException closedFailure() {
    return new DatabaseException("The connections to the database have been closed.");
  }
}
