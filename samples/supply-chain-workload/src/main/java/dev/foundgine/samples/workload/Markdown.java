package dev.foundgine.samples.workload;

import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A report as Markdown. */
final class Markdown {
  /**
   * What could start markup, a link or an entity, or end a cell. An underscore inside a word
   * cannot.
   */
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*\\[\\]<>|&~$@]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|:(?=//)|(?<=www)\\.");

  private final StringBuilder text = new StringBuilder();

  private Markdown() {}

  static String of(Report report) {
    var page = new Markdown();
    var summary = report.summary();
    var settings = report.settings();
    var latency = summary.latencyMs();
    page.text.append(
        "# Supply-chain workload: " + (summary.passed() ? "passed" : "FAILED") + "\n\n");
    summary.problems().forEach(problem -> page.text.append("- " + escape(problem) + "\n"));

    page.table("Settings", "customers", "steps of each bot", "seed", "bots");
    page.row(settings.customers(), settings.steps(), settings.seed(), settings.bots());

    page.table(
        "Summary", "steps", "security cases passed", "p50 ms", "p95 ms", "p99 ms", "sequence");
    page.row(
        summary.steps(),
        summary.securityCasesPassed() + " of " + summary.securityCases(),
        latency.p50(),
        latency.p95(),
        latency.p99(),
        summary.sequence());

    page.table("Outcomes", "status", "steps");
    summary.outcomes().forEach(page::row);

    page.table("Security cases", "case", "transport", "requests", "ms", "result");
    for (var each : report.securityCases()) {
      page.row(
          each.name(),
          each.transport(),
          each.requests(),
          each.timeMs(),
          each.passed() ? "passed" : "FAILED");
    }

    page.table(
        "Steps",
        "bot",
        "step",
        "actor",
        "capability",
        "kind",
        "arguments",
        "expected",
        "actual",
        "ms",
        "plan");
    for (var step : report.steps()) {
      page.row(
          step.bot(),
          step.step(),
          step.actor(),
          step.capability(),
          step.kind(),
          Json.MAPPER.writeValueAsString(step.arguments()),
          step.expected(),
          step.actual(),
          step.latencyMs(),
          Objects.requireNonNullElse(step.planFingerprint(), ""));
    }
    return page.text.toString();
  }

  private void table(String title, Object... columns) {
    text.append("\n## " + title + "\n\n");
    row(columns);
    text.append("|---".repeat(columns.length) + "|\n");
  }

  private void row(Object... cells) {
    text.append(
        Stream.of(cells)
            .map(cell -> escape(cell.toString()))
            .collect(Collectors.joining(" | ", "| ", " |\n")));
  }

  private static String escape(String plain) {
    return MARKUP.matcher(plain.replaceAll("\\p{Cntrl}", " ")).replaceAll("\\\\$0");
  }
}
