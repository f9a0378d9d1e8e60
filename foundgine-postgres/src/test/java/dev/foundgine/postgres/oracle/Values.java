package dev.foundgine.postgres.oracle;

import dev.foundgine.syntax.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** How the evaluator's values compare, and how they look in JSON. */
final class Values {
  /** The result of a division, of which the engine keeps an unspecified number of digits. */
  record Quotient(BigDecimal value) {}

  private static final BigDecimal TOLERANCE = new BigDecimal("1e-12");
  private static final BigDecimal SAFE_INTEGER = BigDecimal.TWO.pow(53);

  private Values() {}

  static BigDecimal number(Object value) {
    return value instanceof Quotient quotient ? quotient.value() : new BigDecimal(value.toString());
  }

  static boolean isTrue(Object value) {
    return Boolean.TRUE.equals(value);
  }

  /** Null is a value here. */
  static boolean equal(Object a, Object b) {
    return (a == null || b == null) ? (a == null && b == null) : compare(a, b) == 0;
  }

  /** Compares by a JSON filter's operator, in two-valued logic. */
  static boolean holds(Object a, String operator, Object b) {
    return switch (operator) {
      case "eq", "==" -> equal(a, b);
      case "ne", "!=" -> !equal(a, b);
      case "lt", "<" -> a != null && b != null && compare(a, b) < 0;
      case "lte", "<=" -> a != null && b != null && compare(a, b) <= 0;
      case "gt", ">" -> holds(b, "<", a);
      case "gte", ">=" -> holds(b, "<=", a);
      case "in" -> ((List<?>) b).stream().anyMatch(item -> equal(a, item));
      case "notIn" -> !holds(a, "in", b);
      case "between" ->
          holds(a, ">=", ((List<?>) b).getFirst()) && holds(a, "<=", ((List<?>) b).getLast());
      case "isNull" -> (a == null) == isTrue(b);
      case "contains" ->
          a instanceof List<?> items ? items.contains(b) : a != null && lower(a).contains(lower(b));
      case "startsWith" -> a != null && lower(a).startsWith(lower(b));
      case "endsWith" -> a != null && lower(a).endsWith(lower(b));
      default -> throw new IllegalArgumentException("No operator " + operator);
    };
  }

  static String lower(Object text) {
    return text.toString().toLowerCase(Locale.ROOT);
  }

  /** Text that meets a value of another type is read as that type. */
  @SuppressWarnings("unchecked")
  static int compare(Object a, Object b) {
    if (a instanceof Double || b instanceof Double) {
      return Double.compare(
          Double.parseDouble(a.toString()) + 0.0, Double.parseDouble(b.toString()) + 0.0);
    } else if (a instanceof Quotient || b instanceof Quotient) {
      int order = number(a).compareTo(number(b));
      if (order != 0 && isClose(number(a), number(b))) {
        throw new Undecided("quotients that differ only in their last digits");
      }
      return order;
    } else if (a instanceof BigDecimal x && b instanceof BigDecimal y) {
      return x.compareTo(y);
    } else if (a instanceof Number || b instanceof Number) {
      return number(a).compareTo(number(b));
    }
    return ((Comparable<Object>) readAs(b, a)).compareTo(readAs(a, b));
  }

  private static Object readAs(Object example, Object value) {
    if (!(value instanceof String text)) {
      return value;
    }
    return switch (example) {
      case LocalDate date -> LocalDate.parse(text);
      case LocalDateTime timestamp -> LocalDateTime.parse(text);
      case LocalTime time -> LocalTime.parse(text);
      case Instant instant -> OffsetDateTime.parse(text).toInstant();
      case Sort.Stage stage -> Sort.Stage.valueOf(text);
      case Sort.Bytes bytes ->
          new Sort.Bytes(HexFormat.of().formatHex(Base64.getDecoder().decode(text)));
      default -> text;
    };
  }

  /** Nulls come last in both directions. */
  static int order(Object a, Object b, boolean descending) {
    if (a == null || b == null) {
      return Boolean.compare(a == null, b == null);
    }
    if (a instanceof List || a instanceof Json.Raw) {
      if (a.equals(b)) {
        return 0;
      }
      throw new Undecided("an order by arrays or JSON");
    }
    return descending ? compare(b, a) : compare(a, b);
  }

  private static boolean isClose(BigDecimal a, BigDecimal b) {
    return a.subtract(b).abs().compareTo(a.abs().max(b.abs()).multiply(TOLERANCE)) <= 0;
  }

  /** A form in which equal values are {@code equals}. */
  static Object identity(Object value) {
    return switch (value) {
      case null -> null;
      case BigDecimal number -> number.stripTrailingZeros();
      case Quotient quotient -> identity(quotient.value());
      case Double number -> number + 0.0;
      case Number integer -> identity(number(integer));
      case List<?> list -> list.stream().map(Values::identity).toList();
      case Map<?, ?> map ->
          map.entrySet().stream()
              .map(e -> identity(Arrays.asList(e.getKey(), e.getValue())))
              .toList();
      default -> value;
    };
  }

  static Object toJson(Object value) {
    return switch (value) {
      case null -> null;
      case Double number ->
          Double.isFinite(number) ? BigDecimal.valueOf(number) : number.toString();
      case Quotient quotient -> quotient.value().round(MathContext.DECIMAL64);
      case LocalDateTime timestamp ->
          java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(timestamp);
      case LocalTime time -> java.time.format.DateTimeFormatter.ISO_LOCAL_TIME.format(time);
      case LocalDate date -> date.toString();
      case Instant instant -> instant.toString();
      case Sort.Stage stage -> stage.name();
      case List<?> list -> list.stream().map(Values::toJson).toList();
      case Map<?, ?> map -> {
        var json = new LinkedHashMap<Object, Object>();
        map.forEach((name, member) -> json.put(name, toJson(member)));
        yield json;
      }
      default -> value;
    };
  }

  /** Whether {@code json} is a right way to write {@code expected} in an answer. */
  static boolean isWrittenAs(Object expected, Object json) {
    if (expected == null || json == null) {
      return expected == null && json == null;
    }
    try {
      return switch (expected) {
        case Map<?, ?> map ->
            json instanceof Map<?, ?> other
                && map.keySet().equals(other.keySet())
                && map.keySet().stream().allMatch(key -> isWrittenAs(map.get(key), other.get(key)));
        case List<?> list ->
            json instanceof List<?> other
                && list.size() == other.size()
                && IntStream.range(0, list.size())
                    .allMatch(i -> isWrittenAs(list.get(i), other.get(i)));
        case Json.Raw raw -> Objects.equals(identity(Json.parse(raw.text())), identity(json));
        case Quotient quotient -> isClose(quotient.value(), number(json));
        case BigDecimal number -> compare(number, json) == 0 && hasRightForm(number, json);
        case Double number ->
            compare(number, json) == 0 && Double.isFinite(number) == (json instanceof Number);
        case Boolean flag -> flag.equals(json);
        default -> json instanceof String && compare(expected, json) == 0;
      };
    } catch (IllegalArgumentException | DateTimeException e) {
      return false;
    }
  }

  /** A number that a double would spoil is a string, and a short one is not. */
  private static boolean hasRightForm(BigDecimal number, Object json) {
    var plain = number.stripTrailingZeros();
    if (plain.precision() > 15 && (plain.scale() > 0 || plain.abs().compareTo(SAFE_INTEGER) > 0)) {
      return json instanceof String;
    }
    return json instanceof Number || plain.precision() - Math.min(0, plain.scale()) > 15;
  }
}
