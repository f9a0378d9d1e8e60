package dev.foundgine.bench.wide;

import dev.foundgine.bench.harness.Rows;
import dev.foundgine.bench.harness.Workload;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a feature asks of Foundgine, whatever the door. */
sealed interface Ask {
  /** In its text, "@key" becomes one that no other request has. */
  record Intent(ObjectNode intent) implements Ask {
    boolean writes() {
      return intent.has("operation");
    }
  }

  record Capability(String name, JsonNode arguments) implements Ask {}

  /** An empty {@code entity} asks for the overview. */
  record Discovery(String entity) implements Ask {
    String arguments() {
      return entity.isEmpty()
          ? "{}"
          : Rows.JSON.createObjectNode().put("entity", entity).toString();
    }
  }

  record Grounding(String text) implements Ask {
    String arguments() {
      return Rows.JSON.createObjectNode().put("text", text).toString();
    }
  }

  /** The door's description of itself: OpenAPI, the list of tools, or introspection. */
  record Interface() implements Ask {}

  record Command(String name) implements Ask {}

  static Ask of(Workload feature, Map<String, Object> names, int size) {
    var entry = feature.entry();
    var values = new HashMap<>(names);
    values.put("n", size);
    if (entry.has("each")) {
      var items = new StringJoiner(", ");
      for (int i = 1; i <= size; i++) {
        values.put("i", i);
        items.add(feature.filled("each", values));
      }
      values.put("each", items);
    }
    if (entry.has("capability")) {
      return new Capability(
          feature.text("capability"), Rows.JSON.readTree(feature.filled("arguments", values)));
    }
    if (entry.has("discover")) {
      return new Discovery(feature.filled("discover", values));
    }
    if (entry.has("ground")) {
      return new Grounding(feature.filled("ground", values));
    }
    if (entry.has("command")) {
      return new Command(feature.text("command"));
    }
    return entry.has("interface")
        ? new Interface()
        : new Intent((ObjectNode) Rows.JSON.readTree(feature.filled("intent", values)));
  }
}
