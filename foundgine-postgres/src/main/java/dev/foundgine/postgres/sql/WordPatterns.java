package dev.foundgine.postgres.sql;

import dev.foundgine.retrieval.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a name's words become in a statement's parameters. A word holds no ASCII punctuation, so it
 * means only itself in a regular expression and in a text search.
 */
record WordPatterns(Words words) {
  /** A word keeps at least this many letters when its ending is dropped. */
  private static final int SHORTEST_STEM = 5;

  private static final int LONGEST_ENDING = 3;

  /** A shorter word is one slip away from too many others, unless it is the whole name. */
  private static final int SHORTEST_MISSPELLED = 4;

  /** The pattern for a word's slips grows with the square of its length. */
  private static final int LONGEST_MISSPELLED = 20;

  private static final int MOST_MISSPELLED = 8;

  private static final String START = "(^|" + Words.SEPARATOR + ")";
  private static final String END = "($|" + Words.SEPARATOR + ")";

  List<String> distinct() {
    return words.all().stream().distinct().toList();
  }

  List<String> trigrams() {
    return List.copyOf(words.trigrams());
  }

  /** A regular expression for a label that has any three letters in a row of any word. */
  String anyTrigram() {
    return Stream.concat(
            words.trigrams().stream().filter(trigram -> !trigram.contains(" ")),
            distinct().stream().filter(word -> length(word) < 3))
        .collect(Collectors.joining("|"));
  }

  String anyWord() {
    return String.join("|", distinct());
  }

  String longestStem() {
    return stem(longestFirst().getFirst());
  }

  String queryForAnyWord() {
    return distinct().stream().map(word -> "'" + word + "'").collect(Collectors.joining(" | "));
  }

  String queryForAllStems() {
    return distinct().stream()
        .map(word -> "'" + stem(word) + "'" + (isNumber(word) ? "" : ":*"))
        .collect(Collectors.joining(" & "));
  }

  /** A regular expression for each of the longest words, which allows it one slip. */
  List<String> eachNearly() {
    return telling().map(this::nearly).toList();
  }

  /** The same words, each whole and as it is spelled. */
  List<String> eachExactly() {
    return telling().map(word -> START + word + END).toList();
  }

  private String nearly(String word) {
    int length = length(word);
    // Scripts without spaces between words have short ones, which may stand anywhere.
    boolean anywhere =
        length >= SHORTEST_MISSPELLED || word.codePoints().anyMatch(Character::isIdeographic);
    var intact = isNumber(word) ? START + word + END : (anywhere ? "" : START) + stem(word);
    int shortest = distinct().size() == 1 ? SHORTEST_MISSPELLED - 1 : SHORTEST_MISSPELLED;
    return isNumber(word) || length < shortest || length > LONGEST_MISSPELLED
        ? intact
        : intact + "|" + START + "(" + String.join("|", slips(word)) + ")" + END;
  }

  /** The word with one letter changed, missing or added, or with two that are swapped. */
  private static List<String> slips(String word) {
    var letters = word.codePoints().toArray();
    var slips = new ArrayList<>(List.of(word + "."));
    for (int i = 0; i < letters.length; i++) {
      var before = new String(letters, 0, i);
      var letter = Character.toString(letters[i]);
      var after = new String(letters, i + 1, letters.length - i - 1);
      slips.add(before + ".?" + letter + "?" + after);
      if (!after.isEmpty()) {
        var next = Character.toString(letters[i + 1]);
        slips.add(before + next + letter + after.substring(next.length()));
      }
    }
    return slips;
  }

  /** Without its last letters, which in most languages are its ending. */
  private static String stem(String word) {
    return word.chars().anyMatch(Character::isDigit)
        ? word
        : Words.first(Math.max(SHORTEST_STEM, length(word) - LONGEST_ENDING), word);
  }

  /** Beside a longer word, an initial or an article would match too many labels to count. */
  private Stream<String> telling() {
    var all = longestFirst();
    int shortest = Math.min(3, length(all.getFirst()));
    return all.stream().filter(word -> length(word) >= shortest).limit(MOST_MISSPELLED);
  }

  private List<String> longestFirst() {
    return distinct().stream().sorted(Comparator.comparing(word -> -word.length())).toList();
  }

  private static boolean isNumber(String word) {
    return word.chars().allMatch(Character::isDigit);
  }

  private static int length(String word) {
    return word.codePointCount(0, word.length());
  }
}
