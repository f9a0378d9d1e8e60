package dev.foundgine.postgres.oracle;

import dev.foundgine.syntax.Json;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.function.Function;

/** The kinds of generated column, each with few enough values that rows tie and filters match. */
@SuppressWarnings("ImmutableEnumChecker") // Its lists and its parser are immutable.
enum Sort {
  /** Small enough to add to a date, except where a caller cannot see it. */
  SMALL("int", "integer", BigDecimal::new, "-1|0|1|2|3|5", "2147483647|-2147483648"),
  INT("int", "integer", BigDecimal::new, "-7|0|1|2|10|100|2147483647|-2147483648", "2147483646"),
  LONG(
      "long",
      "bigint",
      BigDecimal::new,
      "-1|0|2|10|9007199254740992|9007199254740993|9223372036854775807",
      "-9223372036854775808"),
  DECIMAL(
      "decimal",
      "numeric",
      BigDecimal::new,
      "-2.5|0|0.10|1|1.00|9.6|10|100.25|12345678901234567.89",
      "1e400"),
  REAL("decimal", "real", BigDecimal::new, "-0.5|0|0.15|0.1|2|32.38", "3e38"),
  FLOAT(
      "float", "double precision", Double::valueOf, "-1.5|0|0.25|2|8|NaN|Infinity", "1e308|1e-308"),
  TEXT("text", "text COLLATE \"C\"", text -> text, "|a|A|ab|b|Ba|a%|_|it's|a\\b|null| a", "secret"),
  NAME(
      "text",
      "varchar(20) COLLATE \"C\"",
      text -> text,
      "Acme|ACME |Café|Zenith|Northstar|North Star|Bolt|Orbit|Quill",
      "cafe|Acmes|Zenit"),
  STAGE("text", "stage", Stage::valueOf, "open|done|archived", "open"),
  BOOL("bool", "boolean", Boolean::valueOf, "true|false", "true"),
  DATE(
      "date",
      "date",
      LocalDate::parse,
      "2023-12-31|2024-01-01|2024-01-31|2024-02-29|2024-03-09|2024-03-10|2025-06-15",
      "9999-12-31|0001-01-01"),
  TIMESTAMP(
      "timestamp",
      "timestamp",
      LocalDateTime::parse,
      "2023-12-31T23:59:59.999999|2024-01-01T00:00:00|2024-03-10T02:30:00.123456|2024-03-10T02:30:00.123457",
      "9999-12-31T23:59:59"),
  INSTANT(
      "instant",
      "timestamptz",
      Instant::parse,
      "2023-12-31T20:00:00Z|2024-01-01T03:00:00Z|2024-03-10T07:00:00.000001Z|2024-03-10T07:00:00Z|2024-07-01T00:00:00Z",
      "9999-12-30T00:00:00Z"),
  TIME("time", "time", LocalTime::parse, "00:00:00|09:30:00|23:59:59.999999", "12:00:00"),
  GUID(
      "uuid",
      "uuid",
      text -> text,
      "00000000-0000-0000-0000-000000000001|7fffffff-0000-4000-8000-00000000000a|f0000000-0000-4000-8000-00000000000b",
      "ffffffff-ffff-ffff-ffff-ffffffffffff"),
  JSON("json", "jsonb", Json.Raw::new, "{\"a\":[1,0.10]}|[]|\"x\"|12345678901234567.89", "{}"),
  BYTES("bytes", "bytea", Bytes::new, "|00|5c27ff", "ffff"),
  TAGS(
      "text[]",
      "text[]",
      text -> text.isEmpty() ? List.of() : List.of(text.split(";")),
      "|a|a;b|b,c;NULL;{\"}",
      "secret");

  record Bytes(String hex) implements Comparable<Bytes> {
    @Override
    public int compareTo(Bytes other) {
      return hex.compareTo(other.hex);
    }

    @Override
    public String toString() {
      return "\\x" + hex;
    }
  }

  /** A PostgreSQL enum, whose order is not that of its words. */
  enum Stage {
    open,
    done,
    archived
  }

  final String modelType;
  final String sqlType;
  private final Function<String, Object> parser;
  private final List<String> usual;
  private final List<String> extreme;

  Sort(
      String modelType,
      String sqlType,
      Function<String, Object> parser,
      String usual,
      String extreme) {
    this.modelType = modelType;
    this.sqlType = sqlType;
    this.parser = parser;
    this.usual = List.of(usual.split("\\|"));
    this.extreme = List.of(extreme.split("\\|"));
  }

  Object usual(Dice dice) {
    return parser.apply(dice.of(usual));
  }

  /** A value that is likely to show, or to overflow, if the engine touches it. */
  Object extreme(Dice dice) {
    return parser.apply(dice.of(extreme));
  }

  boolean isInteger() {
    return this == SMALL || this == INT || this == LONG;
  }

  boolean isExactNumber() {
    return isInteger() || this == DECIMAL || this == REAL;
  }

  boolean isOrdered() {
    return this != JSON && this != BYTES && this != TAGS;
  }
}
