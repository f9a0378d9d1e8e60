package dev.foundgine.cli;

import dev.foundgine.model.Caller;
import dev.foundgine.model.Model;
import dev.foundgine.syntax.Names;
import java.nio.file.Path;
import java.util.TreeSet;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The {@code --model} option, as a mixin. */
@SuppressWarnings("NullAway.Init") // picocli sets the field.
final class ModelOption {
  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      converter = FileName.class,
      description = "The model file.")
  private Path file;

  Path file() {
    return file;
  }

  /** The actor {@code name} of {@code model}, which was read from this file. */
  Caller actor(Model model, String name) {
    var known = model.actors().get(name);
    if (known == null) {
      throw new CommandException(
          "%s has no actor %s. %s"
              .formatted(
                  file,
                  Names.quote(name),
                  model.actors().isEmpty()
                      ? "Add one with 'foundgine token'."
                      : Names.suggest(name, new TreeSet<>(model.actors().keySet()))));
    }
    return known.caller();
  }

  /** Faults repeat the file's name, which must therefore not be a URL with a password in it. */
  static final class FileName implements ITypeConverter<Path> {
    @Override
    public Path convert(String text) {
      if (text.contains("://")) {
        throw new TypeConversionException("'" + text + "' is a URL, not a file");
      }
      return Path.of(text);
    }
  }
}
