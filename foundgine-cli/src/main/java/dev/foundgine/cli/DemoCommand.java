package dev.foundgine.cli;

import dev.foundgine.cli.demo.SupplyChain;
import dev.foundgine.cli.demo.Terminal;
import dev.foundgine.cli.demo.Walkthrough;
import dev.foundgine.cli.demo.Welcome;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.model.Model;
import dev.foundgine.server.ServerSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = {
      "Follow one question through all twelve stages, on sample data.",
      "It runs on an embedded PostgreSQL, which is removed afterwards."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DemoCommand implements Runnable {
  /** The user's PGSSLMODE and its kin are meant for another server. */
  private static final String WITHOUT_TLS = "?sslmode=disable&channel_binding=disable";

  @Spec private CommandSpec command;

  @Option(names = "--serve", description = "Keep serving the sample on 127.0.0.1 instead.")
  private boolean serve;

  @Mixin private PortOption port;
  @Mixin private WorkloadOptions workload;

  @Override
  public void run() {
    var commandLine = command.commandLine();
    if (!serve && commandLine.getParseResult().hasMatchedOption("--port")) {
      throw new ParameterException(commandLine, "--port needs --serve.");
    }
    workload.check(serve);
    commandLine.getErr().println("Starting PostgreSQL with the supply-chain sample…");
    var terminal =
        new Terminal(
            commandLine.getOut(),
            commandLine.getColorScheme().ansi().enabled(),
            Environment.variable("COLUMNS").orElse(""));
    var model = SupplyChain.model();
    try (var database = EmbeddedDatabase.start()) {
      String url = database.createDatabase(SupplyChain.sql()) + WITHOUT_TLS;
      try (var backend = Backend.open(model, url)) {
        if (serve) {
          keepServing(backend, model, terminal);
        } else if (workload.isWanted()) {
          workload.run(backend, url);
        } else {
          walkThrough(backend, terminal);
        }
      }
    }
  }

  private void keepServing(Backend backend, Model model, Terminal terminal) {
    var engine = SupplyChain.setUp(backend.engine()).build();
    var server =
        backend.serve(
            engine,
            Serving.settings(Serving.LOOPBACK, port.number())
                .withConsole(SupplyChain.console(model)));
    Welcome.print(terminal, Serving.url(Serving.LOOPBACK, server), model);
    Serving.untilStopped(server);
  }

  private static void walkThrough(Backend backend, Terminal terminal) {
    var engine = SupplyChain.setUp(backend.engine()).explainToEveryRole().build();
    var server = backend.serve(engine, new ServerSettings(Serving.LOOPBACK, 0, null));
    new Walkthrough(terminal).run(Serving.url(Serving.LOOPBACK, server));
  }
}
