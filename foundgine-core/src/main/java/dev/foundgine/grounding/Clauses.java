package dev.foundgine.grounding;

import java.util.List;
import java.util.TreeSet;

/** Attaches conditions to a noun, and works out how far each "not", "and" and "or" reaches. */
record Clauses(Grammar grammar) {
  /** More than a second route costs, so that "Germany or France" stays about one field. */
  private static final int NEW_SUBJECT = Cost.LARGE + Cost.SLIGHT;

  private enum Joiner {
    NONE,
    COMMA,
    AND,
    BUT,
    OR
  }

  /** A noun inside another's condition, with any number of conditions of its own. */
  void all(Noun noun, boolean mayPredicate, Cursor at, Then<Noun> then) {
    then.accept(noun, at);
    one(noun, mayPredicate, at, (longer, next) -> next.later(() -> all(longer, false, next, then)));
  }

  /** The noun alone, and with a name after it: "supplier Acme". */
  void names(Noun noun, Cursor at, Then<Noun> then) {
    then.accept(noun, at);
    grammar
        .values()
        .read(noun, Glue.NONE, at, (name, next) -> then.accept(noun.preceded(name), next));
  }

  /**
   * One more condition.
   *
   * @param mayPredicate whether a bare "is" or "has" can be about this noun. In "which orders from
   *     customers in Peru are late" it cannot be about the customers.
   */
  void one(Noun noun, boolean mayPredicate, Cursor start, Then<Noun> then) {
    boolean settled = !noun.route().isEmpty() && noun.isIdentified();
    joiner(
        start.pay(start.toll() + (settled ? Cost.LARGE : 0)),
        (joiner, at) -> {
          boolean predicates =
              at.sees(Keyword.BE)
                  || at.sees(Keyword.DO)
                  || (at.sees(Keyword.HAVE) && !at.word().equals("having"));
          if (predicates && !mayPredicate && joiner == Joiner.NONE) {
            return;
          }
          Glue.NONE.read(
              grammar.lexicon(),
              at,
              (glue, c) -> {
                if (noun.form() == Noun.Form.PASSED
                    && (joiner != Joiner.NONE || glue.isNegated())) {
                  return;
                }
                if (joiner == Joiner.BUT && glue.equals(Glue.NONE)) {
                  // "All but Acme" leaves it out; "cheap ones but late" may not.
                  clause(
                      noun,
                      glue.with(Keyword.EXCEPT),
                      c,
                      (condition, next) -> then.accept(noun.followed(condition), next));
                  if (noun.filter().isAlways()) {
                    return;
                  }
                }
                clause(
                    noun,
                    glue,
                    c,
                    (condition, next) ->
                        attach(
                            noun,
                            joiner,
                            glue,
                            condition,
                            next.withToll(Math.max(next.toll(), start.toll())),
                            then));
                if (joiner != Joiner.OR && noun.form() != Noun.Form.PASSED) {
                  grammar.ranks().after(noun, glue, c, then);
                }
              });
        });
  }

  /** A condition that comes before its noun: "overdue", "non-Texas", "open or cancelled". */
  void before(Noun noun, Cursor at, Then<Condition> then) {
    clause(noun, Glue.ATTRIBUTIVE, at, then);
    if (at.word().matches("non|not|never")) {
      clause(noun, Glue.ATTRIBUTIVE.with(Keyword.NOT), at.past(Keyword.NOT), then);
    }
  }

  private static void joiner(Cursor start, Then<Joiner> then) {
    var at = start.past(Keyword.COMMA);
    then.accept(at.position() > start.position() ? Joiner.COMMA : Joiner.NONE, at);
    at.on(Keyword.AND, next -> then.accept(Joiner.AND, next));
    at.on(Keyword.BUT, next -> then.accept(Joiner.BUT, next));
    at.on(Keyword.OR, next -> then.accept(Joiner.OR, next));
  }

  private static void attach(
      Noun noun, Joiner joiner, Glue glue, Condition condition, Cursor at, Then<Noun> then) {
    var earlier = noun.after();
    if (earlier.isEmpty()) {
      if (joiner != Joiner.OR) {
        then.accept(noun.followed(condition), at);
      }
      return;
    }
    var last = earlier.getLast();
    var positive = last instanceof Condition.Not(var inner) ? inner : last;
    boolean bare = glue.equals(Glue.NONE);
    if (joiner == Joiner.NONE && reachesPastPick(last, condition)) {
      return;
    }
    // A list of values belongs to the clause that it continues, under that clause's "not".
    if (joiner != Joiner.NONE
        && isSameSubject(positive, condition)
        && (bare || (positive.equals(last) && (joiner == Joiner.OR || !last.canOverlap())))) {
      return;
    }
    if (joiner != Joiner.OR) {
      boolean mixed =
          joiner == Joiner.AND && last instanceof Condition.Any && last.subject().isEmpty();
      var next =
          at.pay(
              bare
                      && (joiner == Joiner.AND || joiner == Joiner.COMMA)
                      && !condition.subject().isEmpty()
                  ? NEW_SUBJECT
                  : 0);
      then.accept(
          noun.followed(condition), next.doubtIf(mixed, "It is open how far the 'or' reaches."));
      return;
    }
    // "A B or C" may be A (B or C), or (A B) or C.
    for (int kept : new TreeSet<>(List.of(0, earlier.size() - 1))) {
      var first = Condition.all(earlier.subList(kept, earlier.size()));
      var either = Condition.any(List.of(first, condition));
      then.accept(
          noun.withAfter(Lists.plus(earlier.subList(0, kept), either)), at.pay(NEW_SUBJECT));
    }
  }

