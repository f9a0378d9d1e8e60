package dev.foundgine.bench.targets;

import dev.foundgine.bench.harness.Table;

/** A bound on a figure, and its wording. */
record Target(String text, double bound, boolean isFloor, boolean isStrict) {
  static final Target AHEAD = new Target("ahead", 1, true, true);
  static final Target LOWER = new Target("lower", 1, false, true);

  static Target atLeast(double bound, String unit) {
    return new Target("at least " + Table.plain(bound) + unit, bound, true, false);
  }

  static Target atMost(double bound, String unit) {
    return new Target("at most " + Table.plain(bound) + unit, bound, false, false);
  }

  static Target under(double bound, String unit) {
    return new Target("under " + Table.plain(bound) + unit, bound, false, true);
  }

  boolean isMetBy(double value) {
    return value == bound ? !isStrict : isFloor ? value > bound : value < bound;
  }
}
