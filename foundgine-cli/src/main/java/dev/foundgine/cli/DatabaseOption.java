package dev.foundgine.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --database} option and its environment variable, as a mixin. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DatabaseOption {
  private static final String VARIABLE = "FOUNDGINE_DATABASE_URL";

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--database",
      paramLabel = "URL",
      description = "postgresql://user:password@host:port/db. Default: " + VARIABLE + ".")
  private @Nullable String url;

  Optional<String> optionalUrl() {
    return Optional.ofNullable(url).or(() -> Environment.variable(VARIABLE));
  }

  /** The URL, for a command that cannot do without one. */
  String url() {
    return optionalUrl()
        .orElseThrow(
            () ->
                new ParameterException(
                    command.commandLine(),
                    "Name the database with --database or " + VARIABLE + "."));
  }
}
