package dev.foundgine.postgres;

import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Permit;
import dev.foundgine.execution.Provider;
import dev.foundgine.execution.Table;
import dev.foundgine.postgres.plans.KeptPlans;
import dev.foundgine.postgres.replica.Replicas;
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
  private final Replicas replicas;
  private final DatabaseFailures failures;
  private final KeptPlans plans;
  private volatile Form form;

  PostgresStatement(
      ExecutionIR ir,
      Schema schema,
      Replicas replicas,
      DatabaseFailures failures,
      KeptPlans plans) {
    this.plans = plans;
    this.ir = ir;
    this.replicas = replicas;
    this.failures = failures;
    this.form = Form.of(ir, schema);
  }

  @Override
  public CompletionStage<Table> run(Permit permit, Arguments arguments) {
    permit.require(ir, arguments);
    var table = new CompletableFuture<Table>();
    fetch(arguments.call().transaction() == null ? plans.choose(form, arguments) : form, arguments)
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
    var sent = as.statement();
    var rows =
        call.transaction() instanceof PostgresTransaction transaction
            ? transaction.read(sent, as.bind(arguments))
            : replicas.read(
                call,
                database ->
                    database.read(
                        call.caller().who(),
                        sent,
                        as.bind(arguments),
                        call.deadlineNanos(),
                        call.cancellation()::onCancel));
    return rows.compose(
        result ->
            as.table(result, arguments)
                .map(Future::succeededFuture)
                .orElseGet(() -> fetch(general(), arguments)));
  }

  /**
   * A nested read that has once outgrown its quick form is likely to again, so it gives that up.
   */
  private Form general() {
    var general = form.general();
    if (!ir.layout().nested().isEmpty()) {
      form = general;
    }
    return general;
  }

  @Override
  public Map<String, Object> describe(Arguments arguments) {
    return form.describe(arguments);
  }
}
