package dev.foundgine.grounding;

import dev.foundgine.model.Declared;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a field's name and type say about how people speak of it. */
final class Fields {
  private static final Set<String> DATE_WORDS =
      Set.of("date", "at", "on", "time", "day", "timestamp", "datetime", "of", "utc", "year");
  private static final Set<String> BEGINNINGS =
      English.stems("created placed issued made occurred opened posted submitted recorded");
  private static final Set<String> NOT_EVENTS =
      English.stems(
          "birth dob until expiry expires expiration due expected required updated modified last"
              + " deleted end closed valid next deadline returned cancelled received shipped");
  private static final Set<String> MONEY =
      English.stems("price cost amount total fee salary value balance budget charge rent fare");
  private static final Set<String> PER_UNIT =
      English.stems("price rate rating discount percent score level age year");
  private static final Set<String> UNITS =
      Set.of(
          "kg", "g", "lb", "lbs", "km", "m", "cm", "mm", "miles", "minutes", "min", "seconds", "ms",
          "hours", "days", "months", "years", "usd", "eur", "gbp");

  private Fields() {}

  static boolean mentions(Declared thing, Set<String> stems) {
    return English.stems(thing).anyMatch(stems::contains);
  }

  /** The words of a date's name that say what happened then: "hire" of hireDate. */
  static List<String> event(Member.Field date) {
    return English.words(date.name()).stream().filter(word -> !DATE_WORDS.contains(word)).toList();
  }

  /** A point in time, or a number that is a year. */
  static boolean isTime(Member.Field field) {
    return field.type().isPointInTime()
        || (field.type().isInteger() && English.words(field.name()).contains("year"));
  }

  /** Those of an entity's {@code dates} that are meant when a phrase says only when. */
  static List<Member.Field> principal(Entity entity, List<Member.Field> dates) {
    var own = English.stems(entity).collect(Collectors.toSet());
    var named =
        dates.stream()
            .filter(date -> event(date).stream().map(English::stem).allMatch(own::contains))
            .toList();
    var first = dates.stream().filter(date -> mentions(date, BEGINNINGS)).toList();
    var events = dates.stream().filter(date -> !mentions(date, NOT_EVENTS)).toList();
    if (!named.isEmpty() || !first.isEmpty()) {
      return named.isEmpty() ? first : named;
    }
    return events.size() == 1 && dates.stream().noneMatch(Fields::isBirth) ? events : List.of();
  }

  static boolean isBirth(Member.Field field) {
    return isTime(field) && mentions(field, Set.of("birth", "dob", "birthdat", "birthda"));
  }

  static boolean isMoney(Member.Field field) {
    return field.type().isNumber() && mentions(field, MONEY);
  }

  /** Whether a sum of the field means anything. */
  static boolean isAdditive(Member.Field field) {
    return field.type().isNumber() && !mentions(field, PER_UNIT);
  }

  static boolean isUnit(String word) {
    return UNITS.contains(word);
  }

  /** An integer that older schemas use for yes and no. */
  static boolean isIntegerFlag(Member.Field field) {
    var words = English.words(field.name());
    return field.type().isInteger()
        && !words.isEmpty()
        && (words.size() == 1
            ? English.isParticiple(words.getFirst()) || words.getFirst().equals("active")
            : Set.of("is", "has").contains(words.getFirst()));
  }

  static Condition isPositive(Member.Field field) {
    return new Condition.Test(field, "gt", BigDecimal.ZERO);
  }

  /** To have a discount is to have one that is not zero. */
  static Condition isPresent(Member.Field field) {
    var present = Condition.not(Condition.is(field, null));
    return field.type().isNumber()
        ? Condition.all(List.of(present, Condition.not(Condition.is(field, BigDecimal.ZERO))))
        : present;
  }

  /** Whether {@code number} can be compared with a value of {@code type}. */
  static boolean holds(Type type, BigDecimal number) {
    return type.isInteger()
        ? number.stripTrailingZeros().scale() <= 0
            && number.toBigInteger().bitLength() < (type.is(Type.Kind.INT) ? 32 : 64)
        : type.isNumber();
  }
}
