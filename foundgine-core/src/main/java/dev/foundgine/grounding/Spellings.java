package dev.foundgine.grounding;

import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides which runs of a phrase's words are worth looking for in the data. */
final class Spellings {
  private static final int LONGEST_VALUE = 8;

  private Spellings() {}

  /** Each text that may be stored, with the runs of tokens that would be it. */
  static Map<String, List<Match.Place>> of(Phrase phrase) {
    var wanted = new TreeMap<String, List<Match.Place>>();
    for (int start = 0; start < phrase.size(); start++) {
      for (int end = start + 1; end <= Math.min(phrase.size(), start + LONGEST_VALUE); end++) {
        if (mayBeData(phrase, start, end)) {
          var text = phrase.text(start, end).strip().replace('’', '\'').toLowerCase(Locale.ROOT);
          var span = new Phrase.Span(start, end);
          var inflected =
              phrase.token(start).kind() == Token.Kind.QUOTED || text.length() < 4
                  ? List.<String>of()
                  : English.otherNumber(text);
          Stream.of(text, text + ".", Token.fold(text))
              .distinct()
              .forEach(
                  exact ->
                      wanted
                          .computeIfAbsent(exact, first -> new ArrayList<>())
                          .add(new Match.Place(span, true)));
          inflected.stream()
              .distinct()
              .forEach(
                  other ->
                      wanted
                          .computeIfAbsent(other, first -> new ArrayList<>())
                          .add(new Match.Place(span, false)));
        }
      }
    }
    wanted.keySet().removeIf(text -> text.indexOf(0) >= 0);
    return wanted;
  }

  private static boolean mayBeData(Phrase phrase, int start, int end) {
    var first = phrase.token(start);
    var last = phrase.token(end - 1);
    boolean edges =
        first.kind() != Token.Kind.MARK
            && (last.kind() != Token.Kind.MARK || last.word().matches("[)+#]|'s"))
            && (phrase.looksLikeName(start)
                || !Keyword.isStructural(phrase.word(start))
                || (first.word().equals("the") && end > start + 1))
            && (phrase.looksLikeName(end - 1)
                || !Keyword.isStructural(phrase.word(end - 1))
                || last.word().equals("'s"));
    boolean declared =
        phrase.matches(start).stream()
            .anyMatch(
                match ->
                    match.end() == end
                        && (match.term() instanceof Term.Value
                            || match.term() instanceof Term.Thing));
    boolean afterField =
        phrase.matches().stream()
            .anyMatch(
                match ->
                    match
                            .member(Member.Field.class)
                            .filter(field -> field.type().is(Type.Kind.TEXT))
                            .isPresent()
                        && (match.end() == start
                            || (match.end() == start - 1
                                && phrase.word(start - 1).matches("is|of|="))));
    return edges
        && ((afterField && end == start + 1)
            || (!declared && IntStream.range(start, end).anyMatch(i -> mayBeData(phrase, i))));
  }

  private static boolean mayBeData(Phrase phrase, int index) {
    var token = phrase.token(index);
    return switch (token.kind()) {
      case QUOTED -> true;
      case NUMBER, MARK -> false;
      case WORD ->
          !(Periods.isTimeWord(token.word()) && phrase.word(index + 1).matches("\\d+"))
              && mayBeWordOfData(phrase, index);
    };
  }

  private static boolean mayBeWordOfData(Phrase phrase, int index) {
    var token = phrase.token(index);
    return phrase.isMatched(index)
        ? index > 0
            && token.isCapitalized()
            && phrase.matches(index).stream()
                .noneMatch(match -> match.alias() != null || match.term() instanceof Term.Value)
        : phrase.looksLikeName(index)
            || !phrase.isGrammar(index)
            || phrase.end(Keyword.VERB, index) > 0
            || phrase.end(Keyword.TRADE, index) > 0;
  }

  /** The runs of words that mean nothing so far. */
  static List<Phrase.Span> unknown(Phrase phrase, Lexicon lexicon) {
    return phrase.runs(
        i ->
            !phrase.isMatched(i)
                && !phrase.isGrammar(i)
                && (phrase.looksLikeName(i) || !isVerb(phrase.word(i), lexicon)));
  }

  private static boolean isVerb(String word, Lexicon lexicon) {
    return lexicon.hasStem(word) || Fields.isUnit(word) || Glue.isCost(word);
  }
}
