package dev.foundgine.grounding;

import dev.foundgine.model.Alias;
import dev.foundgine.model.Declared;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Every word for something that one role may see. */
final class Lexicon {
  private static final int LONGEST_NAME = 7;
  private static final List<String> NEGATING_PREFIXES = List.of("un", "in", "non");
  private static final Set<String> PREPOSITIONS = Set.of("in", "on", "of", "per", "at", "to", "by");

  /** Too vague to stand for a longer name that ends in them. */
  private static final Set<String> VAGUE = Set.of("item", "detail", "type", "record", "entry");

  /** What people also call the fields that nearly every database has. */
  private static final Map<String, List<String>> USUAL_NAMES =
      Map.of(
          "email", List.of("email address"),
          "phone", List.of("phone number", "telephone", "telephone number"),
          "fax", List.of("fax number"),
          "postalcode", List.of("zip code", "zip", "postcode"),
          "birthdate", List.of("date of birth"),
          "lastname", List.of("surname"),
          "homepage", List.of("website"));

  private record Entry(
      Term term, String spelling, @Nullable Alias alias, int cost, @Nullable String doubt) {}

  private final Schema schema;
  private final Map<String, List<Entry>> entries = new HashMap<>();
  private final Map<String, List<Entry>> participles = new HashMap<>();
  private final Set<String> stems = new HashSet<>();
  private final Set<String> vocabulary = new TreeSet<>();

  Lexicon(Schema schema) {
    this.schema = schema;

    for (var entity : schema.entities()) {
      addEntity(entity);
      schema.members(entity).forEach(member -> addMember(entity, member));
    }
  }

  private void addEntity(Entity entity) {
    var thing = new Term.Thing(entity);
    addNames(thing, entity);
    var words = English.words(entity.name());
    if (words.size() > 1) {
      var head = English.head(entity);
      var doubt =
          VAGUE.contains(head)
              ? Names.quote(words.getLast()) + " is only a part of the name " + entity.name() + "."
              : null;
      add(List.of(words.getLast()), thing, null, Cost.LARGE + Cost.SLIGHT, doubt);
    }
  }

  private void addMember(Entity entity, Member member) {
    var part = new Term.Part(entity, member);
    addNames(part, member);
    switch (member) {
      case Member.Field field -> addField(entity, field);
      case Member.Predicate predicate -> addFlag(entity, predicate, Condition.is(predicate, true));
      case Member.Join join when !join.many() && join.on().size() == 1 -> {
        // Where the column is called reportsTo or shipVia, people call the relationship that too.
        var column = English.words(join.on().getFirst().mine());
        if (!column.isEmpty() && PREPOSITIONS.contains(column.getLast())) {
          add(column, part, null, 0, null);
        }
      }
      case Member.Relationship relationship -> {}
      case Member.Measure measure -> {}
      case Member.Ranking ranking -> {}
    }
  }

  private void addField(Entity entity, Member.Field field) {
    addShortNames(entity, field);
    addValues(entity, field);
    var words = English.words(field.name());
    if (field.type().is(Type.Kind.BOOL)) {
      addFlag(entity, field, Condition.is(field, true));
    } else if (Fields.isIntegerFlag(field)) {
      addFlag(entity, field, Fields.isPositive(field));
    } else if (field.type().isNumber()
        && words.size() == 3
        && PREPOSITIONS.contains(words.get(1))) {
      var quality = new Term.Quality(entity, field, Fields.isPositive(field));
      add(words.subList(1, 3), quality, null, 0, null);
      if (words.get(1).equals("in")) {
        add(List.of("out", "of", words.getLast()), opposite(quality).orElseThrow(), null, 0, null);
      }
    } else if (field.type().isPointInTime() && Fields.event(field).size() == 1) {
      var happened = new Term.Quality(entity, field, Fields.isPresent(field));
      participles
          .computeIfAbsent(English.stem(Fields.event(field).getFirst()), stem -> new ArrayList<>())
          .add(new Entry(happened, "", null, Cost.LARGE, null));
    }
  }

