package dev.foundgine.postgres.sql;

import dev.foundgine.answer.Refusal;
import dev.foundgine.capacity.Heap;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import dev.foundgine.value.ValueReader;
import io.vertx.core.buffer.Buffer;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How one value travels from PostgreSQL. Whatever the driver would round, refuse or mangle goes as
 * text, under the settings that every connection is given.
 *
 * @param text the expression that is fetched
 * @param sized whether it is text or bytes of any length
 */
record Wire(String text, Type type, boolean sized) {
  private static final Set<String> AS_TEXT =
      Set.of(Sql.TEXT, Sql.NUMERIC, "time", "interval", "jsonb", "json");
  private static final Pattern ERA = Pattern.compile("(\\d+)(-.*?)( BC)?");

  static Wire of(Sql value, Type type) {
    if (type.array()) {
      var items = value.own() == null ? "(" + value + ")::text[]" : value.text();
      return new Wire("to_json(" + items + ")::text", type, true);
    }
    if (value.own() != null) {
      // A cast would strip a char(n)'s padding and add a netmask to an address.
      return new Wire(
          "CASE WHEN %1$s IS NOT NULL THEN concat(%1$s) END".formatted(value), type, true);
    }
    // Always cast: the driver does not know an array of a domain.
    boolean asText = AS_TEXT.contains(value.type());
    return new Wire(
        "(" + value + ")::" + (asText ? Sql.TEXT : value.type()),
        type,
        asText || type.is(Type.Kind.BYTES));
  }

  /** The engine's form of what the driver returned. */
  @Nullable Object decode(@Nullable Object fetched) {
    if (fetched instanceof Buffer bytes) {
      return bytes.getBytes();
    }
    return type.array() && fetched != null
        ? items(Json.parse(fitting(fetched.toString())))
        : fetched;
  }

  /** Each item of an array becomes objects of its own. */
  private static String fitting(String array) {
    if (array.length() > Heap.MOST_VALUES
        && array.chars().filter(each -> each == ',').count() > Heap.MOST_VALUES / 2) {
      throw Refusal.limit(
          "memory",
          "select",
          "An array has more items than this server's memory holds.",
          "Leave it out of 'select'.");
    }
    return array;
  }

  private @Nullable Object items(@Nullable Object node) {
    return switch (node) {
      case null -> null;
      case List<?> items -> items.stream().map(this::items).toList();
      default -> item(node.toString());
    };
  }

  private Object item(String text) {
    return switch (type.kind()) {
      case TEXT, DECIMAL, TIME, INTERVAL, JSON, UUID -> text;
      case BYTES -> HexFormat.of().parseHex(text, 2, text.length());
      case FLOAT -> Double.valueOf(text);
      case INT, LONG, BOOL -> ValueReader.read(type.element(), text, ZoneOffset.UTC);
      case DATE, TIMESTAMP, INSTANT ->
          ValueReader.read(type.element(), isoYear(text), ZoneOffset.UTC);
    };
  }

  /** PostgreSQL writes "0044-03-15 BC" and "12000-01-01", where ISO 8601 has signs and a year 0. */
  private static String isoYear(String text) {
    var parts = ERA.matcher(text);
    if (!parts.matches()) {
      return text;
    }
    int year =
        parts.group(3) == null
            ? Integer.parseInt(parts.group(1))
            : 1 - Integer.parseInt(parts.group(1));
    return (year < 0 ? "-" : year > 9999 ? "+" : "")
        + String.format(Locale.ROOT, "%04d", Math.abs(year))
        + parts.group(2);
  }
}
