package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Model;
import dev.foundgine.postgres.oracle.Property.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Checks a property on the worlds of consecutive seeds, several at a time. */
final class Run {
  static final int CASES_PER_WORLD = 100;

  private final Property property;
  private final Function<World, Model> served;
  private final int mostFailures;
  private final String url = Deployment.createDatabase();
  private final Map<String, Integer> outcomes = new TreeMap<>();
  private final List<String> failures = Collections.synchronizedList(new ArrayList<>());

  /** {@code served} gives the model that the engine is told to follow. */
  Run(Property property, Function<World, Model> served, int mostFailures) {
    this.property = property;
    this.served = served;
    this.mostFailures = mostFailures;
  }

  Run check(long firstSeed, int cases) throws InterruptedException, ExecutionException {
    var worlds =
        LongStream.range(firstSeed, firstSeed + Math.ceilDiv(cases, CASES_PER_WORLD))
            .mapToObj(seed -> Executors.callable(() -> checkWorld(seed)))
            .toList();
    try (var threads =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors() + 1)) {
      for (var world : threads.invokeAll(worlds)) {
        world.get();
      }
    }
    return this;
  }

  /** How many cases ended in each way; {@code rows} is {@code ok} with at least one row. */
  Map<String, Integer> outcomes() {
    return outcomes;
  }

  List<String> failures() {
    return failures;
  }

  private void checkWorld(long seed) {
    if (failures.size() >= mostFailures) {
      return;
    }
    var world = World.generate(seed);
    var dice = new Dice(property == Property.AGREEMENT ? ~seed : Long.reverse(seed));
    try (var deployment = new Deployment(url, world, served.apply(world))) {
      for (var caller : world.callers()) {
        var view = new View(world.model(), world.data(), caller);
        var scrambled = property.scramble(world, caller, dice.fork());
        var cases =
            world.intents(view, dice.fork(), CASES_PER_WORLD / world.callers().size()).stream()
                .map(intent -> new Case(world, caller, intent, world.data(), scrambled))
                .toList();
        var verdicts = property.check(deployment, cases);
        verdicts.forEach(this::count);
        var failure = verdicts.stream().filter(verdict -> verdict.difference() != null).findFirst();
        if (failure.isPresent()) {
          var small = Shrinker.shrink(property, deployment, failure.get());
          failures.add(
              "%s fails with -Doracle.seed=%d -Doracle.cases=%d\n%s\n%s\n"
                  .formatted(property, seed, CASES_PER_WORLD, small.of(), small.difference()));
          return;
        }
      }
    }
  }

  private synchronized void count(Verdict verdict) {
    outcomes.merge(verdict.hasRows() ? "rows" : verdict.outcome(), 1, Integer::sum);
  }
}
