package dev.foundgine.grounding;

import dev.foundgine.model.Alias;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far one reading has got, what that has cost, and what each word was taken for. A rule gets
 * past a word only by saying what it means, so no word is ever dropped.
 *
 * @param toll what it costs to attach the next condition further out than the noun that just ended
 */
record Cursor(
    Search search, Phrase phrase, int position, int cost, int toll, @Nullable Note notes) {

  /** What some words were taken for, or a doubt; linked to the note before it. */
  record Note(
      int start,
      int end,
      String meaning,
      @Nullable Match match,
      boolean doubt,
      @Nullable Note previous) {

    /** The weight of the alias that the words are, if they are one and it has one. */
    Optional<Integer> weight() {
      return Optional.ofNullable(match).map(Match::alias).map(Alias::weight);
    }
  }

  String word() {
    return phrase.word(position);
  }

  boolean isAtEnd() {
    return position == phrase.size();
  }

  List<Match> matches() {
    return phrase.matches(position);
  }

  Cursor take(int end, String meaning) {
    return take(end, meaning, null);
  }

  Cursor next(String meaning) {
    return take(position + 1, meaning);
  }

  /** Takes a match whose entity is where {@code route} ends. */
  Cursor take(Match match, Route route) {
    var taken =
        take(match.end(), match.term().describe(route.describe()), match)
            .pay(match.cost() + route.cost());
    return taken.doubtIf(match.doubt() != null, String.valueOf(match.doubt()));
  }

  Cursor take(Match match) {
    return take(match, Route.at(match.entity()));
  }

  private Cursor take(int end, String meaning, @Nullable Match match) {
    search.reached(end);
    int split = phrase.isInsideName(end) ? Cost.CLEAR + Cost.TRACE : 0;
    return new Cursor(
        search,
        phrase,
        end,
        cost + split,
        0,
        new Note(position, end, meaning, match, false, notes));
  }

  /** Adds to what the last words were taken for. */
  Cursor remark(String more) {
    return new Cursor(search, phrase, position, cost, toll, remarked(notes, more));
  }

  private static @Nullable Note remarked(@Nullable Note note, String more) {
    if (note == null) {
      return null;
    }
    return note.doubt()
        ? new Note(
            note.start(), note.end(), note.meaning(), null, true, remarked(note.previous(), more))
        : new Note(
            note.start(),
            note.end(),
            note.meaning() + " (" + more + ")",
            note.match(),
            false,
            note.previous());
  }

  Cursor pay(int more) {
    return new Cursor(search, phrase, position, cost + more, toll, notes);
  }

  Cursor withToll(int amount) {
    return new Cursor(search, phrase, position, cost, amount, notes);
  }

  /** This reading, to be offered as a question but never given as the answer. */
  Cursor doubt(String why) {
    return new Cursor(
        search, phrase, position, cost, toll, new Note(position, position, why, null, true, notes));
  }

  Cursor doubtIf(boolean doubtful, String why) {
    return doubtful ? doubt(why) : this;
  }

  boolean sees(Keyword keyword) {
    return phrase.end(keyword, position) > 0;
  }

  /** Goes on after {@code keyword}, if it comes next. */
  void on(Keyword keyword, Consumer<Cursor> then) {
    if (sees(keyword)) {
      then.accept(past(keyword));
    }
  }

  /** Past {@code keyword} if it comes next, and otherwise still here. */
  Cursor past(Keyword keyword) {
    return sees(keyword) ? take(phrase.end(keyword, position), keyword.meaning()) : this;
  }

  /** Goes on from here, and also after {@code keyword} if it comes next. */
  void maybe(Keyword keyword, Consumer<Cursor> then) {
    then.accept(this);
    on(keyword, then);
  }

  /** Goes on from here, and after each further {@code keyword} that follows. */
  void many(Keyword keyword, Consumer<Cursor> then) {
    then.accept(this);
    on(keyword, next -> next.many(keyword, then));
  }

  /** Goes on when no cheaper reading is left to try. */
  void later(Runnable work) {
    search.defer(cost, work);
  }

  <T> void choose(List<Option<T>> options, Then<T> then) {
    search.choose(options, then);
  }

  List<Note> allNotes() {
    return Stream.iterate(notes, Objects::nonNull, Note::previous).toList().reversed();
  }
}
