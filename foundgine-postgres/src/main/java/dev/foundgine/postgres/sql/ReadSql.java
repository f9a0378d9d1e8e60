package dev.foundgine.postgres.sql;

import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.model.Limits;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The levels of a read whose statement is being written, in whichever form. */
final class ReadSql {
  final ExecutionIR ir;
  final Schema schema;
  final Parameters parameters;
  final Limits limits;

  /** In the order in which they are met from the top. */
  final List<LevelSql> levels = new ArrayList<>();

  final LevelSql root;

  ReadSql(ExecutionIR ir, Schema schema, Parameters parameters) {
    this.ir = ir;
    this.schema = schema;
    this.parameters = parameters;
    this.limits = ir.plan().decision().model().limits();
    var expressions = new ExpressionSql(schema, parameters);
    expressions.rollups().choose(ir.layout().level(), ir.plan().decision().role());
    this.root =
        new LevelSql(new LevelSql.Shared(schema, parameters, expressions, levels), ir.layout());
  }

  /** The query of a read that has one level. */
  Select top(boolean atMostOneRow) {
    return checkedUpFront(root.top(ir, atMostOneRow));
  }

  /** Each level's query, in the order of {@link #levels}. */
  Iterator<Select> queries(Function<LevelSql, Select> nested) {
    var top = root.top(ir, false);
    var below = levels.stream().skip(1).map(nested).toList();
    return Stream.concat(Stream.of(checkedUpFront(top)), below.stream()).iterator();
  }

  /** Call this last: only then is everything known that has to be evaluated up front. */
  private Select checkedUpFront(Select top) {
    parameters.upFrontConditions().forEach(top::where);
    return top;
  }
}
