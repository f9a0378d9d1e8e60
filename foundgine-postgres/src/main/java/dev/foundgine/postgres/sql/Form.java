package dev.foundgine.postgres.sql;

import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Table;
import dev.foundgine.model.Limits;
import dev.foundgine.postgres.connection.ReadStatement;
import dev.foundgine.syntax.Digests;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One way to fetch a read in one statement, with a bound on how much can come back. */
public abstract sealed class Form permits RowForm, ArrayForm {
  final Parameters parameters = new Parameters();
  final Limits limits;
  final List<LevelSql> levels = new ArrayList<>();
  final LevelSql root;

  Form(ExecutionIR ir, Schema schema) {
    this.limits = ir.plan().decision().model().limits();
    this.root =
        new LevelSql(
            new LevelSql.Shared(
                schema, parameters, new ExpressionSql(schema, parameters), limits, levels),
            ir.layout());
  }

  /** The quickest form for {@code ir}. */
  public static Form of(ExecutionIR ir, Schema schema) {
    return ir.layout().nested().isEmpty() ? new RowForm(ir, schema) : new ArrayForm(ir, schema);
  }

  /** The form that reads whatever fits in an answer. */
  public static Form general(ExecutionIR ir, Schema schema) {
    return new ArrayForm(ir, schema);
  }

  public abstract ReadStatement statement();

  /**
   * The result; empty if only the {@link #general} form can tell whether it fits.
   *
   * @throws Refusal if it does not fit
   */
  public abstract Optional<Table> table(RowSet<Row> result, Arguments arguments);

  public Tuple bind(Arguments arguments) {
    return parameters.bind(arguments);
  }

  public Map<String, Object> describe(Arguments arguments) {
    return parameters.describe(statement().sql(), arguments);
  }

  /** Call this last: only then is everything known that has to be evaluated up front. */
  Select checkedUpFront(Select top) {
    parameters.upFrontConditions().forEach(top::where);
    return top;
  }

  /**
   * Names the first column after the statement. Behind a pooler, a prepared statement's name can
   * come to mean another statement, whose rows must never be taken for these.
   */
  static ReadStatement marked(String before, List<String> columns, String after, boolean lookup) {
    var marker = "f" + Digests.fingerprint(before, String.join(",", columns), after);
    var named = new ArrayList<>(columns.isEmpty() ? List.of("true") : columns);
    named.set(0, named.getFirst() + " AS " + marker);
    return new ReadStatement(before + String.join(", ", named) + after, marker, lookup);
  }

  static List<Wire> wires(LevelSql level) {
    return level.fetched().stream().map(LevelSql.Fetched::wire).toList();
  }
}
