package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Groups;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Output;
import dev.foundgine.graph.Pick;
import dev.foundgine.graph.Pick.Method;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Sort;
import dev.foundgine.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a pick chooses among, and the reads that search them. Each read is an ordinary
 * level, so the policy constrains it, and its statistics, as it does any other.
 *
 * @param where what the pick asks of every candidate
 * @param shown what a question shows of a candidate
 * @param label the label as text, if the role may read it
 */
record Candidates(Scope scope, Expr where, List<Output> shown, @Nullable Expr label) {

  Pick.Retrieval matching(Expr condition) {
    return retrieval(Method.EXACT, condition, null, List.of());
  }

  Pick.Retrieval ranked(Method method, Expr condition, Sort score) {
    return retrieval(method, condition, score.value(), List.of(score));
  }

  /** The equal labels, and then ever looser matches. */
  List<Pick.Retrieval> named(Expr label, Expr.Param name) {
    var length = new Expr.Apply(Operator.SIZE, List.of(label), Type.INT);
    // In the key's order, a database may walk the whole table in the hope of an early match.
    var shortest = List.of(new Sort(length, false));
    var closest =
        List.of(
            new Sort(new Expr.Apply(Operator.RESEMBLANCE, List.of(label, name), Type.FLOAT), true));
    var hasAnyWord = Expr.test(Operator.HAS_ANY_WORD, label, name);
    var relevance =
        new Expr.Apply(
            Operator.RELEVANCE,
            List.of(
                label,
                name,
                total(Operator.COUNT, label, Logic.TRUE, Type.LONG),
                total(Operator.AVERAGE, length, Logic.TRUE, Type.DECIMAL),
                total(Operator.COUNT, label, hasAnyWord, Type.LONG)),
            Type.DECIMAL);
    return List.of(
        retrieval(Method.EXACT, Expr.test(Operator.SAME_NAME, label, name), null, shortest),
        retrieval(Method.TRIGRAMS, Expr.test(Operator.RESEMBLES, label, name), null, closest),
        retrieval(Method.ALL_WORDS, Expr.test(Operator.HAS_WORDS, label, name), null, shortest),
        retrieval(
            Method.MISSPELLED_WORDS,
            Expr.test(Operator.HAS_WORDS_NEARLY, label, name),
            null,
            shortest),
        ranked(Method.ANY_WORD, hasAnyWord, new Sort(relevance, true)));
  }

  /** Those of the names on offer that would settle the pick, because only one row has them. */
  Optional<Pick.Retrieval> uniqueNames() {
    if (label == null) {
      return Optional.empty();
    }
    var folded = new Expr.Ref("folded", Type.TEXT);
    var rows = new Expr.Ref("rows", Type.LONG);
    var name = new Expr.Ref("name", Type.TEXT);
    var offered = new Expr.Param(new Input.Offered(), new Type(Type.Kind.TEXT, true));
    var grain =
        new Groups.Grain(
            scan(Expr.test(Operator.SAME_NAME, label, offered)),
            List.of(column(folded, Operator.FOLDED_NAME, label)),
            List.of(
                column(rows, Operator.COUNT, Logic.TRUE, Logic.TRUE),
                column(name, Operator.MIN, label, Logic.TRUE)));
    var alone = Expr.test(Operator.MATCHES, rows, new Expr.Param(new Input.Fixed(1L), Type.LONG));
    var level =
        Level.of(grain.scan(), List.of(new Output.Value(Pick.NAME, name, false)), List.of())
            .withRows(new Groups(List.of(grain), alone))
            .withIdentity(List.of(folded));
    return Optional.of(new Pick.Retrieval(Method.UNIQUE_NAMES, level));
  }

  private Pick.Retrieval retrieval(
      Method method, Expr condition, @Nullable Expr score, List<Sort> order) {
    var outputs = new ArrayList<>(shown);
    if (label != null) {
      outputs.add(new Output.Value(Pick.NAME, label, false));
    }
    if (score != null) {
      outputs.add(new Output.Value(Pick.SCORE, score, false));
    }
    return new Pick.Retrieval(method, Level.of(scan(condition), List.copyOf(outputs), order));
  }

  /** An aggregate over all the candidates that meet {@code condition}, apart from any one row. */
  private Expr total(Operator aggregate, Expr value, Expr condition, Type type) {
    return new Expr.Subquery(
        scan(condition), new Expr.Apply(aggregate, List.of(value, Logic.TRUE), type));
  }

  private Scan scan(Expr condition) {
    return scope.scan(Logic.and(where, condition));
  }

  private static Expr.Named column(Expr.Ref ref, Operator operator, Expr... operands) {
    return new Expr.Named(ref.name(), new Expr.Apply(operator, List.of(operands), ref.type()));
  }
}
