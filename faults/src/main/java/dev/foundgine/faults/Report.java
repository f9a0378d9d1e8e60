package dev.foundgine.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The figures of a run, as two Markdown tables. */
final class Report {
  private final Map<Fault, List<Duration>> recoveries = new EnumMap<>(Fault.class);

  /** Notes a fault, and how long after its end every caller was served again. */
  void add(Fault fault, Duration recovery) {
    recoveries.computeIfAbsent(fault, first -> new ArrayList<>()).add(recovery);
  }

  void print(Client client, Ledger ledger, Ledger.Audit audit, Findings findings, Duration took) {
    line("| fault | injected | median recovery, s | longest, s |%n|---|---:|---:|---:|");
    recoveries.forEach(
        (fault, times) -> {
          var sorted = times.stream().sorted().toList();
          line(
              "| `%s` | %d | %.1f | %.1f |",
              fault,
              times.size(),
              seconds(sorted.get(sorted.size() / 2)),
              seconds(sorted.getLast()));
        });
    line("%n| | |%n|---|---:|");
    count("faults injected", recoveries.values().stream().mapToInt(List::size).sum());
    count("writes acknowledged", ledger.acknowledged());
    count("writes lost", audit.lost());
    count("writes doubled", audit.doubled());
    count("entries that nobody sent", audit.strays());
    count("wrong balances", audit.wrongBalances());
    count("writes given up unanswered", ledger.abandoned());
    count("reads checked", client.readsChecked.sum());
    count("answers of `unavailable`", client.unavailable.sum());
    count("answers of `timeout`", client.timedOut.sum());
    for (var kind : Findings.Kind.values()) {
      count(kind.label, findings.count(kind));
    }
    line(
        "| slowest answer, with a timeout of %d s | %.2f s |",
        Rig.TIMEOUT.toSeconds(), seconds(Duration.ofNanos(client.slowestNanos.get())));
    line("| whole run | %d s |", took.toSeconds());
  }

  private static void count(String label, long count) {
    line("| %s | %,d |", label, count);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on this module's class path.
  private static void line(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  private static double seconds(Duration duration) {
    return duration.toMillis() / 1000.0;
  }
}