  /** In "from the top supplier in Texas", Texas says among whom to pick. It is no later filter. */
  private static boolean reachesPastPick(Condition last, Condition next) {
    return last instanceof Condition.Related picked
        && picked.inner() instanceof Condition.Leader
        && (next instanceof Condition.Not(var inner) ? inner : next)
            instanceof Condition.Related same
        && same.hop().equals(picked.hop());
  }

  private static boolean isSameSubject(Condition first, Condition second) {
    return !first.subject().isEmpty() && first.subject().equals(second.subject());
  }

  private void clause(Noun noun, Glue glue, Cursor at, Then<Condition> then) {
    core(
        noun,
        glue,
        at,
        (first, next) -> next.later(() -> continued(noun, glue, first, next, then)));
  }

  /** The clause as it stands, and with each further item of a list that shares its glue. */
  private void continued(Noun noun, Glue glue, Condition sofar, Cursor at, Then<Condition> then) {
    then.accept(glue.sign(sofar), at);
    if (noun.form() == Noun.Form.PASSED) {
      return;
    }
    joiner(
        at.pay(at.toll()),
        (joiner, c) -> {
          if (joiner == Joiner.NONE) {
            return;
          }
          Then<Condition> item =
              (second, end) ->
                  combine(
                      noun,
                      glue,
                      joiner,
                      sofar,
                      second,
                      end,
                      (both, next) -> next.later(() -> continued(noun, glue, both, next, then)));
          core(noun, glue, c, item);
          if (!glue.isAttributive() && c.sees(Keyword.PREPOSITION)) {
            var again = new Glue(glue.seen(), c.word(), glue.verb());
            core(noun, again, c.past(Keyword.PREPOSITION), item);
          }
          if ((joiner == Joiner.AND || joiner == Joiner.BUT)
              && !glue.isNegated()
              && c.sees(Keyword.NOT)) {
            core(
                noun,
                glue,
                c.past(Keyword.NOT),
                (second, next) -> {
                  if (glue.isAttributive() || isSameSubject(sofar, second)) {
                    then.accept(Condition.all(List.of(sofar, Condition.not(second))), next);
                  }
                });
          }
        });
  }

  private static void combine(
      Noun noun,
      Glue glue,
      Joiner joiner,
      Condition first,
      Condition second,
      Cursor at,
      Then<Condition> then) {
    var either = Condition.any(List.of(first, second));
    var both = Condition.all(List.of(first, second));
    var why = "'And' may mean each of them, or any.";
    if (joiner == Joiner.BUT) {
      if (glue.isAttributive() && !glue.isNegated()) {
        then.accept(both, at);
      }
      return;
    }
    if (isSameSubject(first, second)) {
      boolean open = joiner == Joiner.AND && !glue.has(Keyword.EXCEPT);
      then.accept(either, at.doubtIf(open && noun.route().isMany(), why));
      if (open && first.canOverlap()) {
        then.accept(both, at);
      }
      return;
    }
    var next = at.pay(NEW_SUBJECT);
    if (joiner == Joiner.OR) {
      // Without a "not" to share, the "or" is read between clauses, where it may reach further.
      if (glue.isAttributive() || glue.isNegated() || noun.after().isEmpty()) {
        then.accept(either, next);
      } else {
        then.accept(either, next.doubt("It is open how far the 'or' reaches."));
      }
    } else if (joiner == Joiner.AND && glue.isNegated()) {
      then.accept(either, next.pay(Cost.CLEAR).doubt(why));
    } else if (joiner == Joiner.AND) {
      then.accept(both, next);
      if (glue.isAttributive()) {
        then.accept(either, next);
      }
    }
  }

  /** One condition, without the negation in its glue. */
  private void core(Noun noun, Glue glue, Cursor at, Then<Condition> then) {
    grammar.values().read(noun, glue, at, then);
    grammar.dates().read(noun, glue, at, then);
    if (!glue.isAttributive()) {
      grammar.comparisons().read(noun, glue, at, then);
      grammar.links().read(noun, glue, at, then);
    } else {
      grammar.links().compound(noun, at, then);
      grammar.comparisons().attributive(noun, at, then);
    }
  }
}
