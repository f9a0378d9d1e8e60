package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A phrase's tokens, with every keyword and every meaning that starts at each. */
final class Phrase {
  private final String text;
  private final List<Token> tokens;
  private final List<Match> matches;
  private final List<List<Match>> matchesAt = new ArrayList<>();
  private final List<Map<Keyword, Integer>> keywordsAt = new ArrayList<>();
  private final boolean[] inside;
  private final boolean[] matched;
  private final boolean[] spelled;

  Phrase(String text, List<Token> tokens, List<Match> matches) {
    this.text = text;
    this.tokens = tokens;
    this.matches = matches;
    inside = new boolean[tokens.size() + 1];
    matched = new boolean[tokens.size()];
    spelled = new boolean[tokens.size()];
    for (int i = 0; i <= tokens.size(); i++) {
      matchesAt.add(new ArrayList<>());
      keywordsAt.add(keywords(i));
    }
    for (var match : matches) {
      matchesAt.get(match.start()).add(match);
      if (!(match.term() instanceof Term.Quality) || match.cost() < Cost.LARGE) {
        Arrays.fill(matched, match.start(), match.end(), true);
      }
      if (match.cost() <= Cost.TRACE) {
        Arrays.fill(inside, match.start() + 1, match.end(), true);
      }
    }
  }

  private Map<Keyword, Integer> keywords(int start) {
    var ends = new EnumMap<Keyword, Integer>(Keyword.class);
    for (var spelling : Keyword.startingWith(word(start))) {
      int end = start + spelling.words().size();
      if (IntStream.range(start, end)
          .allMatch(i -> word(i).equals(spelling.words().get(i - start)))) {
        ends.merge(spelling.keyword(), end, Math::max);
        Arrays.fill(spelled, start, end, true);
        Arrays.fill(inside, start + 1, end, true);
      }
    }
    return ends;
  }

  Phrase with(List<Match> more) {
    return new Phrase(text, tokens, Lists.join(matches, more));
  }

  int size() {
    return tokens.size();
  }

  Token token(int index) {
    return tokens.get(index);
  }

  /** Empty for a quotation, which is never grammar, and outside the phrase. */
  String word(int index) {
    return index < 0 || index >= size() || token(index).kind() == Token.Kind.QUOTED
        ? ""
        : token(index).word();
  }

  /** What was typed, without the quotes if it is one quotation. */
  String text(int start, int end) {
    return end == start + 1
        ? token(start).text()
        : text.substring(token(start).from(), token(end - 1).to());
  }

  List<Match> matches() {
    return matches;
  }

  List<Match> matches(int start) {
    return matchesAt.get(start);
  }

  /** Where the longest spelling of {@code keyword} at {@code start} ends; 0 if there is none. */
  int end(Keyword keyword, int start) {
    return start < 0 ? 0 : keywordsAt.get(start).getOrDefault(keyword, 0);
  }

  /** Whether a break before this token would cut a name of several words. */
  boolean isInsideName(int index) {
    return inside[index];
  }

  boolean isMatched(int index) {
    return matched[index];
  }

  /** Whether the grammar has a use for the token in every model. */
  boolean isGrammar(int index) {
    return spelled[index]
        || token(index).kind() == Token.Kind.NUMBER
        || Numbers.isNumber(word(index))
        || Periods.isTimeWord(word(index))
        || Degree.isDegree(word(index));
  }

  /** Whether it is written as a name is, other than by starting the phrase. */
  boolean looksLikeName(int index) {
    return token(index).kind() == Token.Kind.QUOTED
        || (token(index).isCapitalized() && (index > 0 || !isGrammar(index)));
  }

  /** The entities that the phrase names, or else can only be about. */
  List<Entity> subjects() {
    var named = new LinkedHashSet<Entity>();
    var owners = new LinkedHashMap<Integer, Set<Entity>>();
    for (var match : matches) {
      if (match.term() instanceof Term.Thing) {
        named.add(match.entity());
      } else if (match.member(Member.Relationship.class).isEmpty()) {
        owners.computeIfAbsent(match.start(), start -> new LinkedHashSet<>()).add(match.entity());
      }
    }
    owners.values().stream().filter(few -> few.size() <= 4).forEach(named::addAll);
    return List.copyOf(named);
  }

  /** The runs of tokens that pass {@code test}, each as its start and end. */
  List<Span> runs(IntPredicate test) {
    var runs = new ArrayList<Span>();
    for (int end = 0; end < size(); end++) {
      int start = end;
      while (end < size() && test.test(end)) {
        end++;
      }
      if (end > start) {
        runs.add(new Span(start, end));
      }
    }
    return runs;
  }

  record Span(int start, int end) {}
}
