package dev.foundgine.bench.harness;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Loads sides in turn, in another order each round. It remembers which servers are warm. */
public final class Race {
  private static final int PARTS = 3;

  private final Map<Service, Set<String>> warm = new HashMap<>();

  /** One side's rounds. */
  public record Standing(String title, Samples rate, Samples p99, Samples failures) {}

  /** A standing for each of {@code sides}, in their order. */
  public List<Standing> run(Schedule schedule, List<Side> sides) throws IOException {
    for (var side : sides) {
      warmUp(side, schedule.warmUp());
    }
    var standings =
        sides.stream()
            .map(side -> new Standing(side.title(), new Samples(), new Samples(), new Samples()))
            .toList();
    for (int round = 0; round < schedule.rounds(); round++) {
      for (int turn = 0; turn < sides.size(); turn++) {
        int index = (round + turn) % sides.size();
        var result = sides.get(index).load().run(Side.wholeSeconds(schedule.slice()));
        var standing = standings.get(index);
        standing.rate().add(result.rate());
        standing.p99().add(result.p99Millis());
        standing.failures().add((double) result.failures());
      }
    }
    for (var standing : standings) {
      if (standing.rate().median() == 0) {
        throw new BenchException(standing.title() + " gave no successful answer.");
      }
    }
    return standings;
  }

  /** All of {@code duration} for a cold server, and half for work that is new to a warm one. */
  public void warmUp(Side side, Duration duration) throws IOException {
    if (duration.isZero()) {
      return;
    }
    if (side.compiling() == null) {
      side.load().run(1);
      return;
    }
    var done = warm.computeIfAbsent(side.compiling(), cold -> new HashSet<>());
    if (done.add(side.work())) {
      // In parts, since code that has never seen a connection close is compiled again when one
      // does.
      var part = duration.dividedBy(done.size() == 1 ? PARTS : 2 * PARTS);
      for (int i = 0; i < PARTS; i++) {
        side.load().run(Side.wholeSeconds(part));
      }
    }
  }
}
