package dev.foundgine.grounding;

import dev.foundgine.syntax.Names;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.Period;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads dates and stretches of time, as of {@code today}. */
record Periods(LocalDate today) {
  private static final Pattern YEAR = Pattern.compile("(19|20|21)\\d\\d");
  private static final Pattern ISO = Pattern.compile("(\\d{4})-(\\d\\d)(?:-(\\d\\d))?");
  private static final Pattern DAY = Pattern.compile("(\\d\\d?)(?:st|nd|rd|th)?");
  private static final List<String> ORDINALS = List.of("first", "second", "third", "fourth");
  private static final List<String> QUARTERS = List.of("q1", "q2", "q3", "q4");
  private static final List<String> DAYS_AROUND = List.of("yesterday", "today", "tomorrow");
  private static final Map<String, Integer> SHIFTS =
      Map.of("this", 0, "current", 0, "last", -1, "previous", -1, "past", -1, "next", 1);
  private static final Map<String, Period> UNITS =
      Map.of(
          "day", Period.ofDays(1),
          "week", Period.ofDays(7),
          "month", Period.ofMonths(1),
          "quarter", Period.ofMonths(3),
          "year", Period.ofYears(1));
  private static final Map<String, Month> MONTHS = months();

  /** The days from {@code from} up to, but without, {@code before}; null is no bound. */
  record Range(@Nullable LocalDate from, @Nullable LocalDate before) {}

  private record Days(LocalDate from, LocalDate before) {
    static Days of(LocalDate from, Period length) {
      return new Days(from, from.plus(length));
    }

    static Days on(LocalDate day) {
      return new Days(day, day.plusDays(1));
    }
  }

  private static Map<String, Month> months() {
    var months = new HashMap<>(Map.of("sept", Month.SEPTEMBER));
    for (var month : Month.values()) {
      var name = month.name().toLowerCase(Locale.ROOT);
      months.put(name, month);
      months.put(name.substring(0, 3), month);
    }
    return Map.copyOf(months);
  }

  static boolean isTimeWord(String word) {
    return MONTHS.containsKey(word)
        || unit(word).isPresent()
        || SHIFTS.containsKey(word)
        || ORDINALS.contains(word)
        || QUARTERS.contains(word)
        || DAYS_AROUND.contains(word)
        || ISO.matcher(word).matches()
        || DAY.matcher(word).matches()
        || Set.of("ago", "ytd", "daily", "weekly", "monthly", "quarterly", "yearly").contains(word);
  }

  /** Whether the next words may say when. */
  static boolean mayStart(Cursor at) {
    return isTimeWord(at.word())
        || at.word().matches("in|on|during|from|within")
        || Stream.of(Keyword.BEFORE, Keyword.AFTER, Keyword.SINCE, Keyword.UNTIL)
            .anyMatch(at::sees);
  }

  static boolean isYear(String word) {
    return YEAR.matcher(word).matches();
  }

  /** "Month" for "months". */
  static Optional<String> unit(String word) {
    return Optional.of(word.endsWith("s") ? word.substring(0, word.length() - 1) : word)
        .filter(UNITS::containsKey);
  }

  /** A range, after {@code preposition}, which may be empty. */
  void range(String preposition, Cursor at, Then<Range> then) {
    switch (preposition) {
      case "" -> {
        days(at, (days, next) -> onwards(days, next, then));
        bounded(at, then);
      }
      case "in", "on", "during", "for", "of", "within" -> {
        days(at, (days, next) -> onwards(days, next, then));
        if (!preposition.equals("on")) {
          span(at, (count, unit, next) -> within(preposition, count, unit, next, then));
        }
      }
      case "from" -> {
        days(at, (days, next) -> from(days, next, then));
        bounded(at, then);
      }
      case "by" -> days(at, (days, next) -> then.accept(new Range(null, days.before()), next));
      default -> {}
    }
  }

  /** "Within 7 days" says neither which way nor from when. */
  private void within(String preposition, int count, Period unit, Cursor at, Then<Range> then) {
    if (preposition.equals("within") || preposition.equals("in")) {
      var length = unit.multipliedBy(count);
      then.accept(new Range(today, today.plus(length).plusDays(1)), at);
      then.accept(new Range(today.minus(length), today.plusDays(1)), at);
    }
  }

  private static void onwards(Days days, Cursor at, Then<Range> then) {
    then.accept(new Range(days.from(), days.before()), at);
    at.on(Keyword.ONWARDS, next -> then.accept(new Range(days.from(), null), next));
  }

