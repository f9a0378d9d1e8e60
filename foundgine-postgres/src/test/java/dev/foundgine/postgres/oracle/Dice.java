package dev.foundgine.postgres.oracle;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  /** Dice whose use does not change what these give next. */
  Dice fork() {
    return new Dice(random.nextLong());
  }

  boolean chance(int percent) {
    return below(100) < percent;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  int between(int least, int most) {
    return least + below(most - least + 1);
  }

  <T> T of(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  String of(String... choices) {
    return choices[below(choices.length)];
  }

  <T> Optional<T> any(Stream<T> choices) {
    var all = choices.toList();
    return all.isEmpty() ? Optional.empty() : Optional.of(of(all));
  }

  <T> List<T> several(int least, int most, Supplier<T> item) {
    return Stream.generate(item).limit(between(least, most)).toList();
  }
}
