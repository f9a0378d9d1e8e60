package dev.foundgine.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The rows of one source.
 *
 * @param link ties them to the row that they are reached from
 * @param constraint what the policy demands of them; {@code true} until authorization
 * @param joins scans that add their columns to each row, or nulls where they have no row
 * @param filter what the request demands of them
 */
public record Scan(Source source, Expr link, Expr constraint, List<Scan> joins, Expr filter)
    implements Rows {

  public Scan(Source source, Expr link, Expr filter) {
    this(source, link, Logic.TRUE, List.of(), filter);
  }

  /** Whether its row, and every row joined to it, is one that the caller may see. */
  public Expr visibility() {
    var conditions = new ArrayList<Expr>(List.of(constraint));
    for (var join : joins) {
      if (!join.constraint().equals(Logic.TRUE)) {
        conditions.add(Logic.or(Logic.not(Links.present(join.source())), join.constraint()));
      }
    }
    return Logic.and(conditions);
  }

  /** {@code condition}, with the parts that can fail tried only where {@link #visibility} holds. */
  public Expr guarded(Expr condition, Predicate<Expr> canFail) {
    var parts = Logic.conjuncts(condition).stream().collect(Collectors.partitioningBy(canFail));
    var fallible = parts.getOrDefault(true, List.of());
    var guard = fallible.isEmpty() ? Logic.TRUE : visibility();
    if (guard.equals(Logic.TRUE)) {
      return condition;
    }
    return Logic.and(
        Logic.and(parts.getOrDefault(false, List.of())),
        Expr.test(Operator.IF, guard, Logic.and(fallible), Logic.FALSE));
  }

  public Scan withLink(Expr other) {
    return new Scan(source, other, constraint, joins, filter);
  }

  public Scan withJoins(List<Scan> other) {
    return new Scan(source, link, constraint, other, filter);
  }

  public Scan withFilter(Expr other) {
    return new Scan(source, link, constraint, joins, other);
  }

  public Scan withConstraint(Expr other) {
    return new Scan(source, link, other, joins, filter);
  }
}
