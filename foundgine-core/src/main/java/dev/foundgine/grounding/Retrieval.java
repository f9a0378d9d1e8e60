package dev.foundgine.grounding;

import dev.foundgine.answer.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** The reads that one phrase makes. */
final class Retrieval {
  private static final int READS_AT_ONCE = 4;

  private final Lookups lookups;
  private final Queue<CompletableFuture<Answer>> started = new ConcurrentLinkedQueue<>();
  private volatile boolean abandoned;

  Retrieval(Lookups lookups) {
    this.lookups = lookups;
  }

  /** Runs a few tasks at a time, so that one phrase does not take every connection. */
  static <T, R> CompletableFuture<List<R>> each(
      List<T> items, Function<T, CompletableFuture<List<R>>> task) {
    var results = new ArrayList<CompletableFuture<List<R>>>();
    for (var item : items) {
      results.add(
          results.size() < READS_AT_ONCE
              ? task.apply(item)
              : results
                  .get(results.size() - READS_AT_ONCE)
                  .thenCompose(earlier -> task.apply(item)));
    }
    return CompletableFuture.allOf(results.toArray(CompletableFuture[]::new))
        .thenApply(all -> results.stream().flatMap(result -> result.join().stream()).toList());
  }

  CompletableFuture<Answer> run(Map<String, Object> intent) {
    if (abandoned || lookups.isCancelled()) {
      return CompletableFuture.failedFuture(Budgets.cancelled());
    }
    var read = lookups.read(intent).toCompletableFuture();
    started.add(read);
    return read;
  }

  /** Stops what is still running, and starts nothing more. */
  void abandon() {
    abandoned = true;
    started.forEach(read -> read.cancel(true));
  }
}
