package dev.foundgine.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.postgres.draft.Draft;
import dev.foundgine.postgres.draft.DraftException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "init",
    description = "Draft a model from a database's tables. Never overwrites a file.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class InitCommand implements Runnable {
  @Spec private CommandSpec command;
  @Mixin private DatabaseOption database;

  @Option(
      names = "--schema",
      paramLabel = "NAME",
      description = "A schema to draft. Repeat it for several. Default: all.")
  private List<String> schemas = new ArrayList<>();

  @Option(
      names = "--tenant-column",
      paramLabel = "COLUMN",
      description = "The column that says which tenant a row belongs to.")
  private @Nullable String tenantColumn;

  @Option(
      names = "--guess-relationships",
      description = "Also relate tables by their columns' names, where they have no foreign key.")
  private boolean guess;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      defaultValue = "foundgine.yaml",
      description = "Where to write it. Default: ${DEFAULT-VALUE}.")
  private Path file;

  @Override
  public void run() {
    var url = DatabaseUrl.parse(database.url());
    if (Files.exists(file, NOFOLLOW_LINKS)) {
      throw exists(file);
    }
    Draft draft;
    try {
      draft = Draft.of(database.use(Catalog::load), schemas, tenantColumn, guess);
    } catch (DraftException e) {
      throw new CommandException(String.valueOf(e.getMessage()));
    }
    var schemaFile = file.resolveSibling(Draft.SCHEMA_FILE);
    create(file, draft.text().getBytes(UTF_8));
    if (!Files.exists(schemaFile, NOFOLLOW_LINKS)) {
      create(schemaFile, Draft.schema());
    }
    boolean urlIsInVariable =
        !command.commandLine().getParseResult().hasMatchedOption("--database");
    var report =
        new InitReport(draft, file, urlIsInVariable ? null : url, tenantColumn != null, guess);
    command.commandLine().getOut().print(report.text());
    command.commandLine().getOut().flush();
  }

  /** Leaves no part of a file behind, since that would be in the way of the next try. */
  private static void create(Path path, byte[] content) {
    try (var out = Files.newOutputStream(path, CREATE_NEW)) {
      try {
        out.write(content);
      } catch (IOException e) {
        Files.delete(path);
        throw e;
      }
    } catch (FileAlreadyExistsException e) {
      throw exists(path);
    } catch (IOException e) {
      var cause =
          switch (e) {
            case NoSuchFileException missing -> "its folder does not exist";
            case AccessDeniedException denied -> "permission denied";
            default -> e.getMessage();
          };
      throw new CommandException("%s cannot be written: %s.".formatted(path, cause));
    }
  }

  private static CommandException exists(Path path) {
    return new CommandException(
        path + " exists already, and init never overwrites. Name another file with --out.");
  }
}
