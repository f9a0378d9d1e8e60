package dev.foundgine.write;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.Contention;
import dev.foundgine.read.Reads;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The writes of one model on one provider. Each runs on a virtual thread, again if it has to. */
public final class Writes {
  private static final Executor THREADS = Thread.ofVirtual().name("foundgine-write")::start;
  private static final int QUEUES = 64;

  private static final int LONGEST_PAUSE_MILLIS = 20;

  private final Reads reads;
  private final ChangePlans plans;
  private final RecentKeys recent = new RecentKeys();

  /** Writes that keep colliding take turns, or 64 of them would need 64 × 64 attempts. */
  private final List<Semaphore> queues =
      Stream.generate(() -> new Semaphore(1, true)).limit(QUEUES).toList();

  /** An actor has one write in each queue, so that its crowd does not stand before another's. */
  private final List<Semaphore> places =
      Stream.generate(() -> new Semaphore(1, true)).limit(16 * QUEUES).toList();

  public Writes(Reads reads) {
    this.reads = reads;
    this.plans = new ChangePlans(reads);
  }

  public CompletionStage<Answer> run(Call call, WriteRequest request) {
    if (call.claims().readOnly()) {
      throw Refusal.denied(
          "read_only", "claims.scope", "The request claims to be read-only, but it writes.", null);
    }
    var attempt = new Attempt(reads, plans, recent, call, request);
    var kind =
        Objects.hash(
            call.caller().tenant(),
            request.request().get("resource"),
            request.request().get("capability"));
    return transact(call, kind, attempt::run);
  }

  /** Runs {@code work}, which opens its own transaction, until no other gets in its way. */
  CompletionStage<Answer> transact(Call call, int kind, Supplier<Answer> work) {
    return CompletableFuture.supplyAsync(
        () -> retrying(call, queues.get(Math.floorMod(kind, QUEUES)), work), THREADS);
  }

  private boolean takeTurn(Call call, Semaphore queue) throws InterruptedException {
    var place = places.get(Math.floorMod(Objects.hash(call.caller().who(), queue), places.size()));
    if (!acquire(place, call)) {
      return false;
    }
    try {
      return acquire(queue, call);
    } finally {
      place.release();
    }
  }

  private static boolean acquire(Semaphore semaphore, Call call) throws InterruptedException {
    return semaphore.tryAcquire(call.deadlineNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  private Answer retrying(Call call, Semaphore queue, Supplier<Answer> work) {
    boolean queued = false;
    int duplicates = 0;
    try {
      for (int attempt = 0; call.deadlineNanos() > System.nanoTime(); attempt++) {
        if (attempt > 0 && !queued) {
          queued = takeTurn(call, queue);
        } else if (queued) {
          // Whoever is still in the way is new, or on another server.
          Thread.sleep(
              ThreadLocalRandom.current().nextInt(Math.min(attempt, LONGEST_PAUSE_MILLIS)));
        }
        try {
          return work.get();
        } catch (Contention contention) {
          duplicates = 0;
          if (queued && contention.lockHeld()) {
            // One locked row must not hold up the writes of other rows.
            queue.release();
            queued = false;
          }

        } catch (Refusal refusal) {
          // The other row may be too new for this snapshot: one that an upsert should update.
          if (!refusal.problem().code().equals("duplicate") || ++duplicates > 1) {
            throw refusal;
          }
        }
      }
      throw reads.model().limits().timedOut();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Refusal.unavailable(
          "cancelled", "The request was interrupted. Nothing was written.", "Send it again.");
    } finally {
      if (queued) {
        queue.release();
      }
    }
  }
}
