package dev.foundgine.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Holds each actor to its share: so many requests at once, and so many a second. */
final class Admission {
  private record Who(String id, @Nullable String tenant) {}

  private final Limits limits;
  private final Map<Who, Integer> running = new ConcurrentHashMap<>();
  private final Cache<Who, Bucket> rates =
      Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(1)).build();

  private final CompletableFuture<Void> drained = new CompletableFuture<>();
  private volatile boolean retired;

  Admission(Limits limits) {
    this.limits = limits;
  }

  /** Admits a request, which has to {@link #leave} when it ends, or refuses it. */
  void enter(Caller caller) {
    var who = new Who(caller.id(), caller.tenant());
    int rate = limits.get(Limit.REQUESTS_PER_SECOND);
    if (rate > 0 && !rates.get(who, first -> bucket(rate)).tryConsume(1)) {
      throw limits.exceeded(
          Limit.REQUESTS_PER_SECOND,
          "",
          "This actor sends more requests a second",
          "Wait a second, then send it again.");
    }
    if (running.merge(who, 1, Integer::sum) > limits.get(Limit.CONCURRENT_REQUESTS)) {
      leave(caller);
      throw limits.exceeded(
          Limit.CONCURRENT_REQUESTS,
          "",
          "This actor has more requests under way",
          "Wait for some to finish, then send it again.");
    }
  }

  void leave(Caller caller) {
    running.computeIfPresent(
        new Who(caller.id(), caller.tenant()), (who, count) -> count == 1 ? null : count - 1);
    if (retired && running.isEmpty()) {
      drained.complete(null);
    }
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
