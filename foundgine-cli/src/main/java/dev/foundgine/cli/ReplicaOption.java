package dev.foundgine.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The {@code --replica} option and its environment variable, as a mixin. */
final class ReplicaOption {
  private static final String VARIABLE = "FOUNDGINE_REPLICA_URLS";
  private static final Pattern WORD = Pattern.compile("\\S+");

  @Option(
      names = "--replica",
      paramLabel = "URL",
      description = "A streaming replica, for reads. May be repeated. Default: " + VARIABLE + ".")
  private List<String> urls = new ArrayList<>();

  List<String> urls() {
    return urls.isEmpty()
        ? WORD.matcher(Environment.variable(VARIABLE).orElse(""))
            .results()
            .map(word -> word.group())
            .toList()
        : urls;
  }
}
