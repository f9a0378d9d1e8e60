package dev.foundgine.postgres.plans;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Arguments;
import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.sql.Form;
import dev.foundgine.postgres.sql.Steering;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Spares frequent reads their planning. A plan that is made without the values is made for average
 * ones, and can be ruinous for a very small or very large tenant, or for a rare status. So it is
 * used only for a run whose values the statistics show to be near the average; any other run is
 * planned for its own.
 */
public final class KeptPlans {
  /**
   * A second statement has to be prepared on every connection, which fewer runs would not repay.
   */
  private static final int RUNS_BEFORE_KEEPING = 16;

  /** How far a scan's estimate may be from the kept plan's. Estimates are often off by as much. */
  private static final double MOST_SURPRISE = 8;

  /**
   * Reading a table of so many rows, or so many through an index, takes well under a millisecond.
   */
  private static final int SMALL_TABLE = 1_000;

  private static final int FEW_ROWS = 100;

  /** As many as a connection keeps prepared. */
  private static final int MOST_STATEMENTS = 256;

  /** A longer statement's form would hold much memory. */
  private static final int LONGEST_SQL = 8_192;

  private record Key(Form form, List<Long> counts) {}

  /** A twin with a kept plan, and the same as a look-up if it is simple enough. */
  private record Kept(Form form, @Nullable Form lookup, List<List<Steering.Condition>> scans) {
    static Kept of(Form form, Steering steering) {
      return new Kept(form, steering.isSimple() ? form.asLookup() : null, steering.scans());
    }
  }

  private static final class Entry {
    final AtomicInteger runs = new AtomicInteger();
    volatile @Nullable Kept kept;
  }

  private final boolean possible;
  private final Statistics statistics;
  private final Cache<Key, Entry> entries =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MOST_STATEMENTS).build();

  public KeptPlans(Database database) {
    this.possible = !database.isPooled();
    this.statistics = new Statistics(database);
  }

  /** The form in which to run a read this time: {@code form}, or its twin with a kept plan. */
  public Form choose(Form form, Arguments arguments) {
    if (!possible || form.statement().lookup() || form.statement().sql().length() > LONGEST_SQL) {
      return form;
    }
    try {
      var entry = entries.get(new Key(form, form.counts(arguments)), first -> new Entry());
      if (entry.runs.get() < RUNS_BEFORE_KEEPING
          && entry.runs.incrementAndGet() == RUNS_BEFORE_KEEPING) {
        entry.kept =
            form.steering()
                .map(steering -> Kept.of(form.forOnePlan(steering, arguments), steering))
                .orElse(null);
      }
      var kept = entry.kept;
      return kept == null ? form : judge(kept, arguments).orElse(form);
    } catch (Refusal badValue) {
      // Binding refuses it too, and names the same value however often the read has run.
      return form;
    }
  }

  /** It looks at every condition, so that all missing statistics are sent for at once. */
  private Optional<Form> judge(Kept kept, Arguments arguments) {
    boolean usual = true;
    boolean smallTable = false;
    boolean fewRows = false;
    for (var conditions : kept.scans()) {
      double surprise = 1;
      for (var condition : conditions) {
        var spread = statistics.of(condition.table(), condition.column());
        if (spread == null) {
          usual = false;
          continue;
        }
        var estimate = spread.estimate(condition.comparisons(), arguments);
        surprise *= estimate.surprise();
        smallTable |= spread.rows() <= SMALL_TABLE;
        // If the page holds them all, no plan can hope to fill it early along another index.
        fewRows |= condition.seeks() && estimate.most() <= Math.min(FEW_ROWS, arguments.pageRows());
      }
      usual &= surprise <= MOST_SURPRISE;
    }
    if (kept.lookup() != null && (smallTable || (usual && fewRows))) {
      return Optional.of(kept.lookup());
    }
    return usual ? Optional.of(kept.form()) : Optional.empty();
  }
}
