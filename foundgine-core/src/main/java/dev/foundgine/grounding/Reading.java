package dev.foundgine.grounding;

import dev.foundgine.syntax.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One whole meaning of a phrase.
 *
 * @param doubts why it may not be taken without asking
 */
record Reading(Map<String, Object> intent, int cost, List<Cursor.Note> notes, List<String> doubts) {

  static Reading of(Intents.Written written, Cursor end) {
    var notes = end.allNotes();
    var doubts =
        Stream.concat(
            notes.stream().filter(Cursor.Note::doubt).map(Cursor.Note::meaning),
            Stream.ofNullable(written.doubt()));
    return new Reading(
        written.intent(),
        end.cost(),
        notes.stream().filter(note -> !note.doubt()).toList(),
        doubts.distinct().toList());
  }

  BigDecimal score() {
    return BigDecimal.valueOf(Math.clamp(100L - cost, 0, 100), 2);
  }

  /** The aliases on this reading's own path whose weights are under {@code minimum}. */
  List<Cursor.Note> weakAliases(@Nullable Integer minimum) {
    return notes.stream()
        .filter(note -> minimum != null && note.weight().filter(each -> each < minimum).isPresent())
        .toList();
  }

  /** What each word was taken for. */
  List<Map<String, Object>> words(Phrase phrase) {
    var words = new ArrayList<Map<String, Object>>();
    int fillerStart = -1;
    for (var note : notes) {
      boolean filler = note.meaning().equals("filler");
      if (filler && fillerStart >= 0) {
        words.removeLast();
      } else {
        fillerStart = filler ? note.start() : -1;
      }
      var match = note.match();
      var weight = note.weight().orElse(null);
      words.add(
          Json.object(
              "text",
              phrase.text(filler ? fillerStart : note.start(), note.end()),
              "means",
              note.meaning(),
              "scope",
              weight == null || match == null ? null : match.term().scope(),
              "weight",
              weight));
    }
    return words;
  }
}
