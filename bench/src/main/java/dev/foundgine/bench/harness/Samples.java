package dev.foundgine.bench.harness;

import java.util.ArrayList;
import java.util.List;

/** Repeated measurements of one figure. */
public final class Samples {
  private final List<Double> values = new ArrayList<>();

  public static double millisSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e6;
  }

  public void add(double value) {
    values.add(value);
  }

  public double median() {
    var sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  public double sum() {
    return values.stream().mapToDouble(Double::doubleValue).sum();
  }

  public double min() {
    return values.stream().min(Double::compare).orElseThrow();
  }

  public double max() {
    return values.stream().max(Double::compare).orElseThrow();
  }
}
