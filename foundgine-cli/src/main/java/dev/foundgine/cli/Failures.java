package dev.foundgine.cli;

import dev.foundgine.embedded.EmbeddedDatabaseException;
import dev.foundgine.model.ModelException;
import dev.foundgine.postgres.connection.DatabaseException;
import dev.foundgine.samples.workload.WorkloadException;
import dev.foundgine.server.StartException;
import java.io.PrintWriter;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever ends a command into one message, with no stack trace and no password. */
final class Failures {
  private Failures() {}

  static int wrongUsage(ParameterException problem) {
    var command = problem.getCommandLine();
    var err = command.getErr();
    err.println(withoutPasswords("foundgine: " + problem.getMessage()));
    if (command.getParseResult() != null && command.getParseResult().originalArgs().isEmpty()) {
      command.usage(err);
    } else {
      UnmatchedArgumentException.printSuggestions(problem, err);
      err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    }
    return ExitCode.USAGE;
  }

  static int failed(Throwable failure, PrintWriter err) {
    if (isShuttingDown()) {
      // Ctrl-C took the demo's database away from under the command: the user knows why.
      return ExitCode.SOFTWARE;
    }
    err.println(describe(failure));
    if (Environment.variable("FOUNDGINE_DEBUG").isPresent()) {
      failure.printStackTrace(err);
    }
    return ExitCode.SOFTWARE;
  }

  static String describe(Throwable failure) {
    return withoutPasswords(message(failure));
  }

  private static boolean isShuttingDown() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException e) {
      return true;
    }
  }

  private static String message(Throwable failure) {
    if (failure instanceof ModelException) {
      return String.valueOf(failure.getMessage());
    }
    boolean expected =
        failure instanceof CommandException
            || failure instanceof DatabaseException
            || failure instanceof StartException
            || failure instanceof WorkloadException
            || failure instanceof EmbeddedDatabaseException;
    return expected
        ? "foundgine: " + failure.getMessage()
        : "foundgine: Unexpected %s. Set FOUNDGINE_DEBUG=1 to see where.".formatted(failure);
  }

  /** A message may repeat an argument, and a database URL may have been typed as any of them. */
  private static String withoutPasswords(String message) {
    return message
        .replaceAll("(:/+[^:/\\s]*:).*@", "$1***@")
        .replaceAll("(?i)(password=)[^&\\s]*", "$1***");
  }
}
