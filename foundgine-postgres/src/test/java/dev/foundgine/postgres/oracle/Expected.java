package dev.foundgine.postgres.oracle;

import dev.foundgine.syntax.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the evaluator says of an intent.
 *
 * @param outcomes the right statuses; a clarification is given by its reason
 * @param data the rows of all pages
 */
record Expected(List<String> outcomes, List<Map<String, Object>> data, Set<String> deniedFields) {
  static Expected ending(String... outcomes) {
    return new Expected(List.of(outcomes), List.of(), Set.of());
  }

  boolean isOk() {
    return outcomes.contains("ok");
  }

  @Override
  public String toString() {
    return isOk()
        ? Json.text(Json.object("data", Values.toJson(data), "deniedFields", deniedFields))
        : String.join(" or ", outcomes);
  }
}
