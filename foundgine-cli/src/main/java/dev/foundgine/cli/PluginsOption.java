package dev.foundgine.cli;

import dev.foundgine.answer.Refusal;
import dev.foundgine.client.Records;
import dev.foundgine.command.Command;
import dev.foundgine.command.Work;
import dev.foundgine.engine.EngineBuilder;
import dev.foundgine.model.Capability;
import dev.foundgine.model.Model;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --plugins} option, as a mixin. */
final class PluginsOption {
  @Option(
      names = "--plugins",
      paramLabel = "DIR",
      description = "A folder of jars that supply the model's commands.")
  private @Nullable Path folder;

  boolean isGiven() {
    return folder != null;
  }

  /** Gives {@code engine} the commands of the folder's jars, if a folder was named. */
  EngineBuilder supply(EngineBuilder engine) {
    commands().forEach(engine::command);
    return engine;
  }

  /** The same for a host that calls no command, and so needs no folder. */
  EngineBuilder supplyOrDoWithout(EngineBuilder engine, Model model) {
    if (!isGiven()) {
      model.capabilities().all().stream()
          .filter(Capability.Command.class::isInstance)
          .forEach(command -> engine.command(new Absent(command.name())));
    }
    return supply(engine);
  }

  List<Command<?>> commands() {
    if (folder == null) {
      return List.of();
    }
    var byName = new TreeMap<String, Command<?>>();
    try {
      for (Command<?> command : ServiceLoader.load(Command.class, new Jars(jarsIn(folder)))) {
        Records.arguments(command.arguments()); // Refuses a type that JSON cannot carry.
        var other = byName.put(command.name(), command);
        if (other != null) {
          throw new CommandException(
              "Both %s and %s supply the command '%s'. Remove one from %s."
                  .formatted(
                      other.getClass().getName(),
                      command.getClass().getName(),
                      command.name(),
                      folder));
        }
      }
    } catch (ServiceConfigurationError | LinkageError | IllegalArgumentException e) {
      throw new CommandException(
          "A plugin in %s cannot be loaded: %s%s."
              .formatted(folder, e.getMessage(), e.getCause() == null ? "" : ": " + e.getCause()));
    }
    return List.copyOf(byName.values());
  }

  private static URL[] jarsIn(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new CommandException("--plugins names a folder of jars, and " + folder + " is none.");
    }
    var urls = new ArrayList<URL>();
    var reading = folder;
    try (var listing = Files.newDirectoryStream(folder, "*.[jJ][aA][rR]")) {
      var jars = new TreeSet<Path>();
      listing.forEach(jars::add);
      for (var jar : jars) {
        reading = jar;
        new JarFile(jar.toFile()).close(); // A class loader would skip a damaged one in silence.
        urls.add(jar.toUri().toURL());
      }
    } catch (IOException e) {
      throw new CommandException("Cannot read " + reading + ": " + e.getMessage() + ".");
    }
    return urls.toArray(URL[]::new);
  }

  private record Absent(String name) implements Command<Absent.NoArguments> {
    record NoArguments() {}

    @Override
    public Class<NoArguments> arguments() {
      return NoArguments.class;
    }

    @Override
    public Object run(NoArguments arguments, Work work) {
      throw Refusal.unavailable("no_plugin", "No plugin supplies this command.", null);
    }
  }

  /** Sees Foundgine's classes but not its services, among which are the demo's commands. */
  private static final class Jars extends URLClassLoader {
    Jars(URL[] jars) {
      super(jars, Command.class.getClassLoader());
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      return name.equals("META-INF/services/" + Command.class.getName())
          ? findResources(name)
          : super.getResources(name);
    }
  }
}
