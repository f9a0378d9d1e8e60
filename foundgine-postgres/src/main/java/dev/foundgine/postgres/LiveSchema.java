package dev.foundgine.postgres;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Model;
import dev.foundgine.model.TableName;
import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.catalog.Fingerprint;
import dev.foundgine.postgres.catalog.ModelCheck;
import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.sql.Schema;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A model's tables as the database has them now. Requests drive the checking, so an idle engine
 * sends nothing, and a busy one checks in the background.
 */
final class LiveSchema {
  private static final System.Logger LOG = System.getLogger("dev.foundgine");
  private static final long RECHECK_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long TRUSTED_NANOS = 2 * RECHECK_NANOS;

  /** A check that is stuck behind a lock must not hold up the requests for other tables. */
  private static final long LONGEST_WAIT_MILLIS = 500;

  /** One reading of the catalog, with what it showed about the model. */
  record Edition(int number, String fingerprint, Schema schema, List<Fault> faults) {
    static Edition of(int number, String fingerprint, Model model, Catalog catalog) {
      return new Edition(
          number, fingerprint, new Schema(model, catalog), ModelCheck.faults(model, catalog));
    }

    boolean fits() {
      return faults.stream().noneMatch(Fault::isError);
    }
  }

  private final Database database;
  private final Model model;
  private final Fingerprint fingerprint;
  private volatile Edition current;
  private volatile long checkedAt = System.nanoTime();
  private volatile boolean outdated;
  private @Nullable Future<?> checking;
  private @Nullable Future<?> reloading;

  private LiveSchema(Database database, Model model, Edition first) {
    this.database = database;
    this.model = model;
    this.fingerprint = new Fingerprint(database, model);
    this.current = first;
  }

  static Future<LiveSchema> open(Database database, Model model) {
    return load(database, model, 0).map(first -> new LiveSchema(database, model, first));
  }

  /** The fingerprint comes first, so that a change during the loading shows at the next check. */
  private static Future<Edition> load(Database database, Model model, int number) {
    return new Fingerprint(database, model)
        .takePatiently()
        .compose(
            digest ->
                Catalog.load(database).map(catalog -> Edition.of(number, digest, model, catalog)));
  }

  /** The same catalog for {@code other}, if it is still good, covers its tables, and fits it. */
  Future<Optional<LiveSchema>> lendTo(Model other) {
    if (!tables(model).containsAll(tables(other))) {
      return Future.succeededFuture(Optional.empty());
    }
    return check()
        .map(
            checked -> {
              var held = current;
              var first = Edition.of(0, held.fingerprint(), other, held.schema().catalog());
              return outdated || !first.fits()
                  ? Optional.empty()
                  : Optional.of(new LiveSchema(database, other, first));
            });
  }

  private static Set<TableName> tables(Model model) {
    return model.entities().all().stream().map(Entity::table).collect(Collectors.toSet());
  }

  Edition current() {
    return current;
  }

  /** Whether a request may use {@link #current} without waiting for {@link #settled}. */
  boolean isSettled() {
    long age = System.nanoTime() - checkedAt;
    if (age > RECHECK_NANOS) {
      check();
    }
    return age < TRUSTED_NANOS && !outdated;
  }

  /** Completes when {@link #current} is up to date, and fails if that is not by the deadline. */
  Future<?> settled(long deadlineNanos) {
    Future<?> checked =
        System.nanoTime() - checkedAt < TRUSTED_NANOS ? Future.succeededFuture() : check();
    return checked
        .compose(done -> outdated ? reload().mapEmpty() : Future.succeededFuture())
        .timeout(Math.max(1, deadlineNanos - System.nanoTime()), TimeUnit.NANOSECONDS);
  }

  /** Asks the database whether {@code used} is out of date. It never fails. */
  Future<Boolean> hasOutlived(Edition used, long deadlineNanos) {
    return fingerprint
        .take(deadlineNanos)
        .map(
            digest -> {
              if (!digest.equals(current.fingerprint())) {
                outdated = true;
              }
              return outdated || used.number() != current.number();
            })
        .otherwise(false);
  }

  private synchronized Future<?> check() {
    if (checking == null || checking.isComplete()) {
      long timeout = TimeUnit.MILLISECONDS.toNanos(model.limits().get(Limit.TIMEOUT));
      checking =
          hasOutlived(current, System.nanoTime() + timeout)
              .timeout(LONGEST_WAIT_MILLIS, TimeUnit.MILLISECONDS)
              .otherwise(false)
              .andThen(done -> checkedAt = System.nanoTime());
    }
    return checking;
  }

  private synchronized Future<?> reload() {
    if (reloading == null || reloading.isComplete()) {
      reloading =
          load(database, model, current.number() + 1)
              .andThen(
                  (fresh, failure) -> {
                    if (failure == null) {
                      adopt(fresh);
                    }
                  });
    }
    return reloading;
  }

  private void adopt(Edition fresh) {
    var before = current;
    current = fresh;
    checkedAt = System.nanoTime();
    outdated = false;
    if (!fresh.fits()) {
      LOG.log(
          System.Logger.Level.WARNING,
          fresh.faults().stream()
              .filter(Fault::isError)
              .map(Fault::toString)
              .collect(
                  Collectors.joining(
                      "\n", "The database has changed, and the model no longer fits it.\n", "")));
    } else if (!before.fits()) {
      LOG.log(System.Logger.Level.INFO, "The model fits the database again.");
    }
  }
}
