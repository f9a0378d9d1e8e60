package dev.foundgine.bench.targets;

import dev.foundgine.bench.harness.BenchException;
import dev.foundgine.bench.harness.Dataset;
import dev.foundgine.bench.harness.Pgbench;
import dev.foundgine.bench.harness.Postgres;
import dev.foundgine.bench.harness.Programs;
import dev.foundgine.bench.harness.Rows;
import dev.foundgine.bench.harness.Side;
import dev.foundgine.bench.harness.Workload;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * The statement that Foundgine runs for a read, as {@code query --explain} reports it.
 *
 * @param parameters by placeholder, such as {@code $1}
 */
record OwnStatement(String sql, JsonNode parameters, JsonNode data) {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\d+)");

  /** pgbench would take the colon of an array's slice for the start of a variable. */
  private static final Pattern SLICE = Pattern.compile("(?<!:):(?=[\\w$])");

  /** The statement under pgbench, with the read's random keys and whichever planning is faster. */
  static Side floor(Rig rig, Workload read) throws Exception {
    var shop = rig.shop();
    var tenant = shop.tenant();
    var first = of(shop, read, tenant.key(0));
    first.requireRows(rig.postgres(), shop.url());
    var second = of(shop, read, tenant.key(1));

    // The parameters that differ between two keys are the key.
    var variables = new HashMap<String, String>();
    var sql =
        PLACEHOLDER
            .matcher(SLICE.matcher(first.sql).replaceAll(": "))
            .replaceAll(
                placeholder -> {
                  var value = first.parameters.path(placeholder.group());
                  if (!value.equals(second.parameters.path(placeholder.group()))) {
                    return ":key";
                  }
                  variables.put("p" + placeholder.group(1), value.asString());
                  return ":p" + placeholder.group(1);
                });
    var script =
        "\\set key %d + %d * random(0, %d)\n%s;\n"
            .formatted(tenant.firstKey(), tenant.step(), read.keys(tenant) - 1, sql);
    var generic =
        new Pgbench(
            shop.url(), script, variables, "-c jit=off -c plan_cache_mode=force_generic_plan");
    var custom =
        new Pgbench(
            shop.url(), script, variables, "-c jit=off -c plan_cache_mode=force_custom_plan");
    return (generic.run(2).rate() >= custom.run(2).rate() ? generic : custom).side();
  }

  private static OwnStatement of(Dataset shop, Workload read, int key) throws IOException {
    var answer =
        Rows.JSON.readTree(
            Programs.query(shop, read.json("intent", Map.of("key", key)), "--explain"));
    var commands = answer.path("trace").findParents("sql").stream().distinct().toList();
    if (commands.size() != 1) {
      throw new BenchException(
          "The trace of '" + read.name() + "' shows " + commands.size() + " statements, not one.");
    }
    var command = commands.getFirst();
    return new OwnStatement(
        command.path("sql").asString(), command.path("parameters"), answer.path("data"));
  }

  /** A nested read comes back as arrays, so this looks for each value rather than for each row. */
  private void requireRows(Postgres postgres, String url) throws SQLException {
    var arguments =
        parameters
            .valueStream()
            .map(value -> "'" + value.asString() + "'")
            .collect(Collectors.joining(", "));
    try (var connection = postgres.connect(url);
        var statement = connection.createStatement()) {
      statement.execute("prepare own as " + sql);
      try (var result = statement.executeQuery("execute own(" + arguments + ")")) {
        var returned = Rows.of(result).toString();
        var answered = Rows.ofNodes(data).values().stream().flatMap(List::stream).toList();
        if (answered.isEmpty() || !answered.stream().allMatch(returned::contains)) {
          throw new BenchException(
              "Foundgine's statement does not return the values of its answer.");
        }
      }
    }
  }
}
