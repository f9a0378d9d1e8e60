package dev.foundgine.value;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Dates and times to and from ISO 8601. A type's MAX and MIN are its two infinities. */
final class Times {
  private static final String INFINITY = "infinity";
  private static final String MINUS_INFINITY = "-infinity";
  private static final LocalDate FIRST_DATE = LocalDate.of(-4713, 11, 24);
  private static final int FIRST_YEAR = -4712;
  private static final int LAST_DATE_YEAR = 5_874_897;

  /** The calendar's last microsecond, which a driver takes for infinity. */
  private static final LocalDateTime END =
      LocalDateTime.of(294_276, 12, 31, 23, 59, 59, 999_999_000);

  private static final Pattern TIME =
      Pattern.compile(
          "([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,6}0{0,3})?)?|24:00(:00(\\.0{1,9})?)?");
  private static final Pattern OFFSET =
      Pattern.compile("(?<=:\\d\\d|\\.\\d{1,9})(Z|[+-]\\d\\d(:?\\d\\d){0,2})$");
  private static final Pattern INTERVAL =
      Pattern.compile(
          "-?infinity|P(?=.)(-?\\d{1,10}Y)?(-?\\d{1,10}M)?(-?\\d{1,10}W)?(-?\\d{1,10}D)?"
              + "(T(?=.)(-?\\d{1,12}H)?(-?\\d{1,12}M)?(-?\\d{1,12}(\\.\\d{1,6})?S)?)?");

  private Times() {}

  static LocalDate date(String text) {
    return finiteOr(
        text,
        LocalDate.MIN,
        LocalDate.MAX,
        () -> {
          var date = LocalDate.parse(text);
          require(!date.isBefore(FIRST_DATE) && date.getYear() <= LAST_DATE_YEAR);
          return date;
        });
  }

  static String time(String text) {
    return ValueReader.matching(TIME, text);
  }

  static String interval(String text) {
    return ValueReader.matching(INTERVAL, text);
  }

  /** A date alone is its midnight. */
  static LocalDateTime timestamp(String text) {
    return finiteOr(
        text,
        LocalDateTime.MIN,
        LocalDateTime.MAX,
        () -> {
          var timestamp =
              text.contains(":")
                  ? LocalDateTime.parse(text.replace(' ', 'T'))
                  : LocalDate.parse(text).atStartOfDay();
          require(timestamp.getYear() >= FIRST_YEAR && timestamp.isBefore(END));
          require(timestamp.equals(timestamp.truncatedTo(ChronoUnit.MICROS)));
          return timestamp;
        });
  }

  static OffsetDateTime instant(String text, ZoneId zone) {
    return finiteOr(
        text,
        OffsetDateTime.MIN,
        OffsetDateTime.MAX,
        () -> {
          var offset = OFFSET.matcher(text.toUpperCase(Locale.ROOT));
          var zoned =
              offset.find()
                  ? timestamp(text.substring(0, offset.start()))
                      .atZone(ZoneOffset.of(offset.group()))
                  : timestamp(text).atZone(zone);
          var instant = zoned.toOffsetDateTime().withOffsetSameInstant(ZoneOffset.UTC);
          require(instant.toLocalDateTime().isBefore(END));
          return instant;
        });
  }

  static String format(LocalDate date) {
    return spell(date, LocalDate.MIN, LocalDate.MAX, date::toString);
  }

  static String format(LocalDateTime timestamp) {
    return spell(
        timestamp,
        LocalDateTime.MIN,
        LocalDateTime.MAX,
        () -> ISO_LOCAL_DATE_TIME.format(timestamp));
  }

  static String format(OffsetDateTime instant) {
    // By its local part, because an infinity keeps that under any offset.
    return spell(
        instant.toLocalDateTime(),
        LocalDateTime.MIN,
        LocalDateTime.MAX,
        () -> ISO_LOCAL_DATE_TIME.format(instant.withOffsetSameInstant(ZoneOffset.UTC)) + "Z");
  }

  private static <T> T finiteOr(String text, T min, T max, Supplier<T> finite) {
    if (text.equalsIgnoreCase(INFINITY)) {
      return max;
    }
    return text.equalsIgnoreCase(MINUS_INFINITY) ? min : finite.get();
  }

  private static String spell(Object value, Object min, Object max, Supplier<String> finite) {
    if (value.equals(max)) {
      return INFINITY;
    }
    return value.equals(min) ? MINUS_INFINITY : finite.get();
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new DateTimeException("out of range");
    }
  }
}
