package dev.foundgine.cli;

import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.server.Server;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.function.Function;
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

  /** Connects, waits for {@code work}, and disconnects: for a command that needs no model. */
  <T> T use(Function<Database, Future<T>> work) {
    var parsed = DatabaseUrl.parse(url());
    var vertx = Server.vertx();
    try {
      return Database.open(vertx, parsed, ZoneOffset.UTC, Duration.ofMinutes(1))
          .compose(database -> work.apply(database).eventually(database::close))
          .await();
    } finally {
      vertx.close().await();
    }
  }
}
