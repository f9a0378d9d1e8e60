package dev.foundgine.cli;

import dev.foundgine.cli.policy.CaseRunner;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Capability;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import dev.foundgine.model.Model;
import dev.foundgine.model.ModelException;
import dev.foundgine.modelfile.Cases;
import dev.foundgine.modelfile.CasesFile;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.syntax.Names;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "test",
    description = {
      "Run files of cases against a database, and roll each case back.",
      "Exits 0 only if every case passes."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TestCommand implements Callable<Integer> {
  private static final int MOST_DIFFERENCES = 10;
  private static final int LONGEST_LINE = 2000;

  @Spec private CommandSpec command;
  @Mixin private ModelOption modelFile;
  @Mixin private DatabaseOption database;
  @Mixin private PluginsOption plugins;

  @Parameters(
      paramLabel = "CASES",
      arity = "1..*",
      converter = ModelOption.FileName.class,
      description = "YAML files of cases.")
  private List<Path> files;

  @Override
  public Integer call() {
    String url = database.url();
    var model = atAnyRate(ModelFile.load(modelFile.file()));
    var suites = read(model);
    var out = command.commandLine().getOut();
    int passed = 0;
    int failed = 0;
    try (var backend = Backend.open(model, url);
        var rehearsal = backend.rehearse()) {
      for (var suite : suites) {
        var now = suite.now();
        var engine =
            plugins
                .supplyOrDoWithout(Engine.builder(model, rehearsal), model)
                .clock(now == null ? Clock.systemUTC() : Clock.fixed(now, ZoneOffset.UTC))
                .build();
        for (var test : suite.cases()) {
          var failure = CaseRunner.run(test, engine, rehearsal);
          if (failure.isPresent()) {
            failed++;
            report(test, failure.get(), out);
          } else {
            passed++;
          }
        }
      }
    }
    out.println(passed + " passed, " + failed + " failed.");
    return failed == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  /** Cases come faster than any caller's requests. */
  private static Model atAnyRate(Model model) {
    var limits = new HashMap<>(model.limits().overrides());
    limits.remove(Limit.REQUESTS_PER_SECOND);
    return new Model(
        model.version(),
        model.timeZone(),
        model.entities(),
        model.roles(),
        model.actors(),
        model.capabilities(),
        new Limits(limits),
        model.grounding(),
        model.jwt());
  }

  /** No case runs unless every file is sound. */
  private List<Cases> read(Model model) {
    var suites = new ArrayList<Cases>();
    var faults = new ArrayList<Fault>();
    for (var file : files) {
      try {
        var suite = CasesFile.load(file, model);
        suites.add(suite);
        suite.cases().stream()
            .flatMap(test -> test.steps().stream())
            .forEach(step -> lacksPlugin(step).ifPresent(faults::add));
      } catch (ModelException e) {
        faults.addAll(e.faults());
      }
    }
    if (!faults.isEmpty()) {
      throw new ModelException(faults);
    }
    return suites;
  }

  private Optional<Fault> lacksPlugin(Cases.Step step) {
    return !plugins.isGiven()
            && step.action() instanceof Cases.Invoke call
            && call.capability() instanceof Capability.Command
        ? Optional.of(
            Fault.error(
                step.at(),
                Names.quote(call.capability().name()) + " is a command in Java.",
                "Name the folder of its jar with --plugins."))
        : Optional.empty();
  }

  private static void report(Cases.Case test, CaseRunner.Failure failure, PrintWriter out) {
    out.println(failure.at() + ": failed: " + line(test.name()));
    var differences = failure.differences();
    differences.stream().limit(MOST_DIFFERENCES).forEach(each -> out.println("  " + line(each)));
    if (differences.size() > MOST_DIFFERENCES) {
      out.println("  and " + (differences.size() - MOST_DIFFERENCES) + " more");
    }
    var answer = failure.answer();
    if (answer != null) {
      out.println("  The answer: " + line(answer.text()));
    }
  }

  private static String line(String text) {
    return Names.oneLine(text, LONGEST_LINE);
  }
}
