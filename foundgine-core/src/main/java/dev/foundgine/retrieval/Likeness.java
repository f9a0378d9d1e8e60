package dev.foundgine.retrieval;

import dev.foundgine.syntax.Names;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Scores labels against a name, from 0 to 1, on one scale whichever strategy found them. It knows
 * what trigrams do not: that a word can be misspelled, shortened or moved, and that a word which
 * most candidates have tells them apart the least.
 */
final class Likeness {
  /** Two spellings that agree in less than this are different words. */
  private static final double SAME_WORD = 0.6;

  /** An edit costs a word more than its share of the letters: it may make another word. */
  private static final double COST_OF_EDITS = 1.5;

  /** Two names that agree in this much, letter by letter, differ only by a slip. */
  private static final double SLIP = 0.85;

  /** People leave words out of a name more often than they add some. */
  private static final double SHARE_OF_NAME = 0.65;

  private static final double SHARE_OF_TRIGRAMS = 0.25;

  /** Counting edits takes the square of the length. */
  private static final int LONGEST_SPELLED = 100;

  private final Words name;
  private final Set<String> trigrams;

  Likeness(String name) {
    this.name = Words.of(name);
    this.trigrams = this.name.trigrams();
  }

  /** Whether the name is so nearly the candidate's that no better one need be looked for. */
  boolean isSlipFor(Candidate candidate) {
    return spelling(name.joined(), wordsOf(candidate).joined(), SLIP) > 0;
  }

  /** The candidates with their scores, best first, without those under half of the best. */
  List<Candidate> best(List<Candidate> candidates) {
    var labels = candidates.stream().map(Likeness::wordsOf).toList();
    var holders = new HashMap<String, Integer>();
    for (var label : labels) {
      var held = new HashSet<>(label.all());
      name.all().stream().filter(word -> closest(word, label) > 0).forEach(held::add);
      held.forEach(word -> holders.merge(word, 1, Integer::sum));
    }
    ToDoubleFunction<String> weight =
        word ->
            Math.sqrt(word.length())
                * Math.log(2 + (double) labels.size() / holders.getOrDefault(word, 1));
    var scores = labels.stream().mapToDouble(label -> score(label, weight)).toArray();
    double least = Arrays.stream(scores).max().orElse(0) / 2;
    return IntStream.range(0, scores.length)
        .filter(i -> scores[i] >= least)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -scores[i]))
        .map(
            i ->
                candidates
                    .get(i)
                    .withScore(BigDecimal.valueOf(scores[i]).setScale(3, RoundingMode.HALF_UP)))
        .toList();
  }

  private double score(Words label, ToDoubleFunction<String> weight) {
    double byWords =
        SHARE_OF_NAME * covered(name, label, weight)
            + (1 - SHARE_OF_NAME) * covered(label, name, weight);
    // For words that are run together or split, as in "North Star" and "Northstar".
    double byLetters = spelling(name.joined(), label.joined(), SLIP);
    var theirs = label.trigrams();
    double shared = theirs.stream().filter(trigrams::contains).count();
    return (1 - SHARE_OF_TRIGRAMS) * Math.max(byWords, byLetters)
        + SHARE_OF_TRIGRAMS * 2 * shared / Math.max(1, theirs.size() + trigrams.size());
  }

  /** How much of {@code words} is found in {@code other}. */
  private static double covered(Words words, Words other, ToDoubleFunction<String> weight) {
    double found = 0;
    double whole = 0;
    for (var word : words.all()) {
      found += weight.applyAsDouble(word) * closest(word, other);
      whole += weight.applyAsDouble(word);
    }
    return whole == 0 ? 0 : found / whole;
  }

  private static double closest(String word, Words among) {
    return among.all().stream().mapToDouble(other -> ofWords(word, other)).max().orElse(0);
  }

  private static double ofWords(String one, String other) {
    var shorter = one.length() <= other.length() ? one : other;
    var longer = one.length() <= other.length() ? other : one;
    // One or two letters say little, unless each is a word in itself.
    boolean telling =
        shorter.length() > 2 || shorter.codePoints().anyMatch(Character::isIdeographic);
    double part = (double) shorter.length() / longer.length();
    double asShortened = 0;
    if (telling ? longer.contains(shorter) : longer.startsWith(shorter)) {
      asShortened = telling ? 0.6 + 0.3 * part : 0.3 + 0.4 * part;
    }
    double asMisspelled = 1 - COST_OF_EDITS * (1 - spelling(one, other, SAME_WORD));
    double alike = Math.max(asShortened, asMisspelled);
    // One digit more or less makes another number.
    return alike < 1 && shorter.chars().allMatch(Character::isDigit) ? alike / 2 : alike;
  }

  /** The share of the longer text that needs no edit, or 0 if that is under {@code least}. */
  private static double spelling(String one, String other, double least) {
    int longer = Math.max(one.length(), other.length());
    if (longer == 0 || longer > LONGEST_SPELLED) {
      return longer > 0 && one.equals(other) ? 1 : 0;
    }
    if (Math.min(one.length(), other.length()) < least * longer) {
      return 0;
    }
    double alike = 1 - (double) Names.distance(one, other) / longer;
    return alike < least ? 0 : alike;
  }

  private static Words wordsOf(Candidate candidate) {
    return Words.of(Objects.requireNonNullElse(candidate.name(), ""));
  }
}
