package dev.foundgine.postgres.connection;

import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.internal.ContextInternal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lends connections, first come first served, each to at most {@code depth} borrowers at once.
 * Unlike the driver's pool, it lets a borrower leave the queue, and steers clear of a pipeline that
 * has stalled. Borrowers are called outside its lock.
 */
final class Pool {
  /** A pipeline that has answered nothing for this long is taken to be blocked. */
  private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** After the server has refused one more connection, those that are open do for this long. */
  private static final long BACKOFF_NANOS = TimeUnit.SECONDS.toNanos(1);

  /**
   * Statements share reads and writes of a socket, so a pipeline fills this far before the next.
   */
  private static final int BATCH = 32;

  interface Borrower {
    ContextInternal context();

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

    private Slot(Link link) {
      this.link = link;
    }
  }

  private final int size;
  private final int depth;
  private final Function<ContextInternal, Future<Link>> connector;
  private final List<Slot> slots = new ArrayList<>();
  private final LinkedHashSet<Borrower> waiting = new LinkedHashSet<>();
  private boolean opening;
  private boolean closed;
  private long noGrowthBefore = System.nanoTime();

  Pool(int size, int depth, Function<ContextInternal, Future<Link>> connector) {
    this.size = size;
    this.depth = depth;
    this.connector = connector;
  }

  void borrow(Borrower borrower) {
    boolean accepted;
    synchronized (this) {
      accepted = !closed && waiting.add(borrower);
    }
    if (accepted) {
      serve();
    } else {
      borrower.refuse(closedFailure());
    }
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
    waiting.remove(borrower);
  }

  void release(Slot slot) {
    boolean drained;
    synchronized (this) {
      slot.borrowers--;
      slot.lastProgress = System.nanoTime();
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
        if (waiting.isEmpty()) {
          return;
        }
        long now = System.nanoTime();
        next = waiting.getFirst();
        slot = best(next.context(), now);
        grow = (slot == null || (depth > 1 && cost(slot, next.context()) > 0)) && canGrow(now);
        opening |= grow;
        if (slot != null) {
          waiting.removeFirst();
          if (slot.borrowers++ == 0) {
            slot.lastProgress = now;
          }
        }
        more = slot != null && !waiting.isEmpty();
      }
      if (grow) {
        connector.apply(next.context()).onComplete(this::opened);
      }
      if (slot != null) {
        next.use(slot);
      }
      if (!more) {
        return;
      }
    }
  }

  private @Nullable Slot best(ContextInternal context, long now) {
    Slot best = null;
    for (var slot : slots) {
      boolean free =
          slot.borrowers == 0 || (slot.borrowers < depth && now - slot.lastProgress < STALL_NANOS);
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

  private void opened(AsyncResult<Link> result) {
    if (result.succeeded()) {
      add(new Slot(result.result()));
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
      refused = List.copyOf(waiting);
      waiting.clear();
    }
    refused.forEach(borrower -> borrower.refuse(cause));
  }

  private static DatabaseException closedFailure() {
    return new DatabaseException("The connections to the database have been closed.");
  }
}
