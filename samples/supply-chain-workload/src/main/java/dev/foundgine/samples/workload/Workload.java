package dev.foundgine.samples.workload;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the bots, reconciles the database with their ledgers, and then runs the security cases. */
public final class Workload {
  /** Up to this many steps are shown one by one. */
  private static final int FEW = 50;

  private final URI mcp;
  private final String databaseUrl;
  private final Settings settings;
  private final Consumer<String> progress;
  private final AtomicInteger taken = new AtomicInteger();

  /** {@code progress} gets lines of text, from any thread. */
  public Workload(URI mcp, String databaseUrl, Settings settings, Consumer<String> progress) {
    this.mcp = mcp;
    this.databaseUrl = databaseUrl;
    this.settings = settings;
    this.progress = progress;
  }

  public Report run() {
    long start = System.nanoTime();
    var bots = runBots();
    var cases = new SecurityRun(mcp, databaseUrl).all(this::show);
    return Report.of(settings, bots, cases, System.nanoTime() - start);
  }

  /** {@code problem} is what the last look at the database found wrong. */
  public record Bots(List<Report.Step> steps, @Nullable String problem) {}

  /** The first half of {@link #run}. */
  public Bots runBots() {
    try (var database = new Database(databaseUrl);
        var agents = new Agents(mcp);
        var threads = Executors.newFixedThreadPool(settings.bots())) {
      Actor.cast(settings.customers()).forEach(actor -> agents.prepare(actor.token()));
      var start = database.books();
      var prices = database.prices();
      boolean alone = settings.bots() == 1;
      var ledgers =
          Stream.generate(() -> new Ledger(start, prices, alone)).limit(settings.bots()).toList();
      Runnable reconcile = () -> Ledger.reconcile(start, ledgers, database.books());
      Bot.Audit audit =
          wrote -> {
            if (alone && (database.mayHaveChanged() || wrote)) {
              reconcile.run();
            }
          };

      var running = new ArrayList<CompletableFuture<List<Report.Step>>>();
      for (var ledger : ledgers) {
        var bot = new Bot(running.size() + 1, settings, ledger, agents);
        running.add(CompletableFuture.supplyAsync(() -> bot.run(audit, this::show), threads));
      }
      var steps = running.stream().flatMap(bot -> bot.join().stream()).toList();
      return new Bots(steps, Breach.in(reconcile));
    }
  }

  private void show(Report.Step step) {
    int total = Bot.stepsOf(settings) * settings.bots();
    int count = taken.incrementAndGet();
    if (total <= FEW || step.problem() != null) {
      progress.accept(
          "%4d  %-10s %-33s %-13s %s%s"
              .formatted(
                  step.step(),
                  step.actor(),
                  step.capability(),
                  step.kind(),
                  step.actual(),
                  flag(step.problem())));
    } else if (count * 10L / total > (count - 1) * 10L / total) {
      progress.accept("%,d of %,d steps".formatted(count, total));
    }
  }

  private void show(Report.SecurityResult result) {
    progress.accept(
        "      %-8s %-49s %s"
            .formatted(
                result.transport(),
                result.name(),
                result.problem() == null ? "held" : flag(result.problem())));
  }

  private static String flag(@Nullable String problem) {
    return problem == null ? "" : "  FAILED: " + problem;
  }
}
