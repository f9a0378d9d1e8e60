package dev.foundgine.modelfile;

import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads {@code limits}. */
record LimitsReader(Faults faults) {
  private static final int LARGEST = 1 << 30;
  private static final Pattern QUANTITY = Pattern.compile("(\\d{1,10}(?:\\.\\d{1,9})?) ?([a-z]*)");
  private static final Map<String, Integer> MILLISECONDS =
      Map.of(
          "",
          1000,
          "ms",
          1,
          "s",
          1000,
          "m",
          60_000,
          "min",
          60_000,
          "h",
          3_600_000,
          "d",
          86_400_000);
  private static final Map<String, Integer> BYTES =
      Map.of("", 1, "b", 1, "kb", 1000, "kib", 1 << 10, "mb", 1_000_000, "mib", 1 << 20);

  Limits limits(Yaml declarations) {
    var keys = Arrays.stream(Limit.values()).map(Limit::key).toList();
    var section =
        new Section(new Yaml.Entry("limits", declarations.at(), declarations), null, keys, faults);
    var values = new EnumMap<Limit, Integer>(Limit.class);
    for (var limit : Limit.values()) {
      var given = section.get(limit.key());
      if (given != null) {
        value(limit, given).ifPresent(value -> values.put(limit, value));
      }
    }
    var limits = new Limits(values);
    if (limits.get(Limit.DEFAULT_ROWS) > limits.get(Limit.MAX_ROWS)) {
      if (values.containsKey(Limit.DEFAULT_ROWS)) {
        faults.error(
            declarations.at(),
            "'defaultRows' is more than 'maxRows'.",
            "Lower the one or raise the other.");
      }
      values.put(Limit.DEFAULT_ROWS, limits.get(Limit.MAX_ROWS));
    }
    return new Limits(values);
  }

  /** A length of time, in milliseconds. */
  Optional<Integer> millis(Yaml given) {
    return quantity(given, MILLISECONDS, "a time such as 500ms, 10s, 30m or 24h, up to 12d,");
  }

  private Optional<Integer> value(Limit limit, Yaml given) {
    return switch (limit) {
      case TIMEOUT -> millis(given);
      case REQUEST_BYTES, ANSWER_BYTES ->
          quantity(given, BYTES, "a size such as 4096 or 16MiB, up to 1024MiB,");
      case REQUESTS_PER_SECOND ->
          given instanceof Yaml.Scalar scalar && scalar.text().equalsIgnoreCase("off")
              ? Optional.of(0)
              : faults.integer(given, 1, LARGEST);
      default -> faults.integer(given, 1, LARGEST);
    };
  }

  private Optional<Integer> quantity(Yaml given, Map<String, Integer> units, String what) {
    var parts =
        QUANTITY.matcher(
            given instanceof Yaml.Scalar scalar ? scalar.text().toLowerCase(Locale.ROOT) : "");
    var unit = parts.matches() ? units.get(parts.group(2)) : null;
    long value =
        unit == null
            ? 0
            : new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit)).longValue();
    if (value < 1 || value > LARGEST) {
      faults.expected(given, what);
      return Optional.empty();
    }
    return Optional.of((int) value);
  }
}
