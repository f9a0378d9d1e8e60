package dev.foundgine.postgres.write;

import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Permit;
import dev.foundgine.execution.Provider;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Effect;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.postgres.catalog.Table.Kind;
import dev.foundgine.postgres.connection.ReadStatement;
import dev.foundgine.postgres.sql.Assumptions;
import dev.foundgine.postgres.sql.ChangeSql;
import dev.foundgine.postgres.sql.Schema;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;

/** One compiled change. It blocks its caller, which is a write's own virtual thread. */
public final class ChangeStatement implements Provider.Statement {
  private final ExecutionIR ir;
  private final Effect.Change change;
  private final Schema schema;
  private final Entity entity;
  private final ChangeSql sql;
  private final ReadStatement statement;

  public ChangeStatement(ExecutionIR ir, Effect.Change change, Schema schema) {
    this.ir = ir;
    this.change = change;
    this.schema = schema;
    this.entity = ir.plan().root().scan().source().entity();
    this.sql = new ChangeSql(ir, change, schema);
    this.statement = Assumptions.stated(sql.statement(), ir, schema);
    if (sql.table().kind() != Kind.TABLE && sql.table().kind() != Kind.PARTITIONED_TABLE) {
      // Behind a view there may be cascades and references that nothing here could see.
      throw Refusal.invalid(
          "read_only_resource",
          "resource",
          entity.name() + " can only be read.",
          "Write to the resource that it is made from.");
    }
  }

  @Override
  public CompletionStage<Table> run(Permit permit, Arguments arguments) {
    permit.require(ir, arguments);
    var transaction = (PostgresTransaction) Objects.requireNonNull(arguments.call().transaction());
    var fields = change.assignments().stream().map(Effect.Assignment::field).toList();
    requireFit(arguments);
    if (change.operation() != Effect.Operation.CREATE) {
      var changed =
          change.operation() == Effect.Operation.DELETE
              ? null
              : fields.stream().map(Member.Stored::column).collect(Collectors.toSet());
      new Cascades(ir.plan().decision().model(), schema, transaction, change.cascade())
          .requireNoneUnlisted(sql, entity, changed, arguments);
    }
    return CompletableFuture.completedFuture(
        sql.rows(transaction.change(statement, sql, arguments, entity, fields)));
  }

  @Override
  public Map<String, Object> describe(Arguments arguments) {
    return sql.describe(arguments);
  }

  /** The caller's values come first among the assignments, each under its own index. */
  private void requireFit(Arguments arguments) {
    var assignments = change.assignments();
    for (int i = 0;
        i < assignments.size() && !(assignments.get(i).value() instanceof Expr.Rule);
        i++) {
      var field = assignments.get(i).field();
      Fit.require(
          field,
          sql.column(field),
          arguments.valueOf(new Expr.Param(new Input.Written(i), field.type())));
    }
  }
}
