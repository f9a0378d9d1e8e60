package dev.foundgine.grounding;

import dev.foundgine.model.GroundingSettings;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tries the readings of a phrase, cheapest first, until none that is left could rival the best. It
 * ends with a {@link Refusal} when a budget is spent, whatever it has found by then.
 */
final class Search {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** Why words that were understood one by one make no intent together. */
  record Obstacle(int start, int end, String message) {}

  private record Task(int cost, int number, Runnable work) {}

  private final GroundingSettings settings;
  private final BooleanSupplier cancelled;
  private final PriorityQueue<Task> agenda =
      new PriorityQueue<>(Comparator.comparingInt(Task::cost).thenComparingInt(Task::number));
  private int tasks;
  private int steps;
  private long deadline;
  private double bound = Double.MAX_VALUE;
  private int furthest;
  private @Nullable Obstacle obstacle;
  private boolean outOfHops;

  Search(GroundingSettings settings, BooleanSupplier cancelled) {
    this.settings = settings;
    this.cancelled = cancelled;
  }

  /** The thread's own time, so that a busy machine does not change an answer. */
  private static long now() {
    return Thread.currentThread().isVirtual()
        ? System.nanoTime()
        : THREADS.getCurrentThreadCpuTime();
  }

  void run() {
    deadline = now() + TimeUnit.MILLISECONDS.toNanos(settings.searchMillis());
    while (!agenda.isEmpty() && isRival(agenda.element().cost())) {
      if (++steps > settings.steps()) {
        throw Budgets.spent("steps", settings.steps(), "The search took more steps");
      }
      agenda.remove().work().run();
      if (cancelled.getAsBoolean()) {
        throw Budgets.cancelled();
      }
      if (now() > deadline) {
        throw Budgets.spent("searchMillis", settings.searchMillis(), "The search took longer");
      }
    }
  }

  void defer(int cost, Runnable work) {
    agenda.add(new Task(cost, tasks++, work));
  }

  /** Defers the meanings of one word. Too many end the search, if it gets as far as them. */
  <T> void choose(List<Option<T>> options, Then<T> then) {
    var sorted = new ArrayList<>(options);
    sorted.sort(Comparator.comparingInt(option -> option.at().cost()));
    int most = settings.candidatesPerToken();
    for (int i = 0; i < sorted.size() && i <= most; i++) {
      var option = sorted.get(i);
      int cost = option.at().cost();
      if (cost <= sorted.getFirst().at().cost() + Cost.HOPELESS) {
        defer(
            cost,
            i < most
                ? () -> then.accept(option.value(), option.at())
                : () -> {
                  throw Budgets.spent("candidatesPerToken", most, "A word has more meanings");
                });
      }
    }
  }

  /** Does something for the search that is not searching, off its clock. */
  <T> T aside(Supplier<T> work) {
    long start = now();
    var result = work.get();
    deadline += now() - start;
    return result;
  }

  /** From now on, only rivals of a reading of this cost are worth trying. */
  void found(int cost) {
    bound = Math.min(bound, cost + settings.ambiguity() * 100 + 1e-6);
  }

  boolean isRival(int cost) {
    return cost <= bound;
  }

  void reached(int position) {
    furthest = Math.max(furthest, position);
  }

  /** The first token that no reading got past. */
  int furthest() {
    return furthest;
  }

  void obstruct(Obstacle met) {
    if (obstacle == null) {
      obstacle = met;
    }
  }

  Optional<Obstacle> obstacle() {
    return Optional.ofNullable(obstacle);
  }

  void runOutOfHops() {
    outOfHops = true;
  }

  boolean ranOutOfHops() {
    return outOfHops;
  }
}
