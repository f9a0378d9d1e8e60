package dev.foundgine.resolution;

import dev.foundgine.answer.Refusal;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Links;
import dev.foundgine.graph.Pick;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import java.util.ArrayList;
import java.util.List;

/** What the resolvers share while they work on one request or one formula of the model. */
final class Resolution {
  enum Mode {
    REQUEST,
    /** A role's rule, in which a path that reaches no row admits nothing. */
    RULE,
    /** A formula that is being checked: a fault is reported at the formula that holds it. */
    CHECK
  }

  /** How many times 'filterNodes' an intent's repeated parts may come to. */
  private static final int REPEATS = 20;

  private static final int MOST_SPELLED_OUT = 100_000;

  final Model model;
  final NameLookup names;
  final Mode mode;
  final List<Pick> picks = new ArrayList<>();
  private int nodes;
  private int repeated;
  private int spelledOut;

  Resolution(Model model, Visibility visibility, Mode mode) {
    this.model = model;
    this.names = new NameLookup(model, visibility);
    this.mode = mode;
  }

  /** Whether the caller wrote what is being resolved, rather than the model's author. */
  boolean isCallers(Context at) {
    return mode == Mode.REQUEST && at.expanding().isEmpty();
  }

  /** Counts one condition, operator or relationship against the request's budget. */
  void spend(Context at) {
    if (!isCallers(at)) {
      spellOut(at);
    } else if (++nodes > model.limits().get(Limit.FILTER_NODES)) {
      throw model
          .limits()
          .exceeded(
              Limit.FILTER_NODES,
              at.path(),
              "The intent has more conditions, operators and relationships",
              "Use 'in' for a list of values, or split the request.");
    }
  }

  /**
   * Counts one more use of {@code value}, as of an alias. Each use is written out, so a few values
   * that each use the last one twice would otherwise come to billions of nodes.
   */
  Expr repeat(Expr value, Context at) {
    long most = (long) REPEATS * model.limits().get(Limit.FILTER_NODES);
    Rewriter.visit(
        value,
        node -> {
          if (!isCallers(at)) {
            spellOut(at);
          } else if (++repeated > most) {
            throw tooLarge(at);
          }
        });
    return value;
  }

  /** The model's own members can use each other in the same way. */
  private void spellOut(Context at) {
    if (++spelledOut > MOST_SPELLED_OUT) {
      throw tooLarge(at);
    }
  }

  private static Refusal tooLarge(Context at) {
    return Refusal.limit(
        Limit.FILTER_NODES.key(),
        at.path(),
        "This is too large once each use of a name is written out.",
        "Build fewer values from each other.");
  }

  /** Follows {@code relationship} by a join in the scope of {@code from}. */
  Row join(Row from, Member.Relationship relationship, Context at) {
    int depth = deeper(from, at);
    return new Row(
        from.scope().join(model, from.source(), relationship, at.path()), from.scope(), depth);
  }

  /** Opens a scope over the rows that {@code relationship} reaches from {@code from}. */
  Scope open(Row from, Member.Relationship relationship, Context at) {
    return open(from, Links.reached(Links.hops(model, from.source(), relationship, at.path())), at);
  }

  Scope open(Row from, Scan scan, Context at) {
    spend(at);
    return new Scope(scan, deeper(from, at));
  }

  private int deeper(Row from, Context at) {
    if (!isCallers(at)) {
      return from.depth();
    }
    if (from.depth() >= model.limits().get(Limit.DEPTH)) {
      throw model
          .limits()
          .exceeded(
              Limit.DEPTH,
              at.path(),
              "The intent follows more relationships in a row",
              "Start from a resource that is nearer.");
    }
    return from.depth() + 1;
  }
}
