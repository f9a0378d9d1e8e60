package dev.foundgine.cli;

import dev.foundgine.postgres.write.Migrations;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "migrate",
    description = "Create or upgrade the 'foundgine' schema, which only writes need.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class MigrateCommand implements Runnable {
  @Spec private CommandSpec command;
  @Mixin private DatabaseOption database;

  @Option(
      names = "--grant",
      paramLabel = "ROLE",
      description = "Also let this database role, the server's, use the schema.")
  private @Nullable String role;

  @Override
  public void run() {
    var out = command.commandLine().getOut();
    int found = database.use(Migrations::migrate);
    String change = found == 0 ? "was created" : "was upgraded from " + found + ", and is";
    out.printf(
        "The 'foundgine' schema %s at version %d.%n",
        found == Migrations.VERSION ? "is already" : change, Migrations.VERSION);
    String grantee = role;
    if (grantee != null) {
      database.use(connected -> Migrations.grant(connected, grantee));
      out.printf("The role %s may use it.%n", grantee);
    }
  }
}
