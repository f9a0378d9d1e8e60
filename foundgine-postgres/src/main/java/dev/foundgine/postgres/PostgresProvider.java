package dev.foundgine.postgres;

import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.PoolLoad;
import dev.foundgine.execution.Provider;
import dev.foundgine.execution.Transaction;
import dev.foundgine.graph.Effect;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.ModelException;
import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.postgres.plans.KeptPlans;
import dev.foundgine.postgres.rehearsal.Rehearsal;
import dev.foundgine.postgres.replica.Replicas;
import dev.foundgine.postgres.sql.DirectChanges;
import dev.foundgine.postgres.sql.IndexAdvice;
import dev.foundgine.postgres.sql.Schema;
import dev.foundgine.postgres.write.ChangeStatement;
import dev.foundgine.postgres.write.Migrations;
import dev.foundgine.postgres.write.PostgresTransaction;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** PostgreSQL, for one model. Whoever opens it closes it. */
public final class PostgresProvider implements Provider {
  private static final System.Logger LOG = System.getLogger("dev.foundgine");

  private final Database database;
  private final Replicas replicas;
  private final Model model;
  private final LiveSchema live;
  private final DatabaseFailures failures;
  private final KeptPlans plans;

  /** The open providers that share these connections. The last one closes them. */
  private final Set<PostgresProvider> sharers;

  private @Nullable Future<Integer> migration;

  private PostgresProvider(
      Database database, List<DatabaseUrl> replicaUrls, Model model, LiveSchema live) {
    if (!live.current().fits()) {
      throw new ModelException(live.current().faults());
    }
    this.database = database;
    this.replicas =
        new Replicas(database, replicaUrls, news -> LOG.log(System.Logger.Level.INFO, news));
    this.plans = new KeptPlans(database);
    this.model = model;
    this.live = live;
    this.failures = new DatabaseFailures(model.limits());
    this.sharers = ConcurrentHashMap.newKeySet();
    sharers.add(this);
  }

  private PostgresProvider(PostgresProvider earlier, Model model, LiveSchema live) {
    this.database = earlier.database;
    this.replicas = earlier.replicas;
    this.model = model;
    this.live = live;
    this.failures = earlier.failures;
    this.plans = new KeptPlans(database);
    this.migration = earlier.migrationSoFar();
    this.sharers = earlier.sharers;
    sharers.add(this);
  }

  /**
   * Connects, and checks the model against the database. Fails with a {@link ModelException} if it
   * does not fit, and with a {@link DatabaseException} if there is no connection.
   */
  public static CompletionStage<PostgresProvider> open(Vertx vertx, DatabaseUrl url, Model model) {
    return open(vertx, url, List.of(), model);
  }

  /** The same, with streaming replicas for reads. One that cannot be used is only logged. */
  public static CompletionStage<PostgresProvider> open(
      Vertx vertx, DatabaseUrl url, List<DatabaseUrl> replicas, Model model) {
    return Database.open(
            vertx, url, model.timeZone(), Duration.ofMillis(model.limits().get(Limit.TIMEOUT)))
        .compose(
            database ->
                LiveSchema.open(database, model)
                    .map(live -> new PostgresProvider(database, replicas, model, live))
                    .recover(
                        failure ->
                            database.close().transform(closed -> Future.failedFuture(failure))))
        .toCompletionStage();
  }

  /**
   * A provider for the model that is to replace this one's. A change of policy keeps the
   * connections and the catalog, so that it waits for no locked table and no free connection.
   * Anything else is opened as {@link #open} does.
   */
  public CompletionStage<PostgresProvider> reopen(
      Vertx vertx, DatabaseUrl url, List<DatabaseUrl> replicaUrls, Model other) {
    if (other.version().equals(model.version())
        || !other.timeZone().equals(model.timeZone())
        || !other.limits().equals(model.limits())) {
      return open(vertx, url, replicaUrls, other);
    }
    return live.lendTo(other)
        .toCompletionStage()
        .thenCompose(
            lent ->
                lent.isPresent()
                    ? CompletableFuture.completedStage(
                        new PostgresProvider(this, other, lent.get()))
                    : open(vertx, url, replicaUrls, other));
  }

  /** What the check found that does not keep the model from being served. */
  public List<Fault> warnings() {
    return live.current().faults();
  }

  /** The statements that create the indexes which picks would use, as a script; or nothing. */
  public String indexAdvice(Model model) {
    return IndexAdvice.text(model, schema());
  }

  @Override
  public String name() {
    return "PostgreSQL";
  }

  @Override
  public Statement compile(ExecutionIR ir) {
    return new LiveStatement(
        ir,
        live,
        failures,
        schema ->
            ir.plan().effect() instanceof Effect.Change change
                ? new ChangeStatement(ir, change, schema)
                : new PostgresStatement(ir, schema, replicas, failures, plans));
  }

  private Schema schema() {
    return live.current().schema();
  }

  @Override
  public int schemaEdition() {
    return live.current().number();
  }

  /**
   * Creates or upgrades the {@code foundgine} schema, as the first write otherwise will. Fails with
   * a {@link DatabaseException} that says what to run if the user lacks the right.
   */
  public CompletionStage<Integer> prepareWrites() {
    return migration().toCompletionStage();
  }

  private synchronized @Nullable Future<Integer> migrationSoFar() {
    return migration;
  }

  private synchronized Future<Integer> migration() {
    if (migration == null || migration.failed()) {
      migration = Migrations.migrate(database);
    }
    return migration;
  }

  @Override
  public Transaction begin(Call call) {
    var migrated = migration();
    if (!migrated.succeeded()) {
      PostgresTransaction.await(
          migrated.timeout(
              Math.max(1, call.deadlineNanos() - System.nanoTime()), TimeUnit.NANOSECONDS),
          failure ->
              failure.getCause() instanceof PgException
                  ? Refusal.unavailable(
                      "writes_not_set_up",
                      "The database is not set up for writes.",
                      "Its operator has to run 'foundgine migrate'.")
                  : failures.translate(failure));
    }
    if (!live.isSettled()) {
      PostgresTransaction.await(live.settled(call.deadlineNanos()), failures::translate);
    }
    return new PostgresTransaction(database, call, schema(), failures::translateInWrite);
  }

  /** A provider on this database that undoes whatever is written through it. */
  public Rehearsal rehearse() {
    return new Rehearsal(
        this,
        model,
        call -> new PostgresTransaction(database, call, schema(), failures::translateInWrite));
  }

  @Override
  public boolean canChangeDirectly(ExecutionIR ir) {
    return DirectChanges.isPossible(ir, schema());
  }

  @Override
  public List<Member.Join> foreignKeys(Entity entity) {
    return schema().foreignKeys(model, entity);
  }

  @Override
  public boolean isUnique(Entity entity, Set<Member.Stored> fields) {
    var stored =
        entity.members(Member.Stored.class).stream()
            .filter(field -> fields.contains(field) || entity.isTenantField(field));
    return schema()
        .table(entity)
        .isUniqueWithin(stored.map(Member.Stored::column).collect(Collectors.toSet()));
  }

  @Override
  public List<PoolLoad> pools() {
    return replicas.pools();
  }

  @Override
  public CompletionStage<Boolean> isReady() {
    return database.ping().toCompletionStage();
  }

  public CompletionStage<Void> close() {
    sharers.remove(this);
    if (!sharers.isEmpty()) {
      return CompletableFuture.completedStage(null);
    }
    return Future.join(replicas.close(), database.close()).<Void>mapEmpty().toCompletionStage();
  }
}
