package dev.foundgine.postgres;

import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Permit;
import dev.foundgine.execution.Provider;
import dev.foundgine.execution.Table;
import dev.foundgine.postgres.connection.ReadStatement;
import dev.foundgine.postgres.replica.Replicas;
import dev.foundgine.postgres.sql.Assumptions;
import dev.foundgine.postgres.sql.Form;
import dev.foundgine.postgres.sql.Schema;
import dev.foundgine.postgres.write.PostgresTransaction;
import io.vertx.core.Future;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** One compiled read. */
final class PostgresStatement implements Provider.Statement {
  private final ExecutionIR ir;
  private final Schema schema;
  private final Replicas replicas;
  private final DatabaseFailures failures;
  private final Form form;
  private final ReadStatement statement;

  PostgresStatement(ExecutionIR ir, Schema schema, Replicas replicas, DatabaseFailures failures) {
    this.ir = ir;
    this.schema = schema;
    this.replicas = replicas;
    this.failures = failures;
    this.form = Form.of(ir, schema);
    this.statement = Assumptions.stated(form.statement(), ir, schema);
  }

  @Override
  public CompletionStage<Table> run(Permit permit, Arguments arguments) {
    permit.require(ir, arguments);
    var table = new CompletableFuture<Table>();
    fetch(form, arguments)
        .onComplete(
            table::complete,
            failure ->
                table.completeExceptionally(
                    arguments.call().transaction() == null
                        ? failures.translate(failure)
                        : failures.translateInWrite(failure)));
    return table;
  }

  private Future<Table> fetch(Form as, Arguments arguments) {
    var call = arguments.call();
    var sent = as.equals(form) ? statement : Assumptions.stated(as.statement(), ir, schema);
    var rows =
        call.transaction() instanceof PostgresTransaction transaction
            ? transaction.read(sent, as.bind(arguments))
            : replicas.read(
                call,
                database ->
                    database.read(
                        sent,
                        as.bind(arguments),
                        call.deadlineNanos(),
                        call.cancellation()::onCancel));
    return rows.compose(
        result ->
            as.table(result, arguments)
                .map(Future::succeededFuture)
                .orElseGet(() -> fetch(Form.general(ir, schema), arguments)));
  }

  @Override
  public Map<String, Object> describe(Arguments arguments) {
    return form.describe(arguments);
  }
}
