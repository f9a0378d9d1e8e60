package dev.foundgine.retrieval;

import java.text.Normalizer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A name as the approximate strategies see it: its start, in words without case or accents. A
 * provider has to split labels alike.
 */
public record Words(List<String> all) {
  /** How much of a name or a label is looked at. */
  public static final int LONGEST = 500;

  /** What stands between words, as a regular expression that PostgreSQL reads too. */
  public static final String SEPARATOR =
      "[\\u0001-/:-@\\u005b-`{-\\u00bf\\u2000-\\u206f\\u3000-\\u3004]";

  /** Letters that Unicode does not take apart, each above the one that it is taken for. */
  public static final String MARKED_LETTERS = "øłđħıς";

  public static final String PLAIN_LETTERS = "oldhiσ";

  private static final int MOST_WORDS = 32;
  private static final Pattern SEPARATORS = Pattern.compile(SEPARATOR + "+");
  private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f]");

  public static Words of(String name) {
    var lower = start(name).toLowerCase(Locale.ROOT);
    var folded = ACCENTS.matcher(Normalizer.normalize(lower, Normalizer.Form.NFD)).replaceAll("");
    for (int i = 0; i < MARKED_LETTERS.length(); i++) {
      folded = folded.replace(MARKED_LETTERS.charAt(i), PLAIN_LETTERS.charAt(i));
    }
    return new Words(
        SEPARATORS
            .splitAsStream(start(folded))
            .filter(word -> !word.isEmpty())
            .limit(MOST_WORDS)
            .toList());
  }

  /** As much of {@code text} as is looked at. */
  public static String start(String text) {
    return text.length() <= LONGEST ? text : first(LONGEST, text);
  }

  /** Up to {@code count} characters, never half of one. */
  public static String first(int count, String text) {
    var kept = text.codePoints().limit(count).toArray();
    return new String(kept, 0, kept.length);
  }

  /** Every three characters in a row of each word with a space around it, and each word's start. */
  public Set<String> trigrams() {
    var trigrams = new LinkedHashSet<String>();
    for (var word : all) {
      var spaced = (" " + word + " ").codePoints().toArray();
      trigrams.add(new String(spaced, 0, 2));
      for (int i = 0; i + 3 <= spaced.length; i++) {
        trigrams.add(new String(spaced, i, 3));
      }
    }
    return trigrams;
  }

  String joined() {
    return String.join("", all);
  }
}
