package dev.foundgine.bench.suites;

import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.HandWritten;
import dev.foundgine.bench.harness.Rows;
import dev.foundgine.bench.harness.Tenant;
import dev.foundgine.bench.harness.Workload;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import tools.jackson.databind.node.ObjectNode;

/** One read feature, ready to be timed: the same requests as intents and as values for its SQL. */
record Feature(Workload workload, List<String> intents, List<Map<String, Object>> values) {
  private static final int REQUESTS = 200;
  private static final int COMPARED = 3;

  static Feature of(Workload workload, Tenant tenant, Door http) throws IOException {
    if (workload.isLastPage()) {
      return lastPage(workload, tenant, http);
    }
    var values = workload.draws(REQUESTS, tenant);
    return new Feature(
        workload, values.stream().map(draw -> workload.json("intent", draw)).toList(), values);
  }

  /** Pages to the end. The SQL's variables are the fields of the row before the last page. */
  private static Feature lastPage(Workload workload, Tenant tenant, Door http) throws IOException {
    var intent = (ObjectNode) Rows.JSON.readTree(workload.json("intent", Map.of()));
    var values = workload.draw(new Random(1), tenant);
    var page = http.ask(intent.toString());
    while (page.at("/page/next").isString()) {
      var rows = page.path("data");
      rows.get(rows.size() - 1)
          .forEachEntry(
              (name, value) -> values.put(name, Rows.JSON.treeToValue(value, Object.class)));
      intent.set("after", page.at("/page/next"));
      page = http.ask(intent.toString());
    }
    return new Feature(workload, List.of(intent.toString()), List.of(values));
  }

  /** Proves that each door returns the rows of the SQL, and says how many those are. */
  int compare(HandWritten sql, List<Door> doors) throws IOException, SQLException {
    int count = 0;
    for (int request = 0; request < Math.min(COMPARED, intents.size()); request++) {
      var expected = sql.rows(values.get(request));
      for (var door : doors) {
        var data = door.ask(door.body(intents.get(request))).path("data");
        if (workload.returnsNodes()) {
          Rows.ofNodes(data).sorted().require(expected.sorted(), door.title());
        } else {
          Rows.ofPaths(data).require(expected, door.title());
        }
      }
      count = Math.max(count, expected.values().size());
    }
    return count;
  }

  Stopwatch.Call through(Door door) {
    var bodies = intents.stream().map(door::body).toList();
    return number -> door.post(bodies.get(number % bodies.size()));
  }

  Stopwatch.Call through(HandWritten sql) {
    return number -> sql.fetch(values.get(number % values.size()));
  }
}
