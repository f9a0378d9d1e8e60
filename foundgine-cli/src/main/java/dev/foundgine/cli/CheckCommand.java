package dev.foundgine.cli;

import dev.foundgine.capability.Capabilities;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Model;
import dev.foundgine.model.ModelException;
import dev.foundgine.modelfile.ModelFile;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description = {
      "List every fault in a model, with its line and how to mend it.",
      "With a database, also check tables, columns, types, keys and indexes."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CheckCommand implements Callable<Integer> {
  /** More advice than this would bury the faults. */
  private static final int MOST_LINES_OF_ADVICE = 12;

  @Spec private CommandSpec command;
  @Mixin private ModelOption modelFile;
  @Mixin private DatabaseOption database;
  @Mixin private PluginsOption plugins;

  @Option(
      names = "--indexes",
      description = "Print the indexes that picks would use, however many.")
  private boolean allAdvice;

  @Override
  public Integer call() {
    var out = command.commandLine().getOut();
    var checked = ModelFile.check(modelFile.file());
    var faults = new ArrayList<>(checked.faults());
    var model = checked.model();
    if (model != null && plugins.isGiven()) {
      faults.addAll(Capabilities.missing(model, plugins.commands()));
    }
    faults.forEach(out::println);

    var url = database.optionalUrl();
    String scope = "not checked against a database";
    if (model != null && url.isPresent()) {
      var found = faultsInDatabase(model, url.get(), advice -> out.print(shown(advice)));
      found.forEach(out::println);
      faults.addAll(found);
      scope = "checked against the database";
    }

    long errors = faults.stream().filter(Fault::isError).count();
    out.printf(
        "%s: %s, %s (%s).%n",
        modelFile.file(), count(errors, "error"), count(faults.size() - errors, "warning"), scope);
    return errors == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private String shown(String advice) {
    return allAdvice || advice.lines().count() <= MOST_LINES_OF_ADVICE
        ? advice
        : "Optional: on large tables, indexes speed up picks. --indexes prints them.\n";
  }

  private static String count(long number, String noun) {
    return (number == 0 ? "no" : Long.toString(number)) + " " + noun + (number == 1 ? "" : "s");
  }

  private static List<Fault> faultsInDatabase(Model model, String url, Consumer<String> advice) {
    try (var backend = Backend.open(model, url)) {
      advice.accept(backend.indexAdvice());
      return backend.warnings();
    } catch (ModelException e) {
      return e.faults();
    }
  }
}
