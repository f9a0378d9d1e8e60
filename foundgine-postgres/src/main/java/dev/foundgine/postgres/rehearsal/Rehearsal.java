package dev.foundgine.postgres.rehearsal;

import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.Cancellation;
import dev.foundgine.execution.Contention;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Permit;
import dev.foundgine.execution.Provider;
import dev.foundgine.execution.Table;
import dev.foundgine.execution.Transaction;
import dev.foundgine.ledger.Ledger;
import dev.foundgine.ledger.Receipt;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Claims;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.postgres.connection.DatabaseException;
import dev.foundgine.postgres.write.PostgresTransaction;
import io.vertx.pgclient.PgException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A provider that keeps nothing. All that runs until {@link #undo} shares one database transaction,
 * in which a write's own is a savepoint, so a read sees the writes before it and nobody else does.
 * Receipts and approvals stay in memory. It takes one request at a time.
 */
public final class Rehearsal implements Provider, AutoCloseable {
  private static final Duration LONGEST = Duration.ofHours(1);

  /** A held cursor is run to its end by a commit, and this one then fails it. */
  private static final String FORBID_COMMIT =
      "DECLARE foundgine_rehearsal CURSOR WITH HOLD FOR SELECT 1 / (0 * pg_catalog.random())";

  /** PostgreSQL has no statement that gives constraints their declared timing again. */
  private static final String DEFER_AGAIN =
      """
      DO $$ DECLARE deferred text; BEGIN
        FOR deferred IN SELECT format('%s.%I', connamespace::regnamespace, conname) FROM pg_constraint
          WHERE has_schema_privilege(connamespace, 'USAGE') AND NOT pg_is_other_temp_schema(connamespace)
          GROUP BY connamespace, conname HAVING bool_or(condeferred) AND bool_and(condeferrable)
        LOOP EXECUTE 'SET CONSTRAINTS ' || deferred || ' DEFERRED'; END LOOP;
      END $$""";

  private final Provider real;
  private final Model model;
  private final Function<Call, PostgresTransaction> transactions;

  /** A request may send several reads at once, and savepoints cannot overlap. */
  private final ExecutorService reader =
      Executors.newSingleThreadExecutor(Thread.ofVirtual().factory());

  private @Nullable PostgresTransaction outer;
  private volatile MemoryLedger committed = new MemoryLedger();

  /** {@code transactions} begins one on the database of {@code real}. */
  public Rehearsal(Provider real, Model model, Function<Call, PostgresTransaction> transactions) {
    this.real = real;
    this.model = model;
    this.transactions = transactions;
  }

  /**
   * Runs an operator's own statements, to be undone with the rest.
   *
   * @throws DatabaseException with PostgreSQL's reason, if it refuses one
   */
  public void setUp(String sql) {
    // Inside a block, PostgreSQL refuses COMMIT and ROLLBACK.
    var tag = UUID.randomUUID().toString().replace("-", "");
    outer()
        .script(
            "DO $a%1$s$ BEGIN EXECUTE $b%1$s$%2$s$b%1$s$; SET CONSTRAINTS ALL IMMEDIATE; END $a%1$s$; %3$s"
                .formatted(tag, sql, DEFER_AGAIN),
            Rehearsal::explained);
  }

  /** Forgets all that has been written. */
  public synchronized void undo() {
    if (outer != null) {
      outer.close();
    }
    outer = null;
    committed = new MemoryLedger();
  }

  @Override
  public void close() {
    reader.close();
    undo();
  }

  @Override
  public String name() {
    return real.name();
  }

  @Override
  public Statement compile(ExecutionIR ir) {
    var statement = real.compile(ir);
    return new Statement() {
      @Override
      public CompletionStage<Table> run(Permit permit, Arguments arguments) {
        return arguments.call().transaction() != null
            ? statement.run(permit, arguments.in(outer()))
            : CompletableFuture.supplyAsync(() -> read(statement, permit, arguments), reader);
      }

      @Override
      public Map<String, Object> describe(Arguments arguments) {
        return statement.describe(arguments);
      }
    };
  }

  @Override
  public CompletionStage<Boolean> isReady() {
    return real.isReady();
  }

  @Override
  public Transaction begin(Call call) {
    return new Savepoint();
  }

  @Override
  public boolean canChangeDirectly(ExecutionIR ir) {
    return real.canChangeDirectly(ir);
  }

  @Override
  public int schemaEdition() {
    return real.schemaEdition();
  }

  @Override
  public List<Member.Join> foreignKeys(Entity entity) {
    return real.foreignKeys(entity);
  }

  @Override
  public boolean isUnique(Entity entity, Set<Member.Stored> fields) {
    return real.isUnique(entity, fields);
  }

  private Table read(Statement statement, Permit permit, Arguments arguments) {
    try (var savepoint = new Savepoint()) {
      savepoint.within.script("SET LOCAL transaction_read_only = on");
      return statement.run(permit, arguments.in(savepoint.within)).toCompletableFuture().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Contention ? model.limits().timedOut() : e;
    }
  }

  private synchronized PostgresTransaction outer() {
    var open = outer;
    if (open == null) {
      var role = model.roles().all().getFirst();
      open =
          transactions.apply(
              new Call(
                  new Caller("rehearsal", role.name(), null),
                  role,
                  Claims.NONE,
                  Instant.EPOCH,
                  System.nanoTime() + LONGEST.toNanos(),
                  new Cancellation(),
                  null));
      outer = open;
      open.relyOnConstraints();
      open.undoWith("ROLLBACK TO SAVEPOINT request");
      open.script(
          String.join(
              "; ",
              FORBID_COMMIT,
              "SET LOCAL enable_seqscan = on",
              "SET LOCAL idle_in_transaction_session_timeout = '1min'",
              "SET LOCAL statement_timeout = " + model.limits().get(Limit.TIMEOUT)));
    }
    return open;
  }

  private static RuntimeException explained(Throwable failure) {
    return new DatabaseException(
        failure instanceof PgException refused
            ? refused.getErrorMessage()
            : String.valueOf(failure.getMessage()),
        failure);
  }

  /** What a request takes for a transaction of its own. */
  private final class Savepoint implements Transaction {
    private final PostgresTransaction within = outer();
    private final MemoryLedger ledger = committed.copy();
    private boolean ended;

    Savepoint() {
      within.script("SAVEPOINT request");
    }

    @Override
    public Ledger ledger() {
      return ledger;
    }

    @Override
    public void relyOnConstraints() {}

    @Override
    public void checkDeferredConstraints() {
      within.checkDeferredConstraints();
    }

    @Override
    public void commit() {
      checkDeferredConstraints();
      within.script(DEFER_AGAIN + "; RELEASE SAVEPOINT request");
      ended = true;
      committed = ledger;
    }

    @Override
    public void commit(Receipt receipt) {
      ledger.record(receipt);
      commit();
    }

    @Override
    public void close() {
      if (!ended) {
        ended = true;
        within.script("ROLLBACK TO SAVEPOINT request; RELEASE SAVEPOINT request");
      }
    }
  }
}
