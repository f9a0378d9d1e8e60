package dev.foundgine.value;

import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes values as JSON. A number that a reader using doubles would change is written as text. */
public final class ValueWriter {
  private static final long LARGEST_SAFE_INTEGER = 1L << 53;
  private static final double SAFE_AS_DOUBLE = 0x1p53;
  private static final int SAFE_DIGITS = 15;

  private ValueWriter() {}

  public static void write(JsonGenerator json, Type type, @Nullable Object value) {
    switch (value) {
      case null -> json.writeNull();
      case String text when type.kind() == Type.Kind.TEXT -> json.writeString(text);
      case String text -> writeSpelled(json, type.element(), text);
      case Integer number -> json.writeNumber(number);
      case Double number -> json.writeNumber(number); // Jackson quotes NaN and the infinities.
      case Number number -> writeInteger(json, number.longValue());
      case Boolean flag -> json.writeBoolean(flag);
      case LocalDate date -> json.writeString(Times.format(date));
      case LocalDateTime timestamp -> json.writeString(Times.format(timestamp));
      case OffsetDateTime instant -> json.writeString(Times.format(instant));
      case byte[] bytes -> json.writeString(Base64.getEncoder().encodeToString(bytes));
      case List<?> items -> {
        json.writeStartArray();
        items.forEach(item -> write(json, type, item));
        json.writeEndArray();
      }
      default -> json.writeString(value.toString());
    }
  }

  /** The JSON of one value, to place in a tree of plain values. */
  public static Json.Raw raw(Type type, @Nullable Object value) {
    var out = new ByteArrayOutputStream();
    try (var json = Json.generator(out)) {
      write(json, type, value);
    }
    return new Json.Raw(out.toString(StandardCharsets.UTF_8));
  }

  /** One value as people read it, without JSON's quotes. */
  public static String display(Type type, @Nullable Object value) {
    var json = raw(type, value).text();
    return Json.parse(json) instanceof String text ? text : json;
  }

  private static void writeSpelled(JsonGenerator json, Type type, String text) {
    if (type.is(Type.Kind.JSON)) {
      json.writeRawValue(text);
    } else if (type.isNumber() && survivesDouble(type, text)) {
      json.writeNumber(text);
    } else {
      json.writeString(text);
    }
  }

  private static void writeInteger(JsonGenerator json, long number) {
    if (number >= -LARGEST_SAFE_INTEGER && number <= LARGEST_SAFE_INTEGER) {
      json.writeNumber(number);
    } else {
      json.writeString(Long.toString(number));
    }
  }

  private static boolean survivesDouble(Type type, String number) {
    if (!Character.isDigit(number.charAt(number.length() - 1))) {
      return false;
    }
    if (number.length() <= SAFE_DIGITS) {
      return true;
    }
    double nearest = Math.abs(Double.parseDouble(number));
    if (type.isInteger()) {
      // One more than the largest safe integer rounds down to it.
      return nearest <= SAFE_AS_DOUBLE && !number.endsWith(Long.toString(LARGEST_SAFE_INTEGER + 1));
    }
    int digits = number.replace(".", "").replaceAll("^[-0]+|(?<!0)0++$", "").length();
    return digits == 0
        || (digits <= SAFE_DIGITS && nearest <= SAFE_AS_DOUBLE && nearest >= Double.MIN_NORMAL);
  }
}
