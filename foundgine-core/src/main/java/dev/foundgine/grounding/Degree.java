package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An adjective that compares rows by a field which it does not name: "cheaper", "the newest". */
enum Degree {
  CHEAP(
      "cheaper|less expensive",
      "cheapest|least expensive",
      false,
      "price cost fee fare rate amount total"),
  DEAR(
      "more expensive|pricier|dearer|costlier",
      "most expensive|priciest|dearest|costliest",
      true,
      "price cost fee fare rate amount total"),
  HEAVY("heavier", "heaviest", true, "weight"),
  LIGHT("lighter", "lightest", false, "weight"),
  LONG("longer", "longest", true, "length duration minutes seconds milliseconds pages distance"),
  SHORT(
      "shorter", "shortest", false, "length duration minutes seconds milliseconds pages distance"),
  TALL("taller", "tallest", true, "height"),
  NEW("newer|younger|more recent", "newest|youngest|latest|most recent|last", true, ""),
  OLD("older", "oldest|earliest", false, "");

  private final String comparatives;
  private final String superlatives;
  private final boolean descending;
  private final String fieldWords;

  Degree(String comparatives, String superlatives, boolean descending, String fieldWords) {
    this.comparatives = comparatives;
    this.superlatives = superlatives;
    this.descending = descending;
    this.fieldWords = fieldWords;
  }

  private static final Set<String> WORDS =
      Stream.of(values())
          .flatMap(degree -> Stream.of(degree.comparatives, degree.superlatives))
          .flatMap(phrase -> Stream.of(phrase.split("[ |]")))
          .collect(Collectors.toUnmodifiableSet());

  static boolean isDegree(String word) {
    return WORDS.contains(word);
  }

  /** Whether rows that have more of this quality have greater values. */
  boolean isDescending() {
    return descending;
  }

  boolean isAboutTime() {
    return fieldWords.isEmpty();
  }

  static void comparative(Cursor at, Then<Degree> then) {
    Stream.of(values()).forEach(degree -> degree.read(degree.comparatives, at, then));
  }

  static void superlative(Cursor at, Then<Degree> then) {
    Stream.of(values()).forEach(degree -> degree.read(degree.superlatives, at, then));
  }

  private void read(String forms, Cursor at, Then<Degree> then) {
    if (!isDegree(at.word())) {
      return;
    }
    var phrases = List.of(forms.split("\\|"));
    var two = at.word() + " " + at.phrase().word(at.position() + 1);
    if (phrases.contains(at.word()) || phrases.contains(two)) {
      int end = at.position() + (phrases.contains(two) ? 2 : 1);
      then.accept(this, at.take(end, descending ? "descending" : "ascending"));
    }
  }

  /** The fields that the adjective, which ends just before {@code at}, could be about. */
  void fields(Schema schema, Entity entity, Cursor at, Then<Member.Field> then) {
    var options = new ArrayList<Option<Member.Field>>();
    if (isAboutTime()) {
      var dates = schema.dates(entity);
      var births = dates.stream().filter(Fields::isBirth).toList();
      var word = at.phrase().word(at.position() - 1);
      boolean ofAge = word.startsWith("young") || (word.startsWith("old") && !births.isEmpty());
      var meant = ofAge ? births : Fields.principal(entity, dates);
      for (var date : meant.isEmpty() ? dates : meant) {
        var why = Names.quote(word) + " does not say by which date.";
        options.add(new Option<>(date, at.doubtIf(meant.isEmpty(), why)));
      }
    } else {
      var stems = English.stems(fieldWords);
      for (var field : schema.amounts(entity)) {
        if (Fields.mentions(field, stems)) {
          // A film is long by its length sooner than by its rentalDuration, and cheap by its price.
          boolean plain =
              English.head(field).equals("price")
                  || (English.words(field.name()).size() == 1 && !Fields.isMoney(field));
          options.add(new Option<>(field, at.pay(plain ? 0 : Cost.CLEAR)));
        }
      }
    }
    at.choose(options, then);
  }
}
