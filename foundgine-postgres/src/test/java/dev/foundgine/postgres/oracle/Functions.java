package dev.foundgine.postgres.oracle;

import dev.foundgine.postgres.oracle.Values.Quotient;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** The operators, functions and aggregates of expressions, on values. */
final class Functions {
  static final Set<String> AGGREGATES =
      Set.of("count", "countdistinct", "sum", "avg", "min", "max");

  /** Late enough in the day that the date depends on the time zone. */
  static final Instant NOW = Instant.parse("2024-03-09T22:00:00Z");

  private static final MathContext DIVISION = new MathContext(60);

  private Functions() {}

  static Object apply(String function, List<Object> arguments, ZoneId zone) {
    var present = arguments.stream().filter(Objects::nonNull);
    return switch (function) {
      case "today" -> LocalDate.ofInstant(NOW, zone);
      case "now" -> NOW;
      case "&&" -> arguments.stream().allMatch(Values::isTrue);
      case "||" -> arguments.stream().anyMatch(Values::isTrue);
      case "!" -> !Values.isTrue(arguments.getFirst());
      case "?:" -> arguments.get(Values.isTrue(arguments.getFirst()) ? 1 : 2);
      case "==", "!=", "<", "<=", ">", ">=", "in" ->
          Values.holds(arguments.getFirst(), function, arguments.getLast());
      case "coalesce" -> present.findFirst().orElse(null);
      case "greatest" -> present.max(Values::compare).orElse(null);
      case "least" -> present.min(Values::compare).orElse(null);
      default ->
          present.count() < arguments.size()
              ? null
              : strict(
                  function,
                  arguments.getFirst(),
                  arguments.size() > 1 ? arguments.get(1) : null,
                  zone);
    };
  }

  private static Object strict(String function, Object a, Object b, ZoneId zone) {
    return switch (function) {
      case "+" -> a instanceof String text ? text + b : arithmetic(function, a, b);
      case "-" -> b == null ? arithmetic("-", BigDecimal.ZERO, a) : arithmetic("-", a, b);
      case "*", "/" -> arithmetic(function, a, b);
      case "abs" -> ((BigDecimal) a).abs();
      case "round" ->
          ((BigDecimal) a)
              .setScale(b == null ? 0 : ((BigDecimal) b).intValueExact(), RoundingMode.HALF_UP);
      case "floor" -> ((BigDecimal) a).setScale(0, RoundingMode.FLOOR);
      case "lower" -> Values.lower(a);
      case "upper" -> ((String) a).toUpperCase(Locale.ROOT);
      case "size" -> BigDecimal.valueOf(((String) a).length());
      case "year" -> BigDecimal.valueOf(local(a, zone).getYear());
      case "month" -> BigDecimal.valueOf(local(a, zone).getMonthValue());
      case "daysbetween" ->
          BigDecimal.valueOf(ChronoUnit.DAYS.between((LocalDate) a, (LocalDate) b));
      case "adddays" -> ((LocalDate) a).plusDays(small(b));
      case "addmonths" -> ((LocalDate) a).plusMonths(small(b));
      case "trunc" -> {
        var start = truncate(local(a, zone), (String) b);
        yield a instanceof LocalDate
            ? start.toLocalDate()
            : a instanceof Instant ? start.atZone(zone).toInstant() : start;
      }
      default -> throw new IllegalArgumentException("No function " + function);
    };
  }

  private static long small(Object count) {
    long value = ((BigDecimal) count).longValueExact();
    if (Math.abs(value) > 10_000) {
      throw new Undecided("a date that is out of range");
    }
    return value;
  }

  static Object arithmetic(String operator, Object a, Object b) {
    if (a == null || b == null) {
      return null;
    } else if (a instanceof Double x && b instanceof Double y) {
      return operator.equals("*") ? x * y : operator.equals("+") ? x + y : x - y;
    }
    var x = Values.number(a);
    var y = Values.number(b);
    return switch (operator) {
      case "+" -> x.add(y);
      case "-" -> x.subtract(y);
      case "*" -> x.multiply(y);
      default -> y.signum() == 0 ? null : new Quotient(x.divide(y, DIVISION));
    };
  }

  private static LocalDateTime local(Object point, ZoneId zone) {
    return switch (point) {
      case LocalDate date -> date.atStartOfDay();
      case Instant instant -> LocalDateTime.ofInstant(instant, zone);
      default -> (LocalDateTime) point;
    };
  }

  private static LocalDateTime truncate(LocalDateTime time, String unit) {
    var day = time.truncatedTo(ChronoUnit.DAYS);
    return switch (unit) {
      case "hour" -> time.truncatedTo(ChronoUnit.HOURS);
      case "day" -> day;
      case "week" -> day.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY));
      case "month" -> day.withDayOfMonth(1);
      case "quarter" ->
          day.withDayOfMonth(1).withMonth(day.getMonth().firstMonthOfQuarter().getValue());
      case "year" -> day.withDayOfYear(1);
      default -> throw new IllegalArgumentException("No unit " + unit);
    };
  }

  static Object aggregate(String function, List<Object> all) {
    var values = all.stream().filter(Objects::nonNull).toList();
    return switch (function) {
      case "count" ->
          BigDecimal.valueOf(values.stream().filter(v -> !Boolean.FALSE.equals(v)).count());
      case "countdistinct" ->
          BigDecimal.valueOf(values.stream().map(Values::identity).distinct().count());
      case "sum" -> values.stream().map(Values::number).reduce(BigDecimal.ZERO, BigDecimal::add);
      case "avg" -> arithmetic("/", aggregate("sum", values), BigDecimal.valueOf(values.size()));
      case "min" -> values.stream().min(Values::compare).orElse(null);
      case "max" -> values.stream().max(Values::compare).orElse(null);
      default -> throw new IllegalArgumentException("No aggregate " + function);
    };
  }
}
