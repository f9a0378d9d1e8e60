package dev.foundgine.bench.suites;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** Times calls made one after another, from the outside and as the database saw them. */
record Stopwatch(Connection statistics) {
  /** The role that tells the statements written by hand from Foundgine's. */
  static final String BY_HAND = "pg_read_all_data";

  private static final int FEWEST_CALLS = 2;
  private static final String TOTALS =
      """
      select coalesce(sum(total_plan_time + total_exec_time) filter (where not by_hand), 0),
        coalesce(sum(total_plan_time + total_exec_time) filter (where by_hand), 0),
        coalesce(sum(plans) filter (where not by_hand), 0)
      from pg_stat_statements, lateral (select userid = '@role'::regrole) whose(by_hand)
      where query not like '%pg_stat_statements%'
      """
          .replace("@role", BY_HAND);

  @FunctionalInterface
  interface Call {
    void run(int number) throws IOException, SQLException;

    /**
     * A statement of a few microseconds takes several times as long after a pause, so two that are
     * compared have to run at one pace. Each goes first every other time, since the first warms the
     * rows.
     */
    default Call inTurnWith(Call other) {
      return number -> {
        for (var call : number % 2 == 0 ? List.of(this, other) : List.of(other, this)) {
          call.run(number);
        }
      };
    }
  }

  /**
   * Means for one call.
   *
   * @param ours milliseconds of planning and running every statement of Foundgine's
   * @param byHand the same for the SQL that was written by hand
   * @param plans how many times the database planned a statement of Foundgine's
   */
  record Timing(double millis, double ours, double byHand, double plans) {}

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
            elapsed / 1e6 / calls,
            totals.getDouble(1) / calls,
            totals.getDouble(2) / calls,
            totals.getDouble(3) / calls);
      }
    }
  }
}
