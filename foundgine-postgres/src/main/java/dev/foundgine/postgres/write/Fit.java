package dev.foundgine.postgres.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.answer.Refusal;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.syntax.Names;
import dev.foundgine.value.ValueWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Refuses a value that its column would cut, round or reject, and names the field. */
final class Fit {
  private static final int HEADER_BYTES = 4;
  private static final Pattern FRACTION = Pattern.compile("\\.(\\d*[1-9])");

  private Fit() {}

  /** {@code value} may be a list of values, or of lists. */
  static void require(Member.Stored field, Column column, @Nullable Object value) {
    if (value instanceof List<?> items) {
      items.forEach(item -> require(field, column, item));
    } else if (value != null) {
      misfit(field.type().element(), column, value)
          .ifPresent(
              holds -> {
                throw Refusal.invalid(
                    "bad_value",
                    field.name(),
                    Names.quote(field.name()) + " cannot hold that value.",
                    "It holds " + holds + ".");
              });
    }
  }

  /** What the column holds, if not {@code value}. */
  private static Optional<String> misfit(Type type, Column column, Object value) {
    if (column.isEnum()) {
      return unless(
          column.labels().contains(value.toString()), "one of: " + Names.list(column.labels()));
    }
    if (type.isNumber()) {
      return numberMisfit(column, value.toString());
    }
    return switch (column.type()) {
      case "varchar", "bpchar" ->
          unless(
              column.length() == 0
                  || value.toString().codePointCount(0, value.toString().length())
                      <= column.length(),
              "at most " + column.length() + " characters");
      case "name" -> unless(value.toString().getBytes(UTF_8).length < 64, "at most 63 bytes");
      case "time", "timestamp", "timestamptz", "interval" -> {
        int digits = column.modifier() < 0 ? 6 : Math.min(6, column.modifier() & 0xffff);
        var fraction = FRACTION.matcher(value.toString());
        yield unless(
            !fraction.find()
                || fraction.group(1).length() <= digits
                || ValueWriter.display(type, value).endsWith("infinity"),
            "at most " + digits + " decimal places of a second");
      }
      default -> Optional.empty();
    };
  }

  private static Optional<String> numberMisfit(Column column, String text) {
    boolean finite = Character.isDigit(text.charAt(text.length() - 1));
    var number = finite ? new BigDecimal(text).stripTrailingZeros() : BigDecimal.ZERO;
    return switch (column.type()) {
      case "int2" -> whole(finite, number, Short.MIN_VALUE, Short.MAX_VALUE);
      case "int4" -> whole(finite, number, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case "int8" -> whole(finite, number, Long.MIN_VALUE, Long.MAX_VALUE);
      case "money" ->
          unless(
              finite && number.scale() <= column.modifier(),
              "at most " + column.modifier() + " decimal places");
      case "float4" ->
          unless(
              Float.isFinite(number.floatValue())
                  && new BigDecimal(Float.toString(number.floatValue())).compareTo(number) == 0,
              "about 7 significant digits");
      case "float8" ->
          unless(
              Double.isFinite(number.doubleValue())
                  && BigDecimal.valueOf(number.doubleValue()).compareTo(number) == 0,
              "about 15 significant digits");
      default -> {
        // The scale is the low 11 bits, with a sign.
        int scale = (((column.modifier() - HEADER_BYTES) & 0x7ff) ^ 0x400) - 0x400;
        boolean fits =
            column.length() == 0
                || number.signum() == 0
                || (number.scale() <= scale
                    && number.precision() - number.scale() <= column.length() - scale);
        yield unless(
            fits,
            "at most "
                + (column.length() - scale)
                + " digits before the decimal point and "
                + scale
                + " after it");
      }
    };
  }

  private static Optional<String> whole(boolean finite, BigDecimal number, long least, long most) {
    boolean fits =
        finite
            && number.scale() <= 0
            && number.compareTo(BigDecimal.valueOf(least)) >= 0
            && number.compareTo(BigDecimal.valueOf(most)) <= 0;
    return unless(fits, "a whole number from " + least + " to " + most);
  }

  private static Optional<String> unless(boolean fits, String holds) {
    return fits ? Optional.empty() : Optional.of(holds);
  }
}
