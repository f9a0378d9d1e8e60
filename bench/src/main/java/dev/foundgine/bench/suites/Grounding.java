package dev.foundgine.bench.suites;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.bench.harness.BenchException;
import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.Door.Kind;
import dev.foundgine.bench.harness.ManyEntities;
import dev.foundgine.bench.harness.Postgres;
import dev.foundgine.bench.harness.Rows;
import dev.foundgine.bench.harness.Samples;
import dev.foundgine.bench.harness.Schedule;
import dev.foundgine.bench.harness.Service;
import dev.foundgine.bench.harness.Table;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** {@code bench/run grounding}: the time to ground a phrase against a model of 500 entities. */
public final class Grounding {
  private static final int TIMED = 50;

  /** Each phrase, and the status that it has to get. */
  private static final List<List<String>> PHRASES =
      List.of(
          List.of("overdue marine invoices", "ok"),
          List.of("overdue rail contracts from our top rail partner, and their amount", "ok"),
          List.of("total amount of hotel claims by status in 2025", "ok"),
          List.of("top 5 farm partners by number of farm tickets", "ok"),
          List.of("textile leases that are not closed with amount between 10 and 500", "ok"),
          List.of("studio projects in Lisbon", "ok"),
          List.of("dairy contracts of Dairy Partner 7", "ok"),
          List.of("overdue invoices", "clarification_needed"),
          List.of("profitable cinema audits", "not_found"));

  private final Service foundgine;

  private Grounding(Service foundgine) {
    this.foundgine = foundgine;
  }

  public static void run(Schedule schedule) throws Exception {
    try (var postgres = new Postgres(Map.of());
        var foundgine =
            Service.foundgine("grounding", ManyEntities.FIVE_HUNDRED.create(postgres))) {
      System.out.printf(
          "%n500 entities, %d round trips of each phrase over HTTP, on %s.%n%n%s",
          TIMED, postgres.machine(), new Grounding(foundgine).measure(schedule.warmUp()));
    }
  }

  private Table measure(Duration warmUp) throws IOException {
    var table = new Table(2, "phrase", "status", "median ms", "slowest ms");
    double first = millis(PHRASES.getFirst());
    var warm = Instant.now().plus(warmUp);
    while (Instant.now().isBefore(warm)) {
      for (var phrase : PHRASES) {
        millis(phrase);
      }
    }
    for (var phrase : PHRASES) {
      var samples = new Samples();
      for (int run = 0; run < TIMED; run++) {
        samples.add(millis(phrase));
      }
      table.add(
          phrase.getFirst(),
          phrase.getLast(),
          Table.figure(samples.median(), 1),
          Table.figure(samples.max(), 1));
    }
    table.add("(a server's first phrase)", "ok", "", Table.figure(first, 0));
    return table;
  }

  private double millis(List<String> phrase) throws IOException {
    long start = System.nanoTime();
    var body = Rows.JSON.writeValueAsString(Map.of("text", phrase.getFirst()));
    var answer = new Door(Kind.FOUNDGINE_HTTP, foundgine).send("/foundgine/ground", body);
    double millis = Samples.millisSince(start);
    if (!Rows.JSON.readTree(answer).path("status").asString("").equals(phrase.getLast())) {
      throw new BenchException(
          "'" + phrase.getFirst() + "' was answered " + new String(answer, UTF_8));
    }
    return millis;
  }
}
