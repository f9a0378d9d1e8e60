package dev.foundgine.syntax;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** How names are matched, respelled and shown in messages. */
public final class Names {
  private static final int LONGEST_SHOWN = 80;
  private static final int MOST_LISTED = 25;

  private Names() {}

  /**
   * The form in which two spellings of a name are equal: no case, {@code _}, {@code -} or space.
   */
  public static String normalize(String name) {
    if (isLowerCaseLetters(name)) {
      return name;
    }
    var plain = new StringBuilder(name.length());
    boolean ascii = true;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      ascii &= c < 128;
      if (c != '_' && c != '-' && c != ' ') {
        plain.append(c);
      }
    }
    var composed = ascii ? plain.toString() : Normalizer.normalize(plain, Normalizer.Form.NFC);
    return composed.toLowerCase(Locale.ROOT);
  }

  /** As nearly every keyword of a request is. */
  private static boolean isLowerCaseLetters(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) < 'a' || name.charAt(i) > 'z') {
        return false;
      }
    }
    return true;
  }

  /** {@code expectedDate} as {@code expected_date}, and {@code ownerID} as {@code owner_id}. */
  public static String snakeCase(String name) {
    return name.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})", "_")
        .replaceAll("[ -]", "_")
        .toLowerCase(Locale.ROOT);
  }

  public static String capitalize(String name) {
    return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  public static String decapitalize(String name) {
    return name.isEmpty() ? name : Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }

  /** Somebody's text for a message: in quotes, on one line, and short. */
  public static String quote(String text) {
    return "'" + oneLine(text, LONGEST_SHOWN) + "'";
  }

  /** Somebody's text without control characters, cut after {@code longest} characters. */
  public static String oneLine(String text, int longest) {
    var shown =
        text.codePointCount(0, text.length()) > longest
            ? text.substring(0, text.offsetByCodePoints(0, longest)) + "…"
            : text;
    return shown.replaceAll("\\p{Cc}", " ");
  }

  /** "Did you mean …?" if one of {@code known} is close to {@code name}; otherwise lists them. */
  public static String suggest(String name, Collection<String> known) {
    return closest(name, known)
        .map(match -> "Did you mean " + quote(match) + "?")
        .orElseGet(() -> known.isEmpty() ? "There are none." : "Use one of: " + list(known) + ".");
  }

  /** The first few of {@code names}, separated by commas. */
  public static String list(Collection<String> names) {
    var first = names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
    return names.size() > MOST_LISTED
        ? first + " and " + (names.size() - MOST_LISTED) + " more"
        : first;
  }

  /** The one of {@code known} that {@code name} is most likely a slip for. */
  public static Optional<String> closest(String name, Collection<String> known) {
    if (name.length() > LONGEST_SHOWN) {
      return Optional.empty(); // A distance costs the product of two lengths.
    }
    var wanted = normalize(name);
    int tolerance = Math.max(1, Math.min(3, wanted.length() / 3));
    return known.stream()
        .filter(candidate -> Math.abs(normalize(candidate).length() - wanted.length()) <= tolerance)
        .min(Comparator.comparingInt(candidate -> distance(wanted, normalize(candidate))))
        .filter(candidate -> distance(wanted, normalize(candidate)) <= tolerance);
  }

  /** Edits from one word to the other, where swapping two neighbours is one edit. */
  public static int distance(String a, String b) {
    var edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
