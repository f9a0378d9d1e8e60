package dev.foundgine.value;

import dev.foundgine.model.Member.Vocabulary;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.SyntaxException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts what a caller sent to a type's value, exactly or not at all. */
public final class ValueReader {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,6})?");
  private static final Pattern HYPHENATED_UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final int LONGEST_NUMBER = 2_000;
  private static final int MOST_WHOLE_DIGITS = 131_072;
  private static final int MOST_FRACTION_DIGITS = 16_383;
  private static final int LONG_DIGITS = 19;

  private ValueReader() {}

  /**
   * Converts {@code given}, a plain JSON value.
   *
   * @param zone where a time without an offset is
   * @throws SyntaxException if the type cannot hold it
   */
  public static Object read(Type type, Object given, ZoneId zone) {
    if (type.array()) {
      var items = new ArrayList<@Nullable Object>();
      for (var item : given instanceof List<?> list ? list : List.of(given)) {
        if (item instanceof List && type.kind() != Type.Kind.JSON) {
          throw new SyntaxException("An array of several dimensions can be read, but not sent.");
        }
        items.add(item == null ? null : read(type.element(), item, zone));
      }
      return items;
    }
    if (type.is(Type.Kind.JSON)) {
      return Json.text(given);
    }
    if (given instanceof Map || given instanceof List) {
      throw new SyntaxException(
          (given instanceof Map ? "An object" : "A list") + " is not " + form(type) + ".");
    }
    var text = given.toString();
    try {
      return switch (type.kind()) {
        case TEXT, JSON -> text(text);
        case INT -> Math.toIntExact(whole(given));
        case LONG -> whole(given);
        case DECIMAL ->
            isSpecial(text) ? Double.valueOf(special(text)).toString() : number(given).toString();
        case FLOAT -> isSpecial(text) ? special(text) : finite(number(given));
        case BOOL -> bool(text);
        case DATE -> Times.date(text);
        case TIME -> Times.time(text);
        case TIMESTAMP -> Times.timestamp(text);
        case INSTANT -> Times.instant(text, zone);
        case INTERVAL -> Times.interval(text);
        case UUID -> UUID.fromString(matching(HYPHENATED_UUID, text));
        case BYTES -> Base64.getDecoder().decode(text);
      };
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw new SyntaxException(Names.quote(text) + " is not " + form(type) + ".");
    }
  }

  /**
   * The stored value that {@code word} stands for: itself, a value in another spelling, or a value
   * that it is a synonym of.
   *
   * @throws SyntaxException if the field lists its values and this is none of them
   */
  public static String canonical(Vocabulary vocabulary, String word) {
    if (vocabulary.values().contains(word)
        || vocabulary.synonyms().containsKey(word)
        || (vocabulary.values().isEmpty() && vocabulary.synonyms().isEmpty())) {
      return word;
    }
    var wanted = Names.normalize(word);
    var meanings = new ArrayList<String>();
    vocabulary.values().stream()
        .filter(value -> Names.normalize(value).equals(wanted))
        .forEach(meanings::add);
    vocabulary
        .synonyms()
        .forEach(
            (value, synonyms) -> {
              if (!meanings.contains(value)
                  && synonyms.stream().map(Names::normalize).anyMatch(wanted::equals)) {
                meanings.add(value);
              }
            });
    if (meanings.size() > 1) {
      throw new SyntaxException(
          Names.quote(word) + " could be any of: " + Names.list(meanings) + ".");
    }
    if (meanings.isEmpty() && !vocabulary.values().isEmpty()) {
      throw new SyntaxException(
          Names.quote(word)
              + " is not one of the values: "
              + Names.list(vocabulary.values())
              + ".");
    }
    return meanings.isEmpty() ? word : meanings.getFirst();
  }

  /** The accepted form of a type's values, to follow "is not" or "Send". */
  public static String form(Type type) {
    return switch (type.kind()) {
      case TEXT -> "text (valid Unicode, without a NUL character)";
      case INT -> "an int, a whole number from -2147483648 to 2147483647 with no separators";
      case LONG -> "a long, a whole number within ±9223372036854775807 with no separators";
      case DECIMAL, FLOAT -> "a " + type.kind() + ", a number such as 1234.5 with no separators";
      case BOOL -> "true or false";
      case DATE -> "a date in the form YYYY-MM-DD";
      case TIME -> "a time in the form HH:MM:SS, to the microsecond at most";
      case TIMESTAMP ->
          "a timestamp in the form YYYY-MM-DDTHH:MM:SS, with no zone, to the microsecond at most";
      case INSTANT -> "an instant in the form YYYY-MM-DDTHH:MM:SSZ, to the microsecond at most";
      case INTERVAL -> "an ISO 8601 duration such as P1DT2H30M";
      case UUID -> "a UUID with its hyphens";
      case JSON -> "JSON";
      case BYTES -> "bytes in base64";
    };
  }

  static String matching(Pattern pattern, String text) {
    if (!pattern.matcher(text).matches()) {
      throw new IllegalArgumentException();
    }
    return text;
  }

  private static String text(String text) {
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if (point == 0 || Character.getType(point) == Character.SURROGATE) {
        throw new IllegalArgumentException();
      }
      i += Character.charCount(point);
    }
    return text;
  }

  private static boolean bool(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new IllegalArgumentException();
    };
  }

  private static long whole(Object given) {
    if (given instanceof Integer || given instanceof Long) {
      return ((Number) given).longValue();
    }
    var number = number(given);
    if (number.precision() - number.scale() > LONG_DIGITS) {
      throw new ArithmeticException();
    }
    return number.longValueExact();
  }

  private static BigDecimal number(Object given) {
    var text = given.toString().strip();
    if (text.length() > LONGEST_NUMBER) {
      throw new ArithmeticException();
    }
    var number = new BigDecimal(matching(NUMBER, text));
    if (number.precision() - number.scale() > MOST_WHOLE_DIGITS
        || number.scale() > MOST_FRACTION_DIGITS) {
      throw new ArithmeticException();
    }
    return number;
  }

  private static double finite(BigDecimal number) {
    double nearest = number.doubleValue();
    if (Double.isInfinite(nearest) || (nearest == 0 && number.signum() != 0)) {
      throw new ArithmeticException();
    }
    return nearest;
  }

  private static boolean isSpecial(String text) {
    return text.equalsIgnoreCase("NaN")
        || text.equalsIgnoreCase("Infinity")
        || text.equalsIgnoreCase("-Infinity");
  }

  private static double special(String text) {
    if (text.equalsIgnoreCase("NaN")) {
      return Double.NaN;
    }
    return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
  }
}
