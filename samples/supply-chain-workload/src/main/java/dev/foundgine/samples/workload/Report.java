package dev.foundgine.samples.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a run found. Its JSON is these records as they stand. */
public record Report(
    Settings settings, Summary summary, List<Step> steps, List<SecurityResult> securityCases) {

  /**
   * The run in a few figures.
   *
   * @param sequence a digest of the calls and their outcomes: with one bot, the same for one seed
   * @param problems everything that went wrong; none if it passed
   */
  public record Summary(
      boolean passed,
      int steps,
      Map<String, Long> outcomes,
      Latency latencyMs,
      int securityCases,
      long securityCasesPassed,
      double durationMs,
      String sequence,
      List<String> problems) {}

  public record Latency(double p50, double p95, double p99, double max) {
    static Latency of(List<Step> steps) {
      double[] sorted = steps.stream().mapToDouble(Step::latencyMs).sorted().toArray();
      return new Latency(at(sorted, 50), at(sorted, 95), at(sorted, 99), at(sorted, 100));
    }

    private static double at(double[] sorted, int percent) {
      return sorted[Math.ceilDiv(sorted.length * percent, 100) - 1];
    }
  }

  public record Step(
      int bot,
      int step,
      String actor,
      String capability,
      String kind,
      Map<String, Object> arguments,
      String expected,
      String actual,
      double latencyMs,
      @Nullable String planFingerprint,
      @Nullable String problem) {}

  public record SecurityResult(
      String name,
      String transport,
      int requests,
      double timeMs,
      boolean passed,
      @Nullable String problem) {}

  static Report of(Settings settings, Workload.Bots bots, List<SecurityResult> cases, long nanos) {
    var steps = bots.steps();
    var problems = new ArrayList<String>();
    var sequence = new StringBuilder();
    for (var step : steps) {
      if (step.problem() != null) {
        problems.add("Bot %d, step %d: %s".formatted(step.bot(), step.step(), step.problem()));
      }
      sequence.append(List.of(step.actor(), step.capability(), step.arguments(), step.actual()));
    }
    if (bots.problem() != null) {
      problems.add("At the end: " + bots.problem());
    }
    cases.stream()
        .filter(each -> !each.passed())
        .forEach(
            each ->
                problems.add(
                    "%s, over %s: %s".formatted(each.name(), each.transport(), each.problem())));
    var summary =
        new Summary(
            problems.isEmpty(),
            steps.size(),
            steps.stream()
                .collect(Collectors.groupingBy(Step::actual, TreeMap::new, Collectors.counting())),
            Latency.of(steps),
            cases.size(),
            cases.stream().filter(SecurityResult::passed).count(),
            millis(nanos),
            ReportFiles.sha256(sequence.toString()).substring(0, 16),
            problems);
    return new Report(settings, summary, steps, cases);
  }

  static double millis(long nanos) {
    return Math.round(nanos / 1e4) / 100.0;
  }
}
