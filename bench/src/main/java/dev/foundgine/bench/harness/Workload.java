package dev.foundgine.bench.harness;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One request, as each side asks for it: an entry of a file in {@code bench/data}. */
public record Workload(String name, JsonNode entry) {
  /** A variable in an intent, in a tool's arguments or in SQL. */
  public static final Pattern VARIABLE = Pattern.compile("\\$([a-zA-Z]+)");

  /** The chosen workloads of a file. */
  public static List<Workload> load(String file, Choice choice) throws IOException {
    var entries = Workspace.yaml(Workspace.DATA.resolve(file));
    return choice.among(List.copyOf(entries.propertyNames())).stream()
        .map(name -> new Workload(name, entries.get(name)))
        .toList();
  }

  /** Those that {@code only} names, or all if it names none. */
  public static List<Workload> load(String file, List<String> only) throws IOException {
    return load(file, new Choice(only, List.of()));
  }

  public static Workload named(String file, String name) throws IOException {
    return load(file, List.of(name)).getFirst();
  }

  /**
   * Values for the variables: {@code $tenant}, and its random keys {@code $key} and {@code $list}.
   */
  public Map<String, Object> draw(Random random, Tenant tenant) {
    int count = keys(tenant);
    var values = new LinkedHashMap<String, Object>();
    values.put("tenant", tenant.name());
    values.put("key", tenant.key(random.nextInt(count)));
    values.put(
        "list",
        random.ints(entry.at("/keys/list").asInt(0), 0, count).mapToObj(tenant::key).toList());
    return values;
  }

  /** How many of the tenant's first keys it draws from. */
  public int keys(Tenant tenant) {
    double factor = entry.at("/keys/fixed").asBoolean(false) ? 1 : tenant.scale();
    return Math.max(1, (int) (entry.at("/keys/count").asInt(1) * factor));
  }

  /** As many draws as {@code count}, the same on every run. */
  public List<Map<String, Object>> draws(int count, Tenant tenant) {
    var random = new Random(1);
    return Stream.generate(() -> draw(random, tenant)).limit(count).toList();
  }

  /** The JSON under {@code key}, on one line, with its variables filled in. */
  public String json(String key, Map<String, Object> values) {
    return Rows.JSON.readTree(filled(key, values)).toString();
  }

  public String filled(String key, Map<String, Object> values) {
    return VARIABLE.matcher(text(key)).replaceAll(name -> "" + values.get(name.group(1)));
  }

  public String text(String key) {
    if (!entry.has(key)) {
      throw new BenchException("The workload '" + name + "' has no '" + key + "'.");
    }
    return entry.get(key).asString();
  }

  public boolean isLastPage() {
    return entry.path("lastPage").asBoolean(false);
  }

  /** Whether its SQL returns a row for each node of a tree, in no order. */
  public boolean returnsNodes() {
    return entry.path("rows").asString("").equals("nodes");
  }
}
