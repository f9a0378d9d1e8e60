package dev.foundgine.grounding;

import dev.foundgine.model.Alias;
import dev.foundgine.model.Declared;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Just enough of English inflection to tell that two words are forms of one. */
final class English {
  private static final Map<String, String> PLURALS =
      Map.of(
          "people", "person",
          "children", "child",
          "men", "man",
          "women", "woman",
          "analyses", "analysis",
          "indices", "index",
          "criteria", "criterion",
          "shelves", "shelf");
  private static final Map<String, String> PARTICIPLES =
      Map.ofEntries(
          Map.entry("born", "birth"),
          Map.entry("paid", "pay"),
          Map.entry("sent", "send"),
          Map.entry("spent", "spend"),
          Map.entry("lent", "loan"),
          Map.entry("sold", "sale"),
          Map.entry("built", "build"),
          Map.entry("taught", "teach"),
          Map.entry("led", "lead"),
          Map.entry("wrote", "write"),
          Map.entry("written", "write"),
          Map.entry("flown", "fly"),
          Map.entry("driven", "drive"));

  /** Verbs whose doer or deed is seldom named after them. */
  private static final Map<String, String> KIN =
      Map.of(
          "earn pay", "salary wage",
          "teach", "instructor professor lecturer tutor",
          "write", "author",
          "star act feature appear", "actor cast",
          "perform sing", "artist",
          "treat", "doctor physician vet",
          "borrow lend", "loan checkout",
          "ship deliver carry", "carrier",
          "manage supervise", "manager supervisor boss reports",
          "join start", "hire signup registration");

  private static final List<String> SUFFIXES =
      List.of("ment", "ing", "ion", "ure", "ed", "er", "or", "al", "ht", "e", "s", "y", "i");
  private static final Pattern SIBILANT_E = Pattern.compile("(?<=\\w\\w[sxzo]|ch|sh)es?$");
  private static final Pattern SEPARATOR = Pattern.compile("[^\\p{L}\\p{N}]+");
  private static final Pattern CAMEL_HUMP =
      Pattern.compile("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");

  private static final Map<String, Set<String>> KIN_BY_STEM = kinByStem();

  private English() {}

  /** The folded words of a name such as {@code unitsInStock}. */
  static List<String> words(String name) {
    return SEPARATOR
        .splitAsStream(Token.fold(CAMEL_HUMP.matcher(name).replaceAll(" ")))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  /** What the singular and the plural of some words have in common; not itself a word. */
  static String key(List<String> words) {
    return words.stream().map(English::key).collect(Collectors.joining());
  }

  static String key(String given) {
    var word = PLURALS.getOrDefault(given, given);
    if (word.endsWith("ies") || word.endsWith("ie")) {
      return word.substring(0, word.lastIndexOf("ie")) + "y";
    }
    if (!word.endsWith("s") && !word.endsWith("e")) {
      return word;
    }
    var bare = SIBILANT_E.matcher(word).replaceFirst("");
    boolean dropS = bare.equals(word) ? !word.endsWith("ss") : bare.endsWith("us");
    return dropS && bare.length() > 2 && bare.endsWith("s")
        ? bare.substring(0, bare.length() - 1)
        : bare;
  }

  static boolean isPlural(String word) {
    return PLURALS.containsKey(word)
        || (word.endsWith("s")
            && !word.endsWith("ss")
            && !word.endsWith("us")
            && !word.endsWith("is"));
  }

  /** The spellings that {@code text} may have in the other number. */
  static List<String> otherNumber(String text) {
    if (!isPlural(text)) {
      return List.of(text + "s");
    }
    return Stream.of(
            text.replaceFirst("s$", ""),
            text.replaceFirst("ies$", "y").replaceFirst("(?<=[sxzho])es$", ""))
        .toList();
  }

  static boolean isParticiple(String word) {
    return (word.length() > 4 && word.endsWith("ed")) || PARTICIPLES.containsKey(word);
  }

  /** What "ship", "shipped", "shipper" and "shipments" have in common. */
  static String stem(String word) {
    var stem = PARTICIPLES.getOrDefault(word, word);
    for (var longer = ""; !longer.equals(stem); ) {
      longer = stem;
      for (var suffix : SUFFIXES) {
        if (stem.endsWith(suffix) && stem.length() - suffix.length() >= 3) {
          stem = stem.substring(0, stem.length() - (suffix.equals("ht") ? 1 : suffix.length()));
        }
      }
      if (stem.length() > 3 && stem.charAt(stem.length() - 1) == stem.charAt(stem.length() - 2)) {
        stem = stem.substring(0, stem.length() - 1);
      }
    }
    return stem;
  }

  /** The stems of the words of something's name and of its aliases. */
  static Stream<String> stems(Declared thing) {
    return Stream.concat(
            Stream.of(thing.name()), thing.declaration().aliases().stream().map(Alias::name))
        .flatMap(name -> words(name).stream())
        .map(English::stem);
  }

  /** The stems of some words with spaces between them. */
  static Set<String> stems(String words) {
    return words(words).stream().map(English::stem).collect(Collectors.toUnmodifiableSet());
  }

  /** The stems of the words that {@code verb} goes with: "ship", and also "carrier". */
  static Set<String> kin(String verb) {
    return KIN_BY_STEM.getOrDefault(stem(verb), Set.of(stem(verb)));
  }

  private static Map<String, Set<String>> kinByStem() {
    var kin = new HashMap<String, Set<String>>();
    KIN.forEach(
        (verbs, nouns) ->
            words(verbs).forEach(verb -> kin.put(stem(verb), stems(verb + " " + nouns))));
    return Map.copyOf(kin);
  }

  /** The last word of a name, which says what kind of thing it is. */
  static String head(Declared thing) {
    var words = words(thing.name());
    return words.isEmpty() ? "" : key(words.getLast());
  }
}
