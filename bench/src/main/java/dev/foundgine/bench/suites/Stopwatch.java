package dev.foundgine.bench.suites;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** Times calls made one after another, from the outside and as the database saw them. */
record Stopwatch(Connection statistics) {
  private static final int FEWEST_CALLS = 2;
  private static final String TOTALS =
      """
      select coalesce(sum(total_plan_time + total_exec_time), 0), coalesce(sum(plans), 0)
      from pg_stat_statements where query not like '%pg_stat_statements%'
      """;

  @FunctionalInterface
  interface Call {
    void run(int number) throws IOException, SQLException;
  }

  /**
   * Means for one call.
   *
   * @param databaseMillis planning and running every statement that the call caused
   * @param plans how many times the database planned a statement
   */
  record Timing(double millis, double databaseMillis, double plans) {}

  Timing time(Duration duration, Call call) throws IOException, SQLException {
    try (var statement = statistics.createStatement()) {
      statement.execute("select pg_stat_statements_reset()");
      int calls = 0;
      long start = System.nanoTime();
      long elapsed = 0;
      while (calls < FEWEST_CALLS || elapsed < duration.toNanos()) {
        call.run(calls++);
        elapsed = System.nanoTime() - start;
      }
      try (var totals = statement.executeQuery(TOTALS)) {
        totals.next();
        return new Timing(
            elapsed / 1e6 / calls, totals.getDouble(1) / calls, totals.getDouble(2) / calls);
      }
    }
  }
}
