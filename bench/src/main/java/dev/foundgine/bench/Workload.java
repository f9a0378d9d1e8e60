package dev.foundgine.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;

/** One read, as each side asks for it: an entry of a file in {@code bench/data}. */
record Workload(String name, JsonNode entry) {
  /** A variable in an intent, in a tool's arguments or in SQL. */
  static final Pattern VARIABLE = Pattern.compile("\\$([a-zA-Z]+)");

  /** A row's tenant is its id modulo 10, and the caller's is t3. */
  private static final int TENANTS = 10;

  private static final int TENANT = 3;

  /** The workloads of {@code file} that {@code only} names, or all if it names none. */
  static List<Workload> load(Path file, List<String> only) throws IOException {
    var yaml = new Load(LoadSettings.builder().build()).loadFromString(Files.readString(file));
    JsonNode entries = Rows.JSON.valueToTree(yaml);
    for (var name : only) {
      if (!entries.has(name)) {
        throw new BenchException(
            "There is no workload '" + name + "'. There are: " + entries.propertyNames());
      }
    }
    return entries.properties().stream()
        .filter(entry -> only.isEmpty() || only.contains(entry.getKey()))
        .map(entry -> new Workload(entry.getKey(), entry.getValue()))
        .toList();
  }

  /**
   * Values for the variables: {@code $tenant}, and its random keys {@code $key} and {@code $list}.
   */
  Map<String, Object> draw(Random random, int scale) {
    var keys = entry.path("keys");
    int count = keys.path("count").asInt(1) * (keys.path("fixed").asBoolean(false) ? 1 : scale);
    var values = new LinkedHashMap<String, Object>();
    values.put("tenant", "t" + TENANT);
    values.put("key", random.nextInt(count) * TENANTS + TENANT);
    values.put(
        "list",
        random
            .ints(keys.path("list").asInt(0), 0, count)
            .mapToObj(row -> row * TENANTS + TENANT)
            .toList());
    return values;
  }

  /** The JSON under {@code key}, on one line, with its variables filled in. */
  String json(String key, Map<String, Object> values) {
    var text = VARIABLE.matcher(text(key)).replaceAll(name -> "" + values.get(name.group(1)));
    return Rows.JSON.readTree(text).toString();
  }

  String text(String key) {
    if (!entry.has(key)) {
      throw new BenchException("The workload '" + name + "' has no '" + key + "'.");
    }
    return entry.get(key).asString();
  }

  boolean isLastPage() {
    return entry.path("lastPage").asBoolean(false);
  }

  /** Whether its SQL returns a row for each node of a tree, in no order. */
  boolean returnsNodes() {
    return entry.path("rows").asString("").equals("nodes");
  }
}
