import dev.foundgine.embedded.EmbeddedDatabase;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes an SQL script and a command, and runs the command with the URL of a database made by it.
 */
final class WithDatabase {
  private WithDatabase() {}

  public static void main(String[] arguments) throws Exception {
    int status;
    try (var database = EmbeddedDatabase.start()) {
      var command = new ArrayList<>(List.of(arguments).subList(1, arguments.length));
      command.add(database.createDatabase(arguments[0]));
      status = new ProcessBuilder(command).inheritIO().start().waitFor();
    }
    System.exit(status);
  }
}
