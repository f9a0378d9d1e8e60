package dev.foundgine.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.foundgine.capacity.Heap;
import dev.foundgine.capacity.Overload;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Caller.Who;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Holds each actor to so many requests at once and a second, and all of them to what fits. */
final class Admission {
  private static final int HEAP_A_REQUEST = 240 << 10;

  /** An actor is let in while it has no more than this many times the places that are free. */
  private static final int HELD_TO_FREE = 3;

  private final Limits limits;
  private final long places;
  private final AtomicInteger taken = new AtomicInteger();
  private final Map<Who, Integer> running = new ConcurrentHashMap<>();
  private final Cache<Who, Bucket> rates =
      Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(1)).build();

  private final CompletableFuture<Void> drained = new CompletableFuture<>();
  private volatile boolean retired;

  Admission(Limits limits) {
    this.limits = limits;
    this.places = Math.max(Heap.BYTES / HEAP_A_REQUEST, 2L * limits.get(Limit.CONCURRENT_REQUESTS));
  }

  /** Admits a request, which has to {@link #leave} when it ends, or refuses it. */
  void enter(Caller caller) {
    var who = caller.who();
    int rate = limits.get(Limit.REQUESTS_PER_SECOND);
    if (rate > 0 && !rates.get(who, first -> bucket(rate)).tryConsume(1)) {
      throw limits.exceeded(
          Limit.REQUESTS_PER_SECOND,
          "",
          "This actor sends more requests a second",
          "Wait a second, then send it again.");
    }
    long free = places - taken.getAndIncrement();
    int own = running.merge(who, 1, Integer::sum);
    if (own > limits.get(Limit.CONCURRENT_REQUESTS)) {
      leave(caller);
      throw limits.exceeded(
          Limit.CONCURRENT_REQUESTS,
          "",
          "This actor has more requests under way",
          "Wait for some to finish, then send it again.");
    }
    if (own > HELD_TO_FREE * free) {
      leave(caller);
      throw Overload.of("The server has as many requests under way as it can hold.");
    }
  }

  void leave(Caller caller) {
    taken.decrementAndGet();
    running.computeIfPresent(caller.who(), (who, count) -> count == 1 ? null : count - 1);
    if (retired && running.isEmpty()) {
      drained.complete(null);
    }
  }

  int running() {
    return taken.get();
  }

  /** For when no more requests will come: completes once those under way have left. */
  CompletionStage<Void> retire() {
    retired = true;
    if (running.isEmpty()) {
      drained.complete(null);
    }
    return drained;
  }

  private static Bucket bucket(int rate) {
    return Bucket.builder()
        .addLimit(limit -> limit.capacity(rate).refillGreedy(rate, Duration.ofSeconds(1)))
        .build();
  }
}
