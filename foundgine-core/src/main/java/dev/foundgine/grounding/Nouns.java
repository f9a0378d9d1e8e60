package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a noun with what comes before it: "our top 5 Texas suppliers", "order 10248". */
record Nouns(Grammar grammar) {
  private static final int MOST_WORDS_BEFORE = 10;

  /** A noun before anything is said of it, and how to get past its word. */
  private record Head(Noun noun, UnaryOperator<Cursor> take) {}

  /** The phrase's subject. */
  void subject(Cursor start, Then<Noun> then) {
    start.many(
        Keyword.EVERY,
        at -> {
          if (at.position() == start.position() || !start.word().equals("of")) {
            read(this::subjects, at, then);
          }
        });
  }

  /** Rows that are related to those of {@code outer}. */
  void related(Noun outer, Cursor at, Then<Noun> then) {
    read(here -> relatives(outer, here), at, then);
  }

  /** Some of the very rows of {@code outer}: "except those …", "but not cancelled orders". */
  void same(Noun outer, Cursor at, Then<Noun> then) {
    var own = Route.at(outer.entity());
    read(
        here -> {
          var heads = new ArrayList<Head>();
          if (here.sees(Keyword.ONES)) {
            var form = here.word().equals("one") ? Noun.Form.SINGULAR : Noun.Form.PLURAL;
            heads.add(new Head(Noun.of(own, form), c -> c.past(Keyword.ONES)));
          }
          things(here)
              .filter(match -> match.entity().equals(outer.entity()))
              .forEach(match -> heads.add(head(here, match, own)));
          return heads;
        },
        at,
        then);
  }

  private void read(Function<Cursor, List<Head>> headsAt, Cursor start, Then<Noun> then) {
    start.maybe(Keyword.ARTICLE, at -> fromEachHead(headsAt, at, then));
    start.on(
        Keyword.MINE,
        at ->
            fromEachHead(
                headsAt,
                at,
                (noun, next) ->
                    then.accept(
                        noun,
                        next.doubtIf(
                            !grammar.schema().isRestricted(noun.entity()),
                            "No rule says which rows of "
                                + noun.entity()
                                + " are the caller's."))));
  }

  /** What a word before the noun means depends on the noun, so that is chosen first. */
  private void fromEachHead(Function<Cursor, List<Head>> headsAt, Cursor at, Then<Noun> then) {
    int last = Math.min(at.phrase().size() - 1, at.position() + MOST_WORDS_BEFORE);
    for (int place = at.position(); place <= last; place++) {
      int position = place;
      var ahead = new Cursor(at.search(), at.phrase(), place, 0, 0, null);
      var options =
          headsAt.apply(ahead).stream()
              .map(head -> new Option<>(head, at.pay(head.noun().route().cost())))
              .toList();
      at.choose(
          options,
          (head, from) ->
              before(
                  head.noun(),
                  position,
                  from.pay(-head.noun().route().cost()),
                  (noun, c) -> key(noun, head.take().apply(c), then)));
      if (ahead.sees(Keyword.RELATIVE)
          || (ahead.word().matches("with|from|by")
              && place > 0
              && !ahead.phrase().isMatched(place))) {
        return;
      }
    }
  }

  private static Stream<Match> things(Cursor at) {
    return at.matches().stream().filter(match -> match.term() instanceof Term.Thing);
  }

  private static Noun.Form form(Cursor at, Match match) {
    var phrase = at.phrase();
    boolean each = phrase.word(match.start() - 1).matches("each|every");
    return each || English.isPlural(phrase.word(match.end() - 1))
        ? Noun.Form.PLURAL
        : Noun.Form.SINGULAR;
  }

  private static Head head(Cursor at, Match match, Route route) {
    return new Head(Noun.of(route, form(at, match)), c -> c.take(match, route));
  }

  private List<Head> subjects(Cursor at) {
    var heads = new ArrayList<Head>();
    for (var match : at.matches()) {
      var own = Route.at(match.entity());
      boolean plural = English.isPlural(at.phrase().word(match.end() - 1));
      if (match.term() instanceof Term.Thing) {
        heads.add(head(at, match, own));
      } else if (match.term() instanceof Term.Label label) {
        var named = new Condition.Named(label);
        heads.add(
            new Head(
                Noun.of(own, Noun.Form.NAME).preceded(named), c -> c.take(match).pay(Cost.SLIGHT)));
        if (plural) {
          heads.addAll(members(match, named));
        }
      } else if (match.term() instanceof Term.Value value && match.cost() == 0) {
        // "Sales representatives" are the rows that hold that value; "po-7734" is the row it keys.
        boolean key =
            match.entity().key().contains(value.field())
                || English.head(value.field()).matches("code|number|sku|isbn|email|username");
        var rows = Noun.of(own, key ? Noun.Form.SINGULAR : Noun.Form.PLURAL);
        var typed = at.phrase().text(match.start(), match.end());
        if (key || (plural && value.spellings().stream().noneMatch(typed::equalsIgnoreCase))) {
          var condition = Condition.oneOf(value.field(), value.spellings());
          heads.add(new Head(rows.preceded(condition), c -> c.take(match).pay(Cost.LARGE)));
        }
      }
    }
    return heads;
  }

