package dev.foundgine.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print the completion script for bash and zsh.",
    footer = "%nIn ~/.bashrc or ~/.zshrc: source <(foundgine completion)")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CompletionCommand implements Runnable {
  @Spec private CommandSpec command;

  @Override
  public void run() {
    var root = command.root();
    command.commandLine().getOut().println(AutoComplete.bash(root.name(), root.commandLine()));
  }
}
