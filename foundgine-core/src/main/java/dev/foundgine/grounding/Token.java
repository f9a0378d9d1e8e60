package dev.foundgine.grounding;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A word, number, quotation or mark of a phrase.
 *
 * @param text as it was typed, without any quotes
 * @param word in lower case and without accents
 * @param from where it starts in the phrase
 */
record Token(Kind kind, String text, String word, int from, int to) {
  enum Kind {
    WORD,
    NUMBER,
    QUOTED,
    MARK
  }

  private static final String EDGE = "(?![\\p{L}\\p{N}])";
  private static final Pattern TOKEN =
      Pattern.compile(
          """
          (?xi) (?<quoted> "[^"]+" | “[^”]+” | (?<!\\S)['‘][^\\s'’][^'’]*['’]EDGE )
          | (?<not> n['’]t EDGE )
          | (?<owner> ['’]s EDGE | (?<=s)['’]EDGE )
          | (?<number> (?:(?<![\\p{L}\\p{N}])-)? (?: (?:\\d{1,3}(?:,\\d{3})++|\\d++)(?:\\.\\d++)?+ | (?<!\\S)\\.\\d++ )
                       (?: (?=-\\p{L}{3,}+(?![-\\p{N}])) | (?![-_./:@+]?[\\p{L}\\p{N}] | ,\\d) ) )
          | (?<code> (?=[-_./:@+\\p{L}]*\\p{N} | [-_.+\\p{L}]*@ | \\p{L}+\\.\\p{L}) [\\p{L}\\p{N}]++ (?:[-_./:@+][\\p{L}\\p{N}]++ | (?<=\\d),\\d++)*+ )
          | (?<word> \\p{L} (?: (?!n['’]t EDGE) (?:[\\p{L}\\p{M}] | ['’](?!s EDGE)(?=\\p{L})) )*+ )
          | (?<hyphen> (?<=[\\p{L}\\p{N}])[-_](?=\\p{L}) )
          | [<>!=]= | <> | [^\\s\\p{Z}\\uFEFF]
          """
              .replace("EDGE", EDGE));
  private static final Pattern ACCENTS = Pattern.compile("\\p{M}");

  /** The tokens of {@code text}, without the punctuation that ends it. */
  static List<Token> split(String text) {
    var tokens = new ArrayList<Token>();
    var found = TOKEN.matcher(text);
    while (found.find()) {
      var typed = found.group();
      int from = found.start();
      int to = found.end();
      if (found.group("quoted") != null) {
        var inner = typed.substring(1, typed.length() - 1);
        tokens.add(new Token(Kind.QUOTED, inner, fold(inner), from, to));
      } else if (found.group("not") != null) {
        tokens.add(new Token(Kind.WORD, typed, "not", from, to));
      } else if (found.group("owner") != null) {
        tokens.add(new Token(Kind.MARK, typed, "'s", from, to));
      } else if (found.group("number") != null) {
        tokens.add(new Token(Kind.NUMBER, typed, typed, from, to));
      } else if (found.group("hyphen") == null) {
        boolean word = found.group("code") != null || found.group("word") != null;
        tokens.add(new Token(word ? Kind.WORD : Kind.MARK, typed, fold(typed), from, to));
      }
    }
    while (!tokens.isEmpty() && tokens.getLast().endsSentence()) {
      tokens.removeLast();
    }
    return tokens;
  }

  static String fold(String text) {
    return ACCENTS
        .matcher(Normalizer.normalize(text, Normalizer.Form.NFD))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }

  private boolean endsSentence() {
    return kind == Kind.MARK && ".?!;".contains(word);
  }

  boolean isCapitalized() {
    return kind == Kind.WORD && Character.isUpperCase(text.codePointAt(0));
  }

  boolean hasDigit() {
    return text.chars().anyMatch(Character::isDigit);
  }
}
