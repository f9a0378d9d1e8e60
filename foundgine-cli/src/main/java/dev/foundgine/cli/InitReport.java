package dev.foundgine.cli;

import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.postgres.draft.Draft;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code init} prints: what it did, and the commands that lead from there to an agent's
 * answer.
 *
 * @param url null if the next commands will find it in the environment
 */
record InitReport(
    Draft draft, Path file, @Nullable DatabaseUrl url, boolean tenanted, boolean guessed) {
  private static final int WIDTH = 100;

  String text() {
    int count = draft.entities().size();
    return "Drafted %d %s in %s.\n".formatted(count, count == 1 ? "entity" : "entities", file)
        + list("Left out", draft.skipped())
        + names(
            "Marked sensitive, so that no role reads them unless it names them", draft.sensitive())
        + names("Shared, so that every tenant reads all of their rows", draft.shared())
        + names(
            "Under row-level security. Every caller gets the rows that the server's database user sees",
            draft.rowSecured())
        + undeclared()
        + nextSteps();
  }

  private String undeclared() {
    var fields = draft.undeclared();
    return guessed
        ? names("Taken for references by their names alone, so check each", fields)
        : list(
            "With no foreign key, so not related. --guess-relationships goes by their names",
            fields.isEmpty() ? fields : List.of(Names.list(fields)));
  }

  /** All of them, since each is there to be checked. */
  private static String names(String heading, List<String> names) {
    var lines = new ArrayList<String>();
    for (var name : names) {
      if (lines.isEmpty()) {
        lines.add(name);
      } else if (lines.getLast().length() + name.length() > WIDTH) {
        lines.add(lines.removeLast() + ",");
        lines.add(name);
      } else {
        lines.add(lines.removeLast() + ", " + name);
      }
    }
    return list(heading, lines);
  }

  private static String list(String heading, List<String> lines) {
    return lines.isEmpty()
        ? ""
        : lines.stream().collect(Collectors.joining("\n  ", "\n" + heading + ":\n  ", "\n"));
  }

  private String nextSteps() {
    var intent = Json.object("resource", draft.entities().getFirst(), "limit", 3);
    return """

        Read the draft, and delete what no caller should see. Then:
        %1$s  %2$s check --model %3$s
          %2$s token --model %3$s --actor agent --role %4$s%5$s
          echo %6$s | %2$s query --model %3$s --actor agent -
          %2$s serve --model %3$s

        Give your MCP client these settings, with the token that was printed:
          {"mcpServers": {"foundgine": {
            "type": "http",
            "url": "http://127.0.0.1:8080/mcp",
            "headers": {"Authorization": "Bearer TOKEN"}}}}
        """
        .formatted(
            export(),
            program(),
            quoted(file.toString()),
            Draft.ROLE,
            tenanted ? " --tenant TENANT" : "",
            quoted(Json.text(intent)));
  }

  private String export() {
    if (url == null) {
      return "";
    }
    return "  export FOUNDGINE_DATABASE_URL="
        + quoted(url.toString())
        + (url.hasPassword() ? "\n  export PGPASSWORD=PASSWORD\n" : "\n");
  }

  /** The launcher of the checkout that this runs from, which is seldom on the PATH. */
  private static String program() {
    var jar = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
    for (var folder = jar.getParent(); folder != null; folder = folder.getParent()) {
      var launcher = folder.resolve("foundgine");
      if (Files.isRegularFile(launcher) && jar.startsWith(folder.resolve("target"))) {
        return folder.equals(Path.of("").toAbsolutePath())
            ? "./foundgine"
            : quoted(launcher.toString());
      }
    }
    return "foundgine";
  }

  /** As one word for a POSIX shell. */
  private static String quoted(String word) {
    return word.matches("[\\w./:@%=+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
