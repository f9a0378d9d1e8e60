package dev.foundgine.postgres;

import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.Contention;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Permit;
import dev.foundgine.execution.Provider;
import dev.foundgine.execution.Table;
import dev.foundgine.postgres.LiveSchema.Edition;
import dev.foundgine.postgres.sql.Schema;
import dev.foundgine.postgres.write.PostgresTransaction;
import dev.foundgine.postgres.write.Snapshot;
import io.vertx.core.Future;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A statement that is compiled again when the schema changes, and run again if that failed it. */
final class LiveStatement implements Provider.Statement {
  private static final class Compiled {
    final Edition edition;
    final Provider.Statement statement;

    /** Worked out when it first runs in a write, which most reads never do. */
    volatile Snapshot.@Nullable Reach reach;

    Compiled(Edition edition, Provider.Statement statement) {
      this.edition = edition;
      this.statement = statement;
    }
  }

  private final ExecutionIR ir;

  private final LiveSchema schema;
  private final DatabaseFailures failures;
  private final Function<Schema, Provider.Statement> compiler;
  private volatile @Nullable Compiled compiled;

  LiveStatement(
      ExecutionIR ir,
      LiveSchema schema,
      DatabaseFailures failures,
      Function<Schema, Provider.Statement> compiler) {
    this.ir = ir;
    this.schema = schema;
    this.failures = failures;
    this.compiler = compiler;
    // Otherwise it is refused only once it runs, after a look at whether the table has been mended.
    if (schema.current().fits()) {
      compiled();
    }
  }

  private Compiled compiled() {
    var known = compiled;
    var edition = schema.current();
    if (known == null || known.edition.number() != edition.number()) {
      known = new Compiled(edition, compiler.apply(edition.schema()));
      compiled = known;
    }
    return known;
  }

  @Override
  public CompletionStage<Table> run(Permit permit, Arguments arguments) {
    var call = arguments.call();
    // A write has waited before it took a connection, of which loading the catalog needs one.
    if (call.transaction() instanceof PostgresTransaction transaction) {
      return runInWrite(transaction.snapshot(), permit, arguments);
    }
    if (schema.isSettled()) {
      return attempt(compiled(), permit, arguments);
    }
    return schema
        .settled(call.deadlineNanos())
        .recover(failure -> Future.failedFuture(failures.translate(failure)))
        .toCompletionStage()
        .thenCompose(settled -> attempt(compiled(), permit, arguments));
  }

  private CompletionStage<Table> runInWrite(Snapshot snapshot, Permit permit, Arguments arguments) {
    var used = compiled();
    var reach =
        Objects.requireNonNullElseGet(
            used.reach, () -> Snapshot.Reach.of(ir, used.edition.schema()));
    used.reach = reach;
    return attempt(used, permit, arguments)
        .whenComplete(
            (table, failure) -> {
              if (failure == null) {
                snapshot.saw(reach, table.size());
              } else {
                snapshot.failed();
              }
            });
  }

  private CompletionStage<Table> attempt(Compiled used, Permit permit, Arguments arguments) {
    try {
      return used.statement
          .run(permit, arguments)
          .exceptionallyCompose(failure -> recover(failure, used, permit, arguments));
    } catch (Refusal refusal) {
      return recover(refusal, used, permit, arguments);
    }
  }

  private CompletionStage<Table> recover(
      Throwable failure, Compiled used, Permit permit, Arguments arguments) {
    var cause = failure instanceof CompletionException ? failure.getCause() : failure;
    if (!(cause instanceof Refusal refusal && DatabaseFailures.isUnexplained(refusal))) {
      return CompletableFuture.failedFuture(failure);
    }
    var call = arguments.call();
    return schema
        .hasOutlived(used.edition, call.deadlineNanos())
        .toCompletionStage()
        .thenCompose(
            changed ->
                changed && call.transaction() == null
                    ? run(permit, arguments)
                    : CompletableFuture.failedFuture(changed ? new Contention(false) : refusal));
  }

  @Override
  public Map<String, Object> describe(Arguments arguments) {
    return compiled().statement.describe(arguments);
  }
}