  /** "Beverages" may be the category, or the products in it. */
  private List<Head> members(Match match, Condition named) {
    var schema = grammar.schema();
    var why = "A name alone does not say which rows are meant.";
    return schema.members(match.entity(), Member.Join.class).stream()
        .filter(Member.Join::many)
        .flatMap(join -> schema.reverse(schema.route(match.entity(), join)).stream())
        .map(
            up ->
                new Head(
                    Noun.of(Route.at(up.from()), Noun.Form.PLURAL)
                        .preceded(Condition.along(up, named, Condition.Use.FILTER)),
                    c -> c.take(match, up).pay(Cost.CLEAR).doubt(why)))
        .toList();
  }

  /** A word that names a relationship is that relationship, and has that alias's weight. */
  private List<Head> relatives(Noun outer, Cursor at) {
    var schema = grammar.schema();
    var from = outer.entity();
    var heads = new ArrayList<Head>();
    var direct = new HashSet<Map.Entry<Entity, Integer>>();
    for (var match : at.matches()) {
      var relationship = match.member(Member.Relationship.class);
      if (relationship.isPresent() && match.entity().equals(from)) {
        var route = schema.route(from, relationship.get());
        heads.add(new Head(Noun.of(route, form(at, match)), c -> c.take(match)));
        direct.add(Map.entry(route.to(), match.end()));
      }
    }
    for (var match : things(at).toList()) {
      var routes = schema.routes(from, match.entity());
      if (routes.isEmpty() && schema.connects(from, match.entity())) {
        at.search().runOutOfHops();
      }
      // An entity's name for its own kind says nothing of which way the relationship runs.
      if (!direct.contains(Map.entry(match.entity(), match.end())) || match.entity().equals(from)) {
        routes.stream()
            .filter(route -> route.hops().size() == 1 || !outer.leadsBack(route))
            .forEach(route -> heads.add(head(at, match, route)));
      }
    }
    return heads;
  }

  private void before(Noun noun, int head, Cursor at, Then<Noun> then) {
    if (at.position() >= head) {
      if (at.position() == head) {
        then.accept(noun, at);
      }
      return;
    }
    if (noun.form() == Noun.Form.NAME) {
      return;
    }
    Then<Noun> more =
        (longer, next) -> {
          if (next.position() <= head) {
            next.later(() -> before(longer, head, next.past(Keyword.COMMA), then));
          }
        };
    grammar.ranks().before(noun, at, more);
    grammar
        .clauses()
        .before(noun, at, (condition, next) -> more.accept(noun.preceded(condition), next));
    if (IntStream.range(at.position(), head).anyMatch(i -> at.phrase().word(i).equals("'s"))) {
      owner(noun, head, at, more);
    }
  }

  /** "Our top supplier's …". */
  private void owner(Noun noun, int head, Cursor at, Then<Noun> then) {
    fromEachHead(
        here -> here.position() < head ? relatives(noun, here) : List.of(),
        at,
        (owner, end) ->
            grammar
                .clauses()
                .names(
                    owner,
                    end,
                    (named, c) ->
                        c.on(
                            Keyword.POSSESSIVE,
                            next -> {
                              if (named.isCondition()) {
                                var use = Condition.Use.FILTER;
                                then.accept(
                                    noun.preceded(
                                        Condition.along(named.route(), named.condition(), use)),
                                    next);
                              }
                            })));
  }

  /** The noun alone, and with a key after it: "order 10248", "orders #1, #2 and #3". */
  private void key(Noun noun, Cursor at, Then<Noun> then) {
    then.accept(noun, at);
    var key = grammar.schema().key(noun.entity());
    boolean year = noun.form() == Noun.Form.PLURAL && Periods.isYear(at.word());
    if (key.size() != 1 || year || noun.form() == Noun.Form.NAME || noun.rank() != null) {
      return;
    }
    // A number that people use, as orderNumber is, competes with the key.
    var numbers =
        grammar.schema().fields(noun.entity()).stream()
            .filter(
                field ->
                    English.head(field).matches("number|no")
                        && Fields.mentions(field, English.stems(noun.entity().name())));
    Stream.concat(key.stream(), numbers)
        .distinct()
        .forEach(
            field ->
                keys(
                    field,
                    List.of(),
                    at,
                    (values, next) ->
                        then.accept(noun.preceded(Condition.oneOf(field, values)), next)));
  }

  private static void keys(
      Member.Field key, List<Object> known, Cursor start, Then<List<Object>> then) {
    var at = start.past(Keyword.NUMBERED);
    if (at.isAtEnd()) {
      return;
    }
    var token = at.phrase().token(at.position());
    Object value;
    if (token.word().matches("\\d{1,18}")
        && Fields.holds(key.type(), new BigDecimal(token.word()))) {
      value = new BigDecimal(token.word());
    } else if ((key.type().is(Type.Kind.TEXT) && token.word().matches("\\d+"))
        || (key.type().is(Type.Kind.UUID)
            && token.word().matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"))) {
      value = token.text();
    } else {
      return;
    }
    var values = Lists.plus(known, value);
    var next = at.next(key.name() + " = " + value);
    then.accept(values, next);
    var after = next.past(Keyword.COMMA).past(Keyword.AND).past(Keyword.OR);
    if (after.position() > next.position()) {
      keys(key, values, after, then);
    }
  }
}
