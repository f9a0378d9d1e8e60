package dev.foundgine.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/**
 * The entry point. A subcommand prints through its {@code CommandLine}'s writers, and fails by
 * throwing an exception that {@link Failures} knows.
 */
@Command(
    name = "foundgine",
    description = "Lets AI agents and other untrusted callers use PostgreSQL through intents.",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    sortOptions = false,
    sortSynopsis = false,
    usageHelpWidth = 100,
    versionProvider = Main.Version.class,
    subcommands = {
      DemoCommand.class,
      InitCommand.class,
      CheckCommand.class,
      TestCommand.class,
      AccessCommand.class,
      TokenCommand.class,
      QueryCommand.class,
      ServeCommand.class,
      MigrateCommand.class,
      AuditCommand.class,
      CompletionCommand.class
    })
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
    System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    var out = new PrintWriter(System.out, true, UTF_8);
    var err = new PrintWriter(System.err, true, UTF_8);
    System.exit(run(out, err, arguments));
  }

  /** Runs one command and gives its exit code: 0 done, 1 failed, 2 wrong usage. */
  static int run(PrintWriter out, PrintWriter err, String... arguments) {
    var commandLine = new CommandLine(new Main());
    int exitCode =
        commandLine
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((problem, unused) -> Failures.wrongUsage(problem))
            .setExecutionExceptionHandler(
                (failure, command, unused) -> Failures.failed(failure, err))
            .execute(arguments);
    if (out.checkError()) {
      err.println("foundgine: The output could not be written in full.");
      return ExitCode.SOFTWARE;
    }
    if (exitCode == ExitCode.OK && !askedForHelp(commandLine)) {
      ClassArchive.saveAtExit();
    }
    return exitCode;
  }

  private static boolean askedForHelp(CommandLine commandLine) {
    return commandLine.getParseResult().asCommandLineList().stream()
        .anyMatch(each -> each.isUsageHelpRequested() || each.isVersionHelpRequested());
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"foundgine " + requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