  /** "Price" for unitPrice, "units" for unitsInStock, "id" for orderId, "name" for the label. */
  private void addShortNames(Entity entity, Member.Field field) {
    var part = new Term.Part(entity, field);
    var words = English.words(field.name());
    if (entity.label().filter(field::equals).isPresent()) {
      add(List.of("name"), part, null, Cost.TRACE, null);
    }
    USUAL_NAMES
        .getOrDefault(String.join("", words), List.of())
        .forEach(name -> add(English.words(name), part, null, Cost.TRACE, null));
    if (words.size() < 2 || schema.isReference(entity, field)) {
      return;
    }
    if (English.key(words.getFirst()).equals(English.head(entity))) {
      add(words.subList(1, words.size()), part, null, Cost.TRACE, null);
    }
    int partial = Cost.CLEAR + Cost.TRACE;
    int preposition = 1;
    while (preposition < words.size() && !PREPOSITIONS.contains(words.get(preposition))) {
      preposition++;
    }
    for (int from = 0; from < preposition; from++) {
      if (from > 0 || preposition < words.size()) {
        add(words.subList(from, preposition), part, null, partial, null);
      }
    }
    if (preposition + 1 < words.size() && words.get(preposition).equals("in")) {
      add(words.subList(preposition + 1, words.size()), part, null, partial, null);
    }
    if (field.type().isPointInTime() && PREPOSITIONS.contains(words.getLast())) {
      add(Lists.plus(Fields.event(field), "date"), part, null, Cost.TRACE, null);
      add(List.of("date"), part, null, partial, null);
    } else if (field.type().isNumber() && Fields.isUnit(words.getLast())) {
      add(words.subList(0, words.size() - 1), part, null, partial, null);
    }
  }

  private void addValues(Entity entity, Member.Field field) {
    var values = new LinkedHashSet<>(field.vocabulary().values());
    values.addAll(field.vocabulary().synonyms().keySet());
    for (var value : values) {
      var term = new Term.Value(entity, field, List.of(value));
      var synonyms = field.vocabulary().synonyms().getOrDefault(value, List.of());
      for (var name : Lists.plus(synonyms, value)) {
        var words = Token.split(name).stream().map(Token::word).toList();
        if (name.chars().anyMatch(Character::isLetter)) {
          add(words, term, null, 0, null);
          vocabulary.add(name);
        }
      }
    }
  }

  private void addFlag(Entity entity, Member member, Condition condition) {
    var quality = new Term.Quality(entity, member, condition);
    addNames(quality, member);
    var words = English.words(member.name());
    if (words.size() > 1 && Set.of("is", "has").contains(words.getFirst())) {
      int cost = words.getFirst().equals("is") ? 0 : Cost.LARGE;
      add(words.subList(1, words.size()), quality, null, cost, null);
    }
  }

  private void addNames(Term term, Declared thing) {
    var words = English.words(thing.name());
    add(words, term, null, 0, null);
    vocabulary.add(String.join(" ", words));
    English.stems(thing).forEach(stems::add);
    for (var alias : thing.declaration().aliases()) {
      // As in an intent, a declared name comes before an alias of its own scope.
      boolean shadowed =
          term instanceof Term.Thing
              ? schema.declares(alias.name())
              : term.entity().members().declared(alias.name()).isPresent();
      add(English.words(alias.name()), term, alias, shadowed ? Cost.CLEAR : 0, null);
      vocabulary.add(alias.name());
    }
  }

  private void add(
      List<String> words, Term term, @Nullable Alias alias, int cost, @Nullable String doubt) {
    if (words.isEmpty()) {
      return;
    }
    var entry = new Entry(term, String.join("", words), alias, cost, doubt);
    for (var key : new HashSet<>(List.of(English.key(words), English.key(entry.spelling())))) {
      entries.computeIfAbsent(key, first -> new ArrayList<>()).add(entry);
    }
  }

