package dev.foundgine.bench.harness;

import java.util.List;
import java.util.stream.Stream;

/**
 * Which parts of a suite to run.
 *
 * @param only empty for all
 */
public record Choice(List<String> only, List<String> skip) {

  public boolean isAll() {
    return only.isEmpty() && skip.isEmpty();
  }

  /** The chosen ones of {@code names}, in their order. */
  public List<String> among(List<String> names) {
    for (var name : Stream.concat(only.stream(), skip.stream()).toList()) {
      if (!names.contains(name)) {
        throw new BenchException(
            "There is no '" + name + "'. There are: " + String.join(", ", names) + ".");
      }
    }
    return names.stream()
        .filter(name -> (only.isEmpty() || only.contains(name)) && !skip.contains(name))
        .toList();
  }
}
