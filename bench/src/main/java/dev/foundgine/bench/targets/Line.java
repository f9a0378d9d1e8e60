package dev.foundgine.bench.targets;

import dev.foundgine.bench.harness.Race;
import dev.foundgine.bench.harness.Samples;
import dev.foundgine.bench.harness.Table;
import java.util.List;

/**
 * One row of the table.
 *
 * @param value what the target bounds: a ratio, or the figure itself if nothing is {@code beside}
 * @param peer the other product whose rate this is a multiple of; else empty
 * @param failures requests that got no good answer, on either side
 */
record Line(
    String work,
    String ours,
    String beside,
    double value,
    Target target,
    String peer,
    long failures) {

  /** Our rate to another product's. */
  static Line toPeer(String work, Race.Standing ours, Race.Standing peer, Target target) {
    return rates(work, ours, peer, target, peer.title());
  }

  /** Our rate to our own in the base case. */
  static Line toBase(String work, Race.Standing ours, Race.Standing base, Target target) {
    return rates(work, ours, base, target, "");
  }

  private static Line rates(
      String work, Race.Standing ours, Race.Standing other, Target target, String peer) {
    double rate = ours.rate().median();
    double otherRate = other.rate().median();
    return new Line(
        work,
        Table.figure(rate, 0) + "/s",
        Table.figure(otherRate, 0) + "/s, " + other.title(),
        rate / otherRate,
        target,
        peer,
        Math.round(ours.failures().sum() + other.failures().sum()));
  }

  static Line millis(String work, Samples ours, String title, Samples other, Target target) {
    return new Line(
        work,
        millis(ours.median()),
        millis(other.median()) + ", " + title,
        ours.median() / other.median(),
        target,
        "",
        0);
  }

  private static String millis(double value) {
    return Table.millis(value) + " ms";
  }

  static Line alone(String work, double value, String unit, Target target) {
    return new Line(work, Table.figure(value, 0) + unit, "", value, target, "", 0);
  }

  Line failing(long requests) {
    return new Line(work, ours, beside, value, target, peer, requests);
  }

  boolean met() {
    return target.isMetBy(value);
  }

  static Table table(List<Line> lines) {
    var table = new Table(6, "work", "Foundgine", "beside", "ratio", "target", "result");
    for (var line : lines) {
      table.add(
          line.work,
          line.ours,
          line.beside,
          line.beside.isEmpty() ? "" : Table.ratio(line.value, 1),
          line.target.text(),
          (line.met() ? "met" : "**missed**")
              + (line.failures == 0 ? "" : ", " + line.failures + " failed"));
    }
    return table;
  }
}