  private void from(Days start, Cursor at, Then<Range> then) {
    onwards(start, at, then);
    if (at.word().equals("to") || at.sees(Keyword.UNTIL)) {
      until(start, at.sees(Keyword.UNTIL) ? at.past(Keyword.UNTIL) : at.next("until"), then);
    } else if (start.equals(Days.on(start.from())) && start.from().isBefore(today.minusDays(1))) {
      then.accept(new Range(start.from(), null), at);
    }
  }

  private void until(Days start, Cursor at, Then<Range> then) {
    days(
        at,
        (end, next) -> {
          if (start.from().isBefore(end.before())) {
            then.accept(new Range(start.from(), end.before()), next);
          }
        });
  }

  private void bounded(Cursor at, Then<Range> then) {
    bound(at, Keyword.BEFORE, days -> new Range(null, days.from()), then);
    bound(at, Keyword.AFTER, days -> new Range(days.before(), null), then);
    bound(at, Keyword.SINCE, days -> new Range(days.from(), null), then);
    bound(at, Keyword.UNTIL, days -> new Range(null, days.before()), then);
    at.on(Keyword.GREATER, c -> ago(c, (day, next) -> then.accept(new Range(null, day), next)));
    at.on(
        Keyword.AT_LEAST,
        c -> ago(c, (day, next) -> then.accept(new Range(null, day.plusDays(1)), next)));
    at.on(
        Keyword.LESS,
        c ->
            ago(
                c,
                (day, next) -> then.accept(new Range(day.plusDays(1), today.plusDays(1)), next)));
    at.on(
        Keyword.BETWEEN,
        first -> days(first, (start, c) -> c.on(Keyword.AND, last -> until(start, last, then))));
  }

  private void bound(Cursor at, Keyword keyword, Function<Days, Range> range, Then<Range> then) {
    at.on(keyword, c -> days(c, (days, next) -> then.accept(range.apply(days), next)));
  }

  private interface SpanThen {
    void accept(int count, Period unit, Cursor at);
  }

  /** "30 days", "a month". */
  private static void span(Cursor at, SpanThen then) {
    Then<Integer> unit =
        (count, c) ->
            unit(c.word())
                .filter(name -> count <= 1000 || name.equals("day"))
                .ifPresent(name -> then.accept(count, lengthOf(name), c.next(name)));
    Numbers.count(at, unit);
    if (at.word().equals("a")) {
      unit.accept(1, at.next("1"));
    }
  }

  private static Period lengthOf(String unit) {
    return Objects.requireNonNull(UNITS.get(unit));
  }

  private void ago(Cursor at, Then<LocalDate> then) {
    age(
        at,
        false,
        (day, next) -> {
          if (next.word().equals("ago")) {
            then.accept(day, next.next(day.toString()));
          }
        });
  }

  /** The day on which something that is "30 days" or "2 years" old began. */
  void age(Cursor at, boolean ofPerson, Then<LocalDate> then) {
    if (ofPerson) {
      Numbers.count(
          at,
          (years, next) -> {
            if (years <= 1000) {
              then.accept(today.minusYears(years), next);
            }
          });
    }
    span(at, (count, unit, next) -> then.accept(today.minus(unit.multipliedBy(count)), next));
  }

  private void days(Cursor start, Then<Days> then) {
    boolean the = start.word().equals("the");
    var at = the ? start.next("filler") : start;
    if (at.word().equals("year") && isYear(at.phrase().word(at.position() + 1))) {
      at = at.next("filler");
    }
    relative(at, the, then);
    var here = at;
    try {
      absolute(here).forEach(found -> then.accept(found.value(), found.at()));
    } catch (DateTimeException noSuchDay) {
      here.search()
          .obstruct(
              new Search.Obstacle(here.position(), here.position() + 1, "There is no such date."));
    }
  }

