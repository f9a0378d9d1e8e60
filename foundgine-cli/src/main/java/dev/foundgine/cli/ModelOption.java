package dev.foundgine.cli;

import java.nio.file.Path;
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
