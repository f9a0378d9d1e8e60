package dev.foundgine.faults;

import dev.foundgine.faults.Findings.Kind;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Injects one fault after another under load, and then holds the tables against the ledger. */
@Command(
    name = "faults/run",
    description = "Injects faults under load. Exits 0 if every promise of docs/faults.md held.",
    showDefaultValues = true)
public final class FaultSuite implements Callable<Integer> {
  private static final int SHORT_WRITES = 1_000;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  @Option(names = "--faults", description = "How many to inject, each kind in turn.")
  int faults = 100;

  @Option(names = "--writes", description = "The fewest to have acknowledged.")
  int writes = 100_000;

  @Option(names = "--short", description = "Each kind once, and 1,000 writes.")
  boolean briefly;

  @Option(
      names = "--only",
      split = ",",
      description = "Kinds, from: ${COMPLETION-CANDIDATES}.",
      showDefaultValue = CommandLine.Help.Visibility.NEVER)
  List<Fault> kinds = List.of(Fault.values());

  @Option(names = "--seed", description = "Decides the order of the faults and their lengths.")
  long seed = 1;

  @Option(names = "--slack", description = "Seconds past the timeout that an answer may take.")
  int slack = 2;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new FaultSuite())
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  System.err.println("faults/run: " + failure);
                  return 1;
                })
            .execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    var start = Instant.now();
    var random = new Random(seed);
    var ledger = new Ledger();
    var findings = new Findings();
    var report = new Report();
    try (var rig = new Rig(Path.of(System.getProperty("faults.root", ".")))) {
      var client = new Client(rig, findings, Duration.ofSeconds(slack));
      var load = new Load(client, ledger, findings, random);
      var injector = new Injector(rig, client, load, findings, random);
      if (!load.resumes() || !inject(injector, ledger, report) || !load.stop()) {
        findings.add(Kind.NOT_RESUMED, "See faults/target/run/server.log.");
      }
      try (var database = rig.connect()) {
        var audit = ledger.audit(database);
        report.print(client, ledger, audit, findings, Duration.between(start, Instant.now()));
        return audit.equals(Ledger.Audit.CLEAN) && findings.isEmpty() ? 0 : 1;
      }
    }
  }

  /** Spreads the writes between the faults. False if service did not resume. */
  private boolean inject(Injector injector, Ledger ledger, Report report) throws Exception {
    var schedule = schedule(injector.random());
    long wanted = briefly ? SHORT_WRITES : writes;
    for (int i = 1; i <= schedule.size(); i++) {
      while (ledger.acknowledged() < wanted * i / schedule.size()) {
        int before = ledger.acknowledged();
        if (!Rig.within(Rig.PATIENCE, () -> ledger.acknowledged() > before)) {
          return false;
        }
      }
      var fault = schedule.get(i - 1);
      System.err.printf(
          "%d of %d, after %d writes: %s%n", i, schedule.size(), ledger.acknowledged(), fault);
      fault.injection.run(injector);
      var over = Instant.now();
      boolean resumed = injector.load().resumes();
      report.add(fault, Duration.between(over, Instant.now()));
      if (!resumed) {
        return false;
      }
    }
    return true;
  }

  private List<Fault> schedule(Random random) {
    var schedule = new ArrayList<Fault>();
    for (int i = 0; i < (briefly ? kinds.size() : faults); i++) {
      schedule.add(kinds.get(i % kinds.size()));
    }
    Collections.shuffle(schedule, random);
    return schedule;
  }
}
