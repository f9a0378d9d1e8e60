import com.google.googlejavaformat.java.Main;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs google-java-format over every Java file of the checkout. Maven starts it; see pom.xml. */
final class Format {
  private Format() {}

  public static void main(String[] args) throws Exception {
    boolean rewrite = Boolean.parseBoolean(args[0]);
    var arguments = new ArrayList<>(List.of("--skip-reflowing-long-strings"));
    arguments.addAll(
        rewrite ? List.of("--replace") : List.of("--dry-run", "--set-exit-if-changed"));
    try (var files = Files.walk(Path.of(""))) {
      files
          .map(Path::toString)
          .filter(name -> name.endsWith(".java") && !name.matches("(.*[/\\\\])?target[/\\\\].*"))
          .forEach(arguments::add);
    }
    int status =
        new Main(new PrintWriter(System.out, true), new PrintWriter(System.err, true), System.in)
            .format(arguments.toArray(String[]::new));
    if (status != 0) {
      System.err.println("The files above are not formatted. Run: mvn validate -Dformat");
    }
    System.exit(status);
  }
}