  private void relative(Cursor at, boolean the, Then<Days> then) {
    var word = at.word();
    var second = at.phrase().word(at.position() + 1);
    if (DAYS_AROUND.contains(word)) {
      emit(Days.on(today.plusDays(DAYS_AROUND.indexOf(word) - 1L)), at, 1, then);
    }
    if (word.equals("ytd")) {
      emit(new Days(today.withDayOfYear(1), today.plusDays(1)), at, 1, then);
    }
    if (word.equals("year")
        && second.equals("to")
        && at.phrase().word(at.position() + 2).equals("date")) {
      emit(new Days(today.withDayOfYear(1), today.plusDays(1)), at, 3, then);
    }
    if (at.phrase().word(at.position() + 1).startsWith("day")) {
      ago(at, (day, next) -> then.accept(Days.on(day), next));
    }
    var shift = SHIFTS.get(word);
    if (shift == null) {
      return;
    }
    if (UNITS.containsKey(second)) {
      // "Last month" is the calendar's; "the last month" and "past month" end today.
      boolean rolling = word.equals("past") || (the && word.matches("last|next"));
      var unit = lengthOf(second);
      var calendar = Days.of(startOf(second).plus(unit.multipliedBy(shift)), unit);
      emit(rolling ? rolling(shift, unit) : calendar, at, 2, then);
    }
    if (shift != 0) {
      span(
          at.next(word),
          (count, unit, next) -> then.accept(rolling(shift, unit.multipliedBy(count)), next));
    }
  }

  private Days rolling(int direction, Period length) {
    return direction < 0
        ? new Days(today.minus(length), today.plusDays(1))
        : new Days(today, today.plus(length).plusDays(1));
  }

  private LocalDate startOf(String unit) {
    return switch (unit) {
      case "week" -> today.with(DayOfWeek.MONDAY);
      case "month" -> today.withDayOfMonth(1);
      case "quarter" -> today.withDayOfMonth(1).with(today.getMonth().firstMonthOfQuarter());
      case "year" -> today.withDayOfYear(1);
      default -> today;
    };
  }

  private static void emit(Days days, Cursor at, int words, Then<Days> then) {
    then.accept(days, taken(days, at, at.position() + words));
  }

  private static Cursor taken(Days days, Cursor at, int end) {
    var last = days.before().minusDays(1);
    return at.take(end, last.equals(days.from()) ? last.toString() : days.from() + " to " + last);
  }

  private List<Option<Days>> absolute(Cursor at) {
    var phrase = at.phrase();
    int i = at.position();
    var word = at.word();
    var iso = ISO.matcher(word);
    if (isYear(word) || iso.matches()) {
      var first = LocalDate.parse((word + "-01-01").substring(0, 10));
      var unit = isYear(word) ? "year" : word.length() < 10 ? "month" : "day";
      var days = Days.of(first, lengthOf(unit));
      return List.of(new Option<>(days, taken(days, at, i + 1)));
    }
    if (QUARTERS.contains(word)) {
      return inYear(at, i + 1, QUARTERS.indexOf(word) * 3 + 1, 1, "quarter");
    }
    if (ORDINALS.contains(word) && phrase.word(i + 1).equals("quarter")) {
      return inYear(at, i + 2, ORDINALS.indexOf(word) * 3 + 1, 1, "quarter");
    }
    var month = MONTHS.get(word);
    var day = DAY.matcher(month == null ? word : phrase.word(i + 1));
    if (!day.matches()) {
      return month == null ? List.of() : inYear(at, i + 1, month.getValue(), 1, "month");
    }
    int end = i + 2;
    if (month == null) {
      end += phrase.word(i + 1).equals("of") ? 1 : 0;
      month = MONTHS.get(phrase.word(end - 1));
    }
    return month == null
        ? List.of()
        : inYear(at, end, month.getValue(), Integer.parseInt(day.group(1)), "day");
  }

  /** A part of the year that is named from {@code next} on, or else, in doubt, of this year. */
  private List<Option<Days>> inYear(Cursor at, int next, int month, int day, String unit) {
    var phrase = at.phrase();
    int place = phrase.word(next).matches(",|of") ? next + 1 : next;
    var shift = SHIFTS.get(phrase.word(place));
    int year = today.getYear();
    int end = next;
    if (isYear(phrase.word(place))) {
      year = Integer.parseInt(phrase.word(place));
      end = place + 1;
    } else if (shift != null && phrase.word(place + 1).equals("year")) {
      year += shift;
      end = place + 2;
    }
    // In "between March and May 1997" the year is said once.
    var shared =
        end > next || !phrase.word(next).matches("and|to|through|until|or")
            ? Optional.<String>empty()
            : IntStream.rangeClosed(next + 2, next + 4)
                .mapToObj(phrase::word)
                .filter(Periods::isYear)
                .findFirst();
    var first = LocalDate.of(shared.map(Integer::parseInt).orElse(year), month, day);
    var days = Days.of(first, lengthOf(unit));
    var why = Names.quote(phrase.text(at.position(), next)) + " names no year.";
    return List.of(
        new Option<>(days, taken(days, at, end).doubtIf(end == next && shared.isEmpty(), why)));
  }
}
