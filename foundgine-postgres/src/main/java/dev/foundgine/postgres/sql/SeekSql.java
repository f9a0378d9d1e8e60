package dev.foundgine.postgres.sql;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Sort;
import dev.foundgine.postgres.sql.ComparisonSql.Pair;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Writes "after this position in the order", with nulls last. It may test a parameter for null: the
 * statement is planned with its values, so such a test is gone before an index is chosen.
 */
final class SeekSql {
  private record Term(Pair pair, boolean descending, boolean neverNull) {
    String beyond() {
      return descending ? "<" : ">";
    }
  }

  private final List<Term> terms = new ArrayList<>();
  private final boolean indexed;

  SeekSql(ExpressionSql expressions, Schema schema, List<Sort> order, List<Expr.Param> position) {
    for (var sort : order) {
      terms.add(
          new Term(
              expressions.comparisons().pair(sort.value(), position.get(terms.size())),
              sort.descending(),
              expressions.isNeverNull(sort.value())));
    }
    this.indexed =
        order.getFirst().value() instanceof Expr.Column column && schema.isIndexed(column);
  }

  /** Conditions whose rows, one condition after another, are the rest of the order. */
  List<String> stretches() {
    var first = terms.getFirst();
    if (first.neverNull()) {
      return List.of(amongValues());
    }
    if (indexed) {
      // "x > 1 OR x IS NULL" is no range of an index, but each half is.
      var amongNulls =
          first.pair().right() + " IS NOT NULL" + (terms.size() == 1 ? "" : " OR " + from(1));
      return List.of(
          amongValues(), "(" + first.pair().left() + " IS NULL AND (" + amongNulls + "))");
    }
    // A row comparison evaluates each term once, and is null only where a null has a say.
    return List.of(
        isOneComparison() ? "coalesce(" + rowComparison() + ", " + from(0) + ")" : from(0));
  }

  /** The rows after the position whose first term is not null. */
  private String amongValues() {
    if (isOneComparison() && terms.stream().skip(1).allMatch(Term::neverNull)) {
      return rowComparison();
    }
    return "("
        + terms.getFirst().pair().with(terms.getFirst().beyond() + "=")
        + " AND "
        + from(0)
        + ")";
  }

  private boolean isOneComparison() {
    var first = terms.getFirst();
    return terms.stream()
        .allMatch(
            term ->
                term.descending() == first.descending()
                    && term.pair().left().hasBuiltInOperators());
  }

  private String rowComparison() {
    var left =
        terms.stream().map(term -> term.pair().left().text()).collect(Collectors.joining(", "));
    var right =
        terms.stream().map(term -> term.pair().right().text()).collect(Collectors.joining(", "));
    return "((" + left + ") " + terms.getFirst().beyond() + " (" + right + "))";
  }

  private String from(int index) {
    var term = terms.get(index);
    var pair = term.pair();
    var after = pair.with(term.beyond());
    var same = pair.with("=");
    if (!term.neverNull()) {
      after += " OR (" + pair.right() + " IS NOT NULL AND " + pair.left() + " IS NULL)";
      same = "(" + same + " OR (" + pair.right() + " IS NULL AND " + pair.left() + " IS NULL))";
    }
    return index == terms.size() - 1
        ? "(" + after + ")"
        : "(" + after + " OR (" + same + " AND " + from(index + 1) + "))";
  }
}
