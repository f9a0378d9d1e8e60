package dev.foundgine.grounding;

import dev.foundgine.model.Declared;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The small words that tie a condition to its noun: "that have not been shipped to".
 *
 * @param preposition empty if there is none
 * @param verb a verb that has to be borne out by a name in the condition; empty if there is none
 */
record Glue(Set<Keyword> seen, String preposition, String verb) {
  static final Glue NONE = new Glue(Set.of(), "", "");

  /** For a condition that comes before its noun, which no keyword can be mistaken for. */
  static final Glue ATTRIBUTIVE = new Glue(Set.of(Keyword.FIRST), "", "");

  private static final List<Keyword> NEGATIONS =
      List.of(Keyword.NOT, Keyword.WITHOUT, Keyword.EXCEPT, Keyword.NEITHER);
  private static final List<Keyword> FILLERS =
      List.of(
          Keyword.RELATIVE,
          Keyword.WHOSE,
          Keyword.BE,
          Keyword.DO,
          Keyword.HAVE,
          Keyword.WE,
          Keyword.ADVERB);
  private static final Set<String> SALES = English.stems("order sale purchase invoice transaction");
  private static final Set<String> SALES_AND_SELLERS =
      English.stems("order sale purchase invoice transaction supplier vendor seller");
  private static final Set<String> DESTINATIONS = English.stems("to destination dest dst target");
  private static final Set<String> DELIVERIES = English.stems("ship delivery recipient arrival");

  /** Every way to read glue from here on, the empty one included. */
  void read(Lexicon lexicon, Cursor at, Then<Glue> then) {
    then.accept(this, at);
    for (var negation : NEGATIONS) {
      // "With no late orders" has none; "with non-late orders" has some.
      if (!isNegated() && (preposition.isEmpty() || at.word().matches("no|neither"))) {
        at.on(negation, next -> with(negation).read(lexicon, next, then));
      }
    }
    if (!preposition.isEmpty()) {
      return;
    }
    at.on(Keyword.PREPOSITION, next -> new Glue(seen, at.word(), verb).read(lexicon, next, then));
    if (hasVerb()) {
      return;
    }
    FILLERS.forEach(filler -> at.on(filler, next -> with(filler).read(lexicon, next, then)));
    at.on(Keyword.VERB, next -> with(Keyword.VERB).read(lexicon, next.pay(Cost.CLEAR), then));
    at.on(
        Keyword.TRADE,
        next -> new Glue(with(Keyword.TRADE).seen, "", at.word()).read(lexicon, next, then));
    if (isVerb(lexicon, at)) {
      new Glue(seen, "", at.word()).read(lexicon, at.next("a verb for what follows"), then);
    }
  }

  private boolean isVerb(Lexicon lexicon, Cursor at) {
    var word = at.word();
    boolean inflected = English.isParticiple(word) || word.endsWith("ing") || word.equals("due");
    boolean namesRows = at.matches().stream().anyMatch(m -> m.term() instanceof Term.Thing);
    boolean finite =
        has(Keyword.DO)
            || (has(Keyword.RELATIVE) && seen.size() == 1)
            || (seen.isEmpty() && !namesRows);
    return (inflected || finite)
        && !Keyword.isStructural(word)
        && (lexicon.hasStem(word) || isCost(word));
  }

  static boolean isCost(String verb) {
    return verb.matches("costs?|costing|priced|worth");
  }

  Glue with(Keyword keyword) {
    var more = new HashSet<>(seen);
    more.add(keyword);
    return new Glue(more, preposition, verb);
  }

  Glue positive() {
    var rest = new HashSet<>(seen);
    NEGATIONS.forEach(rest::remove);
    if (has(Keyword.WITHOUT)) {
      rest.add(Keyword.HAVE);
    }
    if (isNegated()) {
      rest.add(Keyword.BE);
    }
    return new Glue(rest, preposition, verb);
  }

  boolean has(Keyword keyword) {
    return seen.contains(keyword);
  }

  boolean isAttributive() {
    return has(Keyword.FIRST);
  }

  boolean isNegated() {
    return NEGATIONS.stream().anyMatch(seen::contains);
  }

  boolean hasVerb() {
    return !verb.isEmpty() || has(Keyword.VERB);
  }

  boolean isAboutMoney() {
    return isCost(verb);
  }

  /** Whether it speaks of having something: "with", "have", "without", "no". */
  boolean isHaving() {
    return preposition.equals("with")
        || (preposition.isEmpty() && !hasVerb() && (has(Keyword.HAVE) || has(Keyword.WITHOUT)));
  }

  /** Whether what follows may be something other than the noun itself. */
  boolean relates() {
    return !preposition.isEmpty() || hasVerb() || isHaving();
  }

  /** Whether it says what the noun is, or is not. */
  boolean equates() {
    return !relates() && (has(Keyword.BE) || isNegated());
  }

  Condition sign(Condition condition) {
    return isNegated() ? Condition.not(condition) : condition;
  }

  /** Whether the verb is a form of a word in the name of {@code thing}. */
  boolean names(Declared thing) {
    if (has(Keyword.TRADE)) {
      return Fields.mentions(thing, preposition.matches("by|from|") ? SALES_AND_SELLERS : SALES);
    }
    return !verb.isEmpty() && Fields.mentions(thing, English.kin(verb));
  }

  /**
   * The numbers that the verb is about: "priced" is unitPrice. But "ordered" is not unitsOnOrder,
   * and "rated" is not rentalRate where there is also a rating.
   */
  List<Member.Field> measures(Schema schema, Entity entity) {
    var named =
        schema.fields(entity).stream()
            .filter(field -> names(field) && !Fields.isTime(field))
            .toList();
    return has(Keyword.TRADE) || !schema.amounts(entity).containsAll(named)
        ? List.of()
        : named.stream().filter(field -> English.words(field.name()).size() < 3).toList();
  }

  /** Whether the verb is the deed that rows of {@code entity} record: ordering, not supplying. */
  boolean namesEvent(Entity entity) {
    var head = English.head(entity);
    return has(Keyword.TRADE)
        ? SALES.contains(English.stem(head))
        : !verb.isEmpty()
            && English.kin(verb).contains(English.stem(head))
            && (verb.startsWith(head) || !head.matches(".*(er|or|ee|ist|vet|cian)"));
  }

  /** Whether the verb, if there is one, is borne out on the way to {@code end}. */
  boolean fits(Route route, Declared end) {
    return verb.isEmpty()
        || names(end)
        || route.hops().stream().anyMatch(hop -> names(hop.join()) || names(hop.to()))
        || (!route.isEmpty() && names(route.from()) && !isAboutMoney())
        || namesEvent(route.from());
  }

  /** What it costs that "to" or "from" does not suit the names on the way to {@code end}. */
  int misfit(Route route, Declared end) {
    var names = Stream.concat(route.hops().stream().map(Model.Hop::join), Stream.of(end)).toList();
    boolean destination = names.stream().anyMatch(name -> Fields.mentions(name, DESTINATIONS));
    boolean delivery = names.stream().anyMatch(name -> Fields.mentions(name, DELIVERIES));
    return switch (preposition) {
      case "to" -> destination || delivery ? 0 : Cost.CLEAR;
      case "from" -> destination ? Cost.CLEAR : 0;
      default -> 0;
    };
  }
}
