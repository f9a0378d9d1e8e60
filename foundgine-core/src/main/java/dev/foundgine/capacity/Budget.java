package dev.foundgine.capacity;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * Bytes that actors share. An actor that has some gets more only while it leaves a third as much
 * free, so one alone has three quarters, and several tend to equal parts.
 */
public final class Budget {
  private static final int HELD_TO_FREE = 3;
  private static final int MOST_WAITERS = 128;
  private static final CompletionStage<Boolean> GRANTED = CompletableFuture.completedStage(true);
  private static final CompletionStage<Boolean> REFUSED = CompletableFuture.completedStage(false);

  private record Waiter(Lease lease, long bytes, CompletableFuture<Boolean> granted) {}

  private final long largest;
  private final long trifle;
  private final Map<Object, Long> heldBy = new HashMap<>();
  private final List<Waiter> waiters = new ArrayList<>();
  private long free;

  /** A lease of no more than {@code trifle} is not counted, so it takes no lock and never fails. */
  public Budget(long capacity, long trifle) {
    this.free = capacity;
    this.largest = Math.max(1, capacity * HELD_TO_FREE / (HELD_TO_FREE + 1));
    this.trifle = trifle;
  }

  /** An empty lease, which its holder closes. */
  public Lease lease(Object actor) {
    return new Lease(actor);
  }

  /** One request's part. If it needs more than an actor may have, it gets all of that. */
  public final class Lease implements AutoCloseable {
    private final Object actor;
    private volatile boolean counted;
    private volatile long held;

    private Lease(Object actor) {
      this.actor = actor;
    }

    /** Grows to {@code bytes} in all, if there is room now. */
    public boolean hold(long bytes) {
      return bytes <= trifle || Math.min(bytes, largest) <= held || tryGrow(this, bytes);
    }

    /** The same, but waits for room. False if too many wait, or if it is closed meanwhile. */
    public CompletionStage<Boolean> await(long bytes) {
      return bytes <= trifle ? GRANTED : enqueue(this, Math.min(bytes, largest));
    }

    /** Gives back all but {@code bytes}. */
    public void keep(long bytes) {
      if (counted) {
        shrink(this, bytes);
      }
    }

    @Override
    public void close() {
      keep(0);
    }
  }

  private synchronized boolean tryGrow(Lease lease, long bytes) {
    long own = heldBy(lease);
    long more = Math.min(bytes, largest) - lease.held;
    if (more > free || (own > lease.held && own + more > HELD_TO_FREE * (free - more))) {
      return false;
    }
    if (more > 0) {
      move(lease, more);
    }
    return true;
  }

  private synchronized CompletionStage<Boolean> enqueue(Lease lease, long bytes) {
    if ((waiters.isEmpty() || heldBy(lease) == 0) && tryGrow(lease, bytes)) {
      return GRANTED;
    }
    long own = waiters.stream().filter(waiter -> waiter.lease().actor.equals(lease.actor)).count();
    if (own >= (long) HELD_TO_FREE * (MOST_WAITERS - waiters.size())) {
      return REFUSED;
    }
    lease.counted = true;
    waiters.add(new Waiter(lease, bytes, new CompletableFuture<>()));
    return waiters.getLast().granted();
  }

  private void shrink(Lease lease, long bytes) {
    var outcomes = new ArrayList<Runnable>(0);
    synchronized (this) {
      move(lease, Math.min(0, bytes - lease.held));
      // Once a waiter has been passed over, room is saved for it from all who have some.
      boolean saving = false;
      for (var waiter : leastHoldingFirst()) {
        boolean left = waiter.lease() == lease;
        if (left
            || ((!saving || heldBy(waiter.lease()) == 0)
                && tryGrow(waiter.lease(), waiter.bytes()))) {
          waiters.remove(waiter);
          outcomes.add(() -> waiter.granted().complete(!left));
        } else {
          saving = true;
        }
      }
    }
    outcomes.forEach(Runnable::run);
  }

  private List<Waiter> leastHoldingFirst() {
    var sorted = new ArrayList<>(waiters);
    sorted.sort(Comparator.comparingLong(waiter -> heldBy(waiter.lease())));
    return sorted;
  }

  private long heldBy(Lease lease) {
    return heldBy.getOrDefault(lease.actor, 0L);
  }

  private void move(Lease lease, long bytes) {
    long held = lease.held;
    lease.held = held + bytes;
    lease.counted = true;
    free -= bytes;
    heldBy.merge(lease.actor, bytes, Long::sum);
    heldBy.remove(lease.actor, 0L);
  }
}
