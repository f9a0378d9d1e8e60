package dev.foundgine.postgres;

import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Permit;
import dev.foundgine.execution.Provider;
import dev.foundgine.execution.Table;
import dev.foundgine.postgres.connection.ReadStatement;
import dev.foundgine.postgres.plans.KeptPlans;
import dev.foundgine.postgres.replica.Replicas;
import dev.foundgine.postgres.sql.Blame;
import dev.foundgine.postgres.sql.Form;
import dev.foundgine.postgres.sql.Schema;
import dev.foundgine.postgres.write.PostgresTransaction;
import io.vertx.core.Future;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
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
                Future.succeededFuture()
                    .compose(now -> explained(failure, arguments))
                    .onComplete(table::completeExceptionally, table::completeExceptionally));
    return table;
  }

  private Future<? extends RuntimeException> explained(Throwable failure, Arguments arguments) {
    var call = arguments.call();
    var translated =
        call.transaction() == null
            ? failures.translate(failure)
            : failures.translateInWrite(failure);
    Blame.Sender sender =
        call.transaction() instanceof PostgresTransaction transaction
            ? transaction::askAfterFailure
            : (sent, values) -> read(call, sent, values);
    return failure instanceof PgException refused && translated instanceof Refusal general
        ? form.blame().place(refused, general, arguments, sender)
        : Future.succeededFuture(translated);
  }

  private Future<RowSet<Row>> read(Call call, ReadStatement sent, Tuple values) {
    return replicas.read(
        call,
        database ->
            database.read(
                call.caller().who(),
                sent,
                values,
                call.deadlineNanos(),
                call.cancellation()::onCancel));
  }

  private Future<Table> fetch(Form as, Arguments arguments) {
    var call = arguments.call();
    var values = as.bind(arguments);
    var rows =
        call.transaction() instanceof PostgresTransaction transaction
            ? transaction.read(as.statement(), values)
            : read(call, as.statement(), values);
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
