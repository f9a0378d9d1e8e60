package dev.foundgine.cli;

import dev.foundgine.modelfile.edit.EditException;
import dev.foundgine.modelfile.edit.TokenGrant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "token",
    description = {
      "Add an actor to a model, or renew its token, and print the token.",
      "The file keeps only the token's digest. Renewing keeps what is not given again."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TokenCommand implements Runnable {
  @Spec private CommandSpec command;
  @Mixin private ModelOption modelFile;

  @Option(names = "--actor", required = true, paramLabel = "NAME", description = "Who it is for.")
  private String actor;

  @Option(names = "--role", paramLabel = "ROLE", description = "Needed for a new actor.")
  private @Nullable String role;

  @Option(names = "--tenant", paramLabel = "ID", description = "Whose rows the actor sees.")
  private @Nullable String tenant;

  @Option(
      names = "--attribute",
      paramLabel = "NAME=VALUE",
      description = "What rules read as caller.NAME. Repeat a name to give a list.")
  private List<String> attributes = new ArrayList<>();

  @Override
  public void run() {
    if (actor.isBlank() || (tenant != null && tenant.isBlank())) {
      throw new ParameterException(command.commandLine(), "--actor and --tenant cannot be empty.");
    }
    try {
      var issued = new TokenGrant(actor, role, tenant, attributes()).writeTo(modelFile.file());
      issued.warnings().forEach(command.commandLine().getErr()::println);
      command.commandLine().getOut().println(issued.token());
    } catch (EditException e) {
      throw new CommandException(String.valueOf(e.getMessage()));
    }
  }

  private Map<String, Object> attributes() {
    var lists = new LinkedHashMap<String, List<String>>();
    for (var attribute : attributes) {
      var sides = attribute.split("=", 2);
      if (sides.length < 2 || sides[0].isBlank()) {
        throw new ParameterException(
            command.commandLine(), "--attribute takes NAME=VALUE, such as region=north.");
      }
      lists.computeIfAbsent(sides[0], name -> new ArrayList<>()).add(sides[1]);
    }
    var values = new LinkedHashMap<String, Object>();
    lists.forEach((name, list) -> values.put(name, list.size() == 1 ? list.getFirst() : list));
    return values;
  }
}
