package dev.foundgine.cli;

import dev.foundgine.cli.policy.Access;
import dev.foundgine.model.Declared;
import dev.foundgine.model.Namespace;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "access", description = "Print who may read and write what. Needs no database.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AccessCommand implements Callable<Integer> {
  @Spec private CommandSpec command;
  @Mixin private ModelOption modelFile;

  @Option(names = "--role", paramLabel = "R", description = "Only this role.")
  private @Nullable String role;

  @Option(names = "--actor", paramLabel = "A", description = "Only this actor, and its role.")
  private @Nullable String actor;

  @Option(names = "--entity", paramLabel = "E", description = "Only this entity.")
  private @Nullable String entity;

  @Option(names = "--json", description = "Print one JSON object.")
  private boolean json;

  @Override
  public Integer call() {
    if (role != null && actor != null) {
      throw new ParameterException(command.commandLine(), "Give --role or --actor, not both.");
    }
    var model = ModelFile.load(modelFile.file());
    var roleName = actor == null ? role : modelFile.actor(model, actor).role();
    var access =
        new Access(
            model,
            chosen(model.entities(), entity, "entity"),
            model.actors().values().stream()
                .filter(each -> actor == null || each.caller().id().equals(actor))
                .toList());
    var described =
        access.of(
            chosen(model.roles(), roleName, "role").stream()
                .filter(each -> entity == null || access.concerns(each))
                .toList());
    var out = command.commandLine().getOut();
    if (json) {
      out.println(Json.text(described));
    } else {
      print(described, "", out);
    }
    return ExitCode.OK;
  }

  private <T extends Declared> List<T> chosen(
      Namespace<T> all, @Nullable String name, String noun) {
    if (name == null) {
      return all.all();
    }
    var known = all.all().stream().map(Declared::name).toList();
    return List.of(
        all.declared(name)
            .orElseThrow(
                () ->
                    new CommandException(
                        "%s has no %s %s. %s"
                            .formatted(
                                modelFile.file(),
                                noun,
                                Names.quote(name),
                                Names.suggest(name, known)))));
  }

  private static void print(Map<?, ?> members, String indent, PrintWriter out) {
    members.forEach(
        (name, value) -> {
          var head = indent + line(name) + ":";
          if (value instanceof Map<?, ?> inner && !inner.isEmpty()) {
            out.println(head);
            print(inner, indent + "  ", out);
          } else {
            out.println(head + " " + line(value));
          }
        });
  }

  private static String line(Object value) {
    return switch (value) {
      case Map<?, ?> empty -> "none";
      case Collection<?> items ->
          items.isEmpty()
              ? "none"
              : items.stream().map(AccessCommand::line).collect(Collectors.joining(", "));
      default -> Names.oneLine(value.toString().strip(), Integer.MAX_VALUE);
    };
  }
}
