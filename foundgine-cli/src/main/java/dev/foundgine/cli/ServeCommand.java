package dev.foundgine.cli;

import dev.foundgine.cli.telemetry.Telemetry;
import dev.foundgine.engine.Engine;
import dev.foundgine.server.ServerSettings;
import dev.foundgine.server.mcp.StdioServer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "serve",
    description = {
      "Serve a model over HTTP, MCP and GraphQL.",
      "Changes to the model file take effect without a restart."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ServeCommand implements Runnable {
  @Spec private CommandSpec command;
  @Mixin private ModelOption modelFile;
  @Mixin private DatabaseOption database;
  @Mixin private ReplicaOption replicas;
  @Mixin private PluginsOption plugins;
  @Mixin private NetworkOptions network;
  @Mixin private TelemetryOptions outputs;

  @Option(
      names = "--stdio",
      description = "Speak MCP on standard input and output, and open no port.")
  private boolean stdio;

  @Option(
      names = "--actor",
      paramLabel = "A",
      description = "With --stdio: the model's actor to serve.")
  private @Nullable String actor;

  @Override
  public void run() {
    checkUsage();
    var err = command.commandLine().getErr();
    var settings = network.settings();
    String url = database.url();
    // Plugins may print, and with --stdio nothing but the protocol goes to standard output.
    var out = System.out;
    if (stdio) {
      System.setOut(System.err);
    }
    var watcher = new ModelWatcher(modelFile.file(), err);
    var model = watcher.model();
    var stdioCaller = actor == null ? null : modelFile.actor(model, actor);
    try (var telemetry = outputs.open(stdio, modelFile.file());
        var backend = Backend.open(model, url, replicas.urls());
        watcher) {
      var builder = plugins.supply(backend.engine());
      var engine = (telemetry.isOn() ? builder.observer(telemetry) : builder).build();
      backend.prepare(err::println);
      watcher.watch(changed -> backend.replace(engine, changed, err::println));
      if (stdioCaller == null) {
        var metrics = outputs.metrics(telemetry, engine, watcher::reloads);
        listen(backend, engine, settings.withMetrics(metrics), telemetry);
      } else {
        converse(new StdioServer(engine, stdioCaller.id(), out), telemetry);
      }
    }
  }

  private void checkUsage() {
    var commandLine = command.commandLine();
    if (stdio != (actor != null)) {
      throw new ParameterException(commandLine, "--stdio and --actor go together.");
    }
    for (var option : NetworkOptions.NAMES) {
      if (stdio && commandLine.getParseResult().hasMatchedOption(option)) {
        throw new ParameterException(
            commandLine, "--stdio opens no port, so it takes no " + option + ".");
      }
    }
  }

  private void listen(
      Backend backend, Engine engine, ServerSettings settings, Telemetry telemetry) {
    var server = backend.serve(engine, settings);
    var url = Serving.url(settings.tls() == null ? "http" : "https", settings.host(), server);
    command
        .commandLine()
        .getOut()
        .printf("Serving %s at %s, with MCP at /mcp.%n", modelFile.file(), url);
    Serving.untilStopped(server, telemetry::close);
  }

  private static void converse(StdioServer server, Telemetry telemetry) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  server.drain();
                  telemetry.close();
                }));
    try {
      server.serve(System.in);
    } catch (IOException e) {
      throw new CommandException("Cannot read standard input: " + e.getMessage() + ".");
    }
  }
}
