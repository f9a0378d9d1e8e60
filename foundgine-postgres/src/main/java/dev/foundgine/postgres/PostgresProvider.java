package dev.foundgine.postgres;

import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Provider;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Model;
import dev.foundgine.model.ModelException;
import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.catalog.ModelCheck;
import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.postgres.sql.Schema;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** PostgreSQL, for one model. Whoever opens it closes it. */
public final class PostgresProvider implements Provider {
  private final Database database;
  private final Schema schema;
  private final DatabaseFailures failures;
  private final List<Fault> warnings;

  private PostgresProvider(Database database, Model model, Catalog catalog) {
    var faults = ModelCheck.faults(model, catalog);
    if (faults.stream().anyMatch(Fault::isError)) {
      throw new ModelException(faults);
    }
    this.database = database;
    this.schema = new Schema(model, catalog);
    this.failures = new DatabaseFailures(model.limits());
    this.warnings = faults;
  }

  /**
   * Connects, and checks the model against the database. Fails with a {@link ModelException} if it
   * does not fit, and with a {@link DatabaseException} if there is no connection.
   */
  public static CompletionStage<PostgresProvider> open(Vertx vertx, DatabaseUrl url, Model model) {
    return Database.open(
            vertx, url, model.timeZone(), Duration.ofMillis(model.limits().get(Limit.TIMEOUT)))
        .compose(
            database ->
                Catalog.load(database)
                    .map(catalog -> new PostgresProvider(database, model, catalog))
                    .recover(
                        failure ->
                            database.close().transform(closed -> Future.failedFuture(failure))))
        .toCompletionStage();
  }

  /** What the check found that does not keep the model from being served. */
  public List<Fault> warnings() {
    return warnings;
  }

  @Override
  public String name() {
    return "PostgreSQL";
  }

  @Override
  public Statement compile(ExecutionIR ir) {
    return new PostgresStatement(ir, schema, database, failures);
  }

  @Override
  public CompletionStage<Boolean> isReady() {
    return database.ping().toCompletionStage();
  }

  public CompletionStage<Void> close() {
    return database.close().toCompletionStage();
  }
}
