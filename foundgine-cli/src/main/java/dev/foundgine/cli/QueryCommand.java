package dev.foundgine.cli;

import dev.foundgine.answer.Status;
import dev.foundgine.engine.Channel;
import dev.foundgine.model.Limit;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.SyntaxException;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "query",
    description = {"Run one intent and print the answer.", "Exits 0 only if its status is ok."})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class QueryCommand implements Callable<Integer> {
  @Spec private CommandSpec command;
  @Mixin private ModelOption modelFile;
  @Mixin private DatabaseOption database;
  @Mixin private PluginsOption plugins;

  @Option(
      names = "--actor",
      required = true,
      paramLabel = "A",
      description = "The model's actor to ask as.")
  private String actor;

  @Option(names = "--explain", description = "Add each stage's input and output, for any role.")
  private boolean explain;

  @Parameters(paramLabel = "INTENT", description = "A JSON file, or - for standard input.")
  private String intentFile;

  @Override
  public Integer call() {
    String url = database.url();
    var model = ModelFile.load(modelFile.file());
    var caller = modelFile.actor(model, actor);
    byte[] intent = readIntent(model.limits().get(Limit.REQUEST_BYTES));
    try (var backend = Backend.open(model, url)) {
      var engine = plugins.supplyOrDoWithout(backend.engine(), model);
      if (explain) {
        // Whoever holds the database's credentials learns nothing new from a trace.
        engine.explainToEveryRole();
      }
      var answer =
          engine.build().execute(caller, intent, Channel.JAVA).toCompletableFuture().join();
      command.commandLine().getOut().println(answer.text());
      return answer.status() == Status.OK ? ExitCode.OK : ExitCode.SOFTWARE;
    }
  }

  /** Reads at most one byte past the limit, which is enough for the engine to refuse it. */
  private byte[] readIntent(int limit) {
    try (var in = intentFile.equals("-") ? System.in : new FileInputStream(intentFile)) {
      byte[] intent = in.readNBytes(Math.clamp(limit + 1L, 0, Integer.MAX_VALUE));
      return explain && intent.length <= limit ? askingForTrace(intent) : intent;
    } catch (IOException e) {
      if (intentFile.stripLeading().startsWith("{")) {
        throw new CommandException("INTENT names a file. To give the JSON itself, pipe it to '-'.");
      }
      throw new CommandException("Cannot read the intent: " + e.getMessage() + ".");
    }
  }

  private static byte[] askingForTrace(byte[] intent) {
    try {
      var members = Json.asObject(Json.parse(intent));
      members.put("explain", true);
      return Json.bytes(members);
    } catch (SyntaxException e) {
      return intent; // The engine's answer says what is wrong with it.
    }
  }
}
