package dev.foundgine.postgres.plans;

import dev.foundgine.execution.Arguments;
import dev.foundgine.graph.Operator;
import dev.foundgine.postgres.sql.Steering;
import io.vertx.sqlclient.Row;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How a column's values are spread, as {@code pg_stats} tells the planner. */
final class Spread {
  /** What the planner takes one end of a range to leave when it does not know where that is. */
  private static final double SHARE_OF_AN_END = 1.0 / 3;

  /** Below so many rows, one estimate is as good as another. */
  private static final double HANDFUL = 4;

  /** A value's share of the rows, and its {@link #place}. */
  private record Common(double share, double place) {}

  private final double rows;
  private final double distinct;

  /** The share of rows that are not null, and of those whose value is not a common one either. */
  private final double present;

  private final double uncommon;

  /** By their text. */
  private final Map<String, Common> common = new HashMap<>();

  /** The places that part the uncommon values into equally many. */
  private final double[] bounds;

  /** From a row of {@link Statistics}' query. */
  Spread(Row row) {
    this.rows = row.getDouble("rows");
    this.present = 1 - row.getDouble("null_frac");
    double count = row.getDouble("n_distinct");
    this.distinct =
        Math.max(1, count < 0 ? -count * rows : count); // If negative, a share of the rows.
    var values = row.getArrayOfStrings("common");
    var shares = row.getArrayOfDoubles("shares");
    var places = row.getArrayOfDoubles("places");
    for (int i = 0; i < values.length; i++) {
      common.put(values[i], new Common(shares[i], places[i]));
    }
    this.uncommon = Math.max(0, present - Arrays.stream(shares).mapToDouble(share -> share).sum());
    this.bounds =
        Arrays.stream(row.getArrayOfDoubles("bounds")).mapToDouble(bound -> bound).toArray();
  }

  /** How many rows the planner expects to meet a condition, with its values and without. */
  record Estimate(double known, double guessed) {
    double most() {
      return Math.max(known, guessed);
    }

    /** How many times the one is the other. */
    double surprise() {
      return Math.max(HANDFUL, most()) / Math.max(HANDFUL, Math.min(known, guessed));
    }
  }

  double rows() {
    return rows;
  }

  Estimate estimate(List<Steering.Comparison> comparisons, Arguments arguments) {
    double known = present;
    double guessed = 1;
    for (var comparison : comparisons) {
      var value = arguments.valueOf(comparison.value());
      if (value == null) {
        return new Estimate(0, Double.POSITIVE_INFINITY);
      }
      switch (comparison.operator()) {
        case MATCHES -> {
          known = shareOf(value);
          guessed = present / distinct;
        }
        case NOT -> {
          known = 1 - shareOf(value);
          guessed = 1 - present / distinct;
        }
        default -> {
          // The two ends of a range rule out different rows.
          known -= present - shareWithin(comparison, place(value));
          guessed *= SHARE_OF_AN_END;
        }
      }
    }
    return new Estimate(rows * known, rows * guessed);
  }

  private double shareOf(Object value) {
    var known = common.get(value.toString());
    return known != null ? known.share() : uncommon / Math.max(1, distinct - common.size());
  }

  private double shareWithin(Steering.Comparison range, double end) {
    double share = 0;
    for (var value : common.values()) {
      share += holds(value.place(), range, end) ? value.share() : 0;
    }
    for (double bound : bounds) {
      share += holds(bound, range, end) ? uncommon / bounds.length : 0;
    }
    return share;
  }

  private static boolean holds(double place, Steering.Comparison range, double end) {
    if (place == end) {
      return range.operator() == Operator.AT_MOST || range.operator() == Operator.AT_LEAST;
    }
    return range.isUpperEnd() ? place < end : place > end;
  }

  /** A number as it is, and a time as its seconds since 1970. */
  private static double place(Object value) {
    return switch (value) {
      case LocalDate date -> date.atStartOfDay().toEpochSecond(ZoneOffset.UTC);
      case LocalDateTime time -> time.toEpochSecond(ZoneOffset.UTC);
      case OffsetDateTime time -> time.toEpochSecond();
      default -> Double.parseDouble(value.toString());
    };
  }
}
