package dev.foundgine.cli;

import dev.foundgine.model.ModelException;
import dev.foundgine.modelfile.ModelFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "serve", description = "Serve a model over HTTP and MCP.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ServeCommand implements Runnable {
  @Spec private CommandSpec command;
  @Mixin private ModelOption modelFile;
  @Mixin private DatabaseOption database;

  @Option(
      names = "--host",
      paramLabel = "H",
      defaultValue = Serving.LOOPBACK,
      description = "The address to listen on. Default: ${DEFAULT-VALUE}.")
  private String host;

  @Mixin private PortOption port;

  @Override
  public void run() {
    var err = command.commandLine().getErr();
    String url = database.url();
    var checked = ModelFile.check(modelFile.file());
    if (checked.model() == null) {
      throw new ModelException(checked.faults());
    }
    checked.faults().forEach(err::println);
    try (var backend = Backend.open(checked.model(), url)) {
      backend.warnings().forEach(err::println);
      var server = backend.serve(backend.engine().build(), Serving.settings(host, port.number()));
      command
          .commandLine()
          .getOut()
          .printf(
              "Serving %s at %s, with MCP at /mcp.%n", modelFile.file(), Serving.url(host, server));
      Serving.untilStopped(server);
    }
  }
}