  /** Every meaning of every run of {@code tokens}. */
  List<Match> matches(List<Token> tokens) {
    var matches = new ArrayList<Match>();
    for (int start = 0; start < tokens.size(); start++) {
      for (int end = start + 1; end <= Math.min(tokens.size(), start + LONGEST_NAME); end++) {
        var found = meanings(tokens.subList(start, end));
        if (end == start + 1 && found.isEmpty()) {
          found = opposites(tokens.get(start).word());
        }
        if (end == start + 1) {
          found = Lists.join(found, asParticiple(tokens.get(start).word()));
        }
        for (var entry : found) {
          matches.add(
              new Match(start, end, entry.term(), entry.alias(), entry.cost(), entry.doubt()));
        }
      }
    }
    var whole = matches.stream().filter(match -> namesEntity(match) && match.cost() == 0).toList();
    // The "orders" of "purchase orders" is no part of another entity's name.
    matches.removeIf(
        part ->
            namesEntity(part)
                && part.cost() > Cost.CLEAR
                && whole.stream()
                    .anyMatch(name -> name.start() < part.start() && part.end() <= name.end()));
    return matches;
  }

  private static boolean namesEntity(Match match) {
    return match.term() instanceof Term.Thing;
  }

  private List<Entry> meanings(List<Token> tokens) {
    var words = tokens.stream().map(Token::word).toList();
    var spelling = String.join("", words).replace(" ", "");
    var found = entries.getOrDefault(English.key(words).replace(" ", ""), List.of());
    var best = new IdentityHashMap<Term, Entry>();
    // "POs" is the alias POs, with its own weight, rather than the plural of the alias PO.
    var preferred =
        Comparator.<Entry, Integer>comparing(Entry::cost)
            .thenComparing(entry -> !entry.spelling().equals(spelling));
    for (var entry : found) {
      if (fits(entry, tokens, spelling)) {
        best.merge(entry.term(), entry, (a, b) -> preferred.compare(a, b) <= 0 ? a : b);
      }
    }
    return found.stream().filter(entry -> entry.equals(best.get(entry.term()))).toList();
  }

  /** Keeps "was" from being Washington, and "or" from being Oregon. */
  private static boolean fits(Entry entry, List<Token> tokens, String spelling) {
    var first = tokens.getFirst();
    boolean structural = first.kind() != Token.Kind.QUOTED && Keyword.isStructural(first.word());
    boolean exact = entry.spelling().equals(spelling);
    if (!(entry.term() instanceof Term.Value value)) {
      return exact || !structural;
    }
    if (structural && tokens.size() == 1) {
      return first.isCapitalized() && first.from() > 0 && value.spellings().contains(first.text());
    }
    return exact || entry.spelling().length() > 2;
  }

  private List<Entry> asParticiple(String word) {
    return English.isParticiple(word)
        ? participles.getOrDefault(English.stem(word), List.of())
        : List.of();
  }

  /** "Unpaid" where the model knows "paid". */
  private List<Entry> opposites(String word) {
    var opposites = new ArrayList<Entry>();
    for (var prefix : NEGATING_PREFIXES) {
      if (word.startsWith(prefix) && word.length() > prefix.length() + 3) {
        var rest = word.substring(prefix.length());
        var known = entries.getOrDefault(English.key(rest), List.of());
        for (var entry : Lists.join(known, asParticiple(rest))) {
          // "Indirect" is not direct, but "informal" and "insane" are words of their own.
          if (!prefix.equals("in") || rest.matches("active|valid|complete|eligible|direct")) {
            opposite(entry.term())
                .map(term -> new Entry(term, word, entry.alias(), entry.cost(), entry.doubt()))
                .ifPresent(opposites::add);
          }
        }
      }
    }
    return opposites;
  }

  private static Optional<Term> opposite(Term term) {
    if (term instanceof Term.Quality(var entity, var member, var condition)) {
      return Optional.of(new Term.Quality(entity, member, Condition.not(condition)));
    }
    return term instanceof Term.Value(var entity, var field, var spellings)
        ? Optional.of(
            new Term.Quality(entity, field, Condition.not(Condition.oneOf(field, spellings))))
        : Optional.empty();
  }

  /** Whether {@code word} is a form of a word in some name, as "shipped" is of shipCountry. */
  boolean hasStem(String word) {
    return English.kin(word).stream().anyMatch(stems::contains);
  }

  /** The known word that {@code word} is most likely a slip for. */
  Optional<String> closest(String word) {
    return Names.closest(word, vocabulary)
        .or(() -> Names.closest(English.key(Token.fold(word)), vocabulary))
        .filter(known -> !known.equalsIgnoreCase(word));
  }
}
