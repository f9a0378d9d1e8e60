package dev.foundgine.cli;

import dev.foundgine.cli.demo.SupplyChain;
import dev.foundgine.samples.workload.ReportFiles;
import dev.foundgine.samples.workload.Settings;
import dev.foundgine.samples.workload.Workload;
import dev.foundgine.server.ServerSettings;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code demo --workload} and the options that go with it, as a mixin. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class WorkloadOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--workload",
      description = {
        "Run the bot and the security cases instead, and write a report.",
        "Reads SUPPLY_CHAIN_CUSTOMERS, SUPPLY_CHAIN_STEPS and SUPPLY_CHAIN_SEED."
      })
  private boolean wanted;

  @Option(names = "--bots", paramLabel = "N", description = "Run this many bots at once.")
  private int bots = 1;

  @Option(
      names = "--reports",
      paramLabel = "DIR",
      description = "Where the report goes. Default: ${DEFAULT-VALUE}.")
  private Path reports = Path.of("reports");

  @Option(
      names = "--publish",
      paramLabel = "DIR",
      description = "Also copy the report here, with a manifest and a page that draws it.")
  private @Nullable Path site;

  boolean isWanted() {
    return wanted;
  }

  /** Finds what is wrong with the options before anything is started. */
  void check(boolean serving) {
    var commandLine = command.commandLine();
    for (String option : List.of("--bots", "--reports", "--publish")) {
      if (!wanted && commandLine.getParseResult().hasMatchedOption(option)) {
        throw new ParameterException(commandLine, option + " needs --workload.");
      }
    }
    if (wanted && serving) {
      throw new ParameterException(commandLine, "Choose --serve or --workload.");
    }
    if (wanted) {
      settings();
      Stream.of(reports, site).filter(Objects::nonNull).forEach(ReportFiles::prepare);
    }
  }

  void run(Backend backend, String databaseUrl) {
    var out = command.commandLine().getOut();
    var engine = SupplyChain.setUp(backend.engine()).build();
    var server = backend.serve(engine, new ServerSettings(Serving.LOOPBACK, 0, null));
    var mcp = URI.create(Serving.url(Serving.LOOPBACK, server) + "/mcp");
    var report = new Workload(mcp, databaseUrl, settings(), out::println).run();

    var summary = report.summary();
    out.printf(
        "%n%,d steps (sequence %s), median %.1f ms. %d of %d security cases held.%n",
        summary.steps(),
        summary.sequence(),
        summary.latencyMs().p50(),
        summary.securityCasesPassed(),
        summary.securityCases());
    var files = new ReportFiles(report);
    files.write(reports);
    out.printf("Wrote %s and .md.%n", reports.resolve(ReportFiles.JSON));
    if (site != null) {
      files.publish(site);
      out.printf("Published %s.%n", site.resolve(ReportFiles.PAGE));
    }
    if (!summary.passed()) {
      throw new CommandException("The workload failed.\n" + String.join("\n", summary.problems()));
    }
    out.println("Passed: no breach and no unexpected outcome.");
  }

  private Settings settings() {
    try {
      return Settings.of(System.getenv(), bots);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(command.commandLine(), e.getMessage());
    }
  }
}
