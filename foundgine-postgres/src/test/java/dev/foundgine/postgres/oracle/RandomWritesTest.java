package dev.foundgine.postgres.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.syntax.Json;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** After each random write, every table holds what the evaluator says, whoever may see it. */
class RandomWritesTest {
  private static final long SEED = Long.getLong("oracle.seed", 1);
  private static final int CASES = Integer.getInteger("oracle.cases", 400);

  private final Map<String, Integer> outcomes = new TreeMap<>();

  @Test
  void agreeWithTheEvaluator() throws SQLException {
    var url = Deployment.createDatabase();
    try (var connection = EmbeddedDatabase.shared().connect(url)) {
      for (long seed = SEED; seed < SEED + Math.ceilDiv(CASES, Run.CASES_PER_WORLD); seed++) {
        check(url, connection, World.generate(seed));
      }
    }

    System.out.println("Writes from seed " + SEED + ": " + outcomes);
    assertThat(outcomes)
        .containsKeys("create ok", "update ok", "delete ok", "create conflict", "update denied");
  }

  private void check(String url, Connection connection, World world) throws SQLException {
    var dice = new Dice(~world.seed());
    var generator = new WriteGenerator(dice, world);
    var model = generator.model();
    try (var deployment = new Deployment(url, world, model)) {
      var data = world.data();
      for (int done = 0; done < Run.CASES_PER_WORLD; ) {
        var view = new View(model, data, dice.of(world.callers()));
        Write write;
        Write.Outcome expected;
        try {
          write = generator.write(view, data);
          expected = write.outcome(view, data);
        } catch (Undecided | Denied skipped) {
          continue;
        }
        var intent = write.intent(world.seed() + "." + done++);

        var answer = deployment.ask(view.caller, intent).getFirst();

        var shown =
            "-Doracle.seed=%d, %s: %s\nanswered: %s"
                .formatted(world.seed(), view.caller, Json.text(intent), Json.text(answer));
        assertThat(expected.statuses()).as("%s", shown).contains((String) answer.get("status"));
        var stored = rows(connection, world);
        data = expected.data();
        deployment.load(data);
        assertThat(stored).as("%s", shown).isEqualTo(rows(connection, world));
        outcomes.merge(write.operation() + " " + answer.get("status"), 1, Integer::sum);
      }
    }
  }

  private static List<String> rows(Connection connection, World world) throws SQLException {
    var query =
        world.tables().stream()
            .map(
                table ->
                    "SELECT '%s' || t::text FROM %s.%s t"
                        .formatted(table.name, World.schema(world.seed()), table.sqlName()))
            .collect(Collectors.joining(" UNION ALL ", "", " ORDER BY 1"));
    var rows = new ArrayList<String>();
    try (var statement = connection.createStatement();
        var result = statement.executeQuery(query)) {
      while (result.next()) {
        rows.add(result.getString(1));
      }
    }
    return rows;
  }
}
