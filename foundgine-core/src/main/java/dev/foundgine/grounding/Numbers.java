package dev.foundgine.grounding;

import dev.foundgine.model.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads "12", "1,200.50", "$3k", "twelve" and "1.5 million". */
final class Numbers {
  private static final int MOST_DIGITS = 30;
  private static final List<String> SMALL =
      List.of(
          ("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
                  + " fifteen sixteen seventeen eighteen nineteen")
              .split(" "));
  private static final List<String> TENS =
      List.of("twenty thirty forty fifty sixty seventy eighty ninety".split(" "));
  private static final Map<String, Integer> SCALES =
      Map.of("hundred", 2, "thousand", 3, "k", 3, "million", 6, "billion", 9);
  private static final Pattern THOUSANDS = Pattern.compile("\\d+(\\.\\d+)?k");

  /** A number, and whether it was given in a currency. */
  record Amount(BigDecimal value, boolean money) {}

  private Numbers() {}

  static boolean isNumber(String word) {
    return SMALL.contains(word)
        || TENS.contains(word)
        || SCALES.containsKey(word)
        || THOUSANDS.matcher(word).matches();
  }

  /** A percentage has two readings, since a field may hold ten percent as 10 or as 0.1. */
  static void amount(Cursor start, Then<Amount> then) {
    number(
        start.past(Keyword.CURRENCY),
        (value, at) -> {
          if (at.sees(Keyword.PERCENT)) {
            then.accept(new Amount(value, false), at.past(Keyword.PERCENT));
            then.accept(new Amount(value.movePointLeft(2), false), at.past(Keyword.PERCENT));
          } else {
            boolean money = start.sees(Keyword.CURRENCY) || at.sees(Keyword.CURRENCY);
            then.accept(new Amount(value, money), at.past(Keyword.CURRENCY));
          }
        });
  }

  /** A whole number from 1 to a million. */
  static void count(Cursor start, Then<Integer> then) {
    number(
        start,
        (value, at) -> {
          if (Fields.holds(Type.INT, value)
              && value.signum() > 0
              && value.intValue() <= 1_000_000) {
            then.accept(value.intValue(), at);
          }
        });
  }

  static void number(Cursor at, Then<BigDecimal> then) {
    var phrase = at.phrase();
    var word = at.word();
    int end = at.position() + 1;
    BigDecimal value;
    if (word.isEmpty() || word.length() > MOST_DIGITS) {
      return;
    } else if (phrase.token(at.position()).kind() == Token.Kind.NUMBER) {
      value = new BigDecimal(word.replace(",", ""));
    } else if (THOUSANDS.matcher(word).matches()) {
      value = new BigDecimal(word.replace("k", "")).movePointRight(3);
    } else if (TENS.contains(word)) {
      int ones = SMALL.subList(1, 10).indexOf(phrase.word(end)) + 1;
      value = BigDecimal.valueOf(20 + 10L * TENS.indexOf(word) + ones);
      end += Integer.signum(ones);
    } else if (SMALL.contains(word)) {
      value = BigDecimal.valueOf(SMALL.indexOf(word));
    } else if (word.equals("a") && SCALES.containsKey(phrase.word(end))) {
      value = BigDecimal.ONE;
    } else {
      return;
    }
    while (SCALES.containsKey(phrase.word(end))) {
      value = value.movePointRight(SCALES.getOrDefault(phrase.word(end++), 0));
    }
    then.accept(value, at.take(end, value.toPlainString()));
  }
}
