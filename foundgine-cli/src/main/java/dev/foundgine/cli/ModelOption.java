package dev.foundgine.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code --model} option, as a mixin. */
@SuppressWarnings("NullAway.Init") // picocli sets the field.
final class ModelOption {
  @Option(names = "--model", required = true, paramLabel = "FILE", description = "The model file.")
  private Path file;

  Path file() {
    return file;
  }
}
