package dev.foundgine.postgres.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.model.Model;
import dev.foundgine.syntax.Json;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the engine to each {@link Property}. See docs/testing.md for longer runs. */
class SecondOpinionTest {
  private static final long SEED = Long.getLong("oracle.seed", 1);
  private static final int CASES = Integer.getInteger("oracle.cases", 600);
  private static final int FAILURES = Integer.getInteger("oracle.failures", 1);

  @ParameterizedTest
  @EnumSource
  void holds(Property property) throws Exception {
    var run = new Run(property, World::model, FAILURES).check(SEED, CASES);

    System.out.println(property + " from seed " + SEED + ": " + run.outcomes());
    assertThat(run.failures()).withFailMessage(() -> String.join("\n", run.failures())).isEmpty();
    assertThat(run.outcomes()).doesNotContainKeys("invalid", "unavailable", "limit_exceeded");
    assertThat(run.outcomes().get("rows")).as("cases that have rows").isGreaterThan(CASES / 2);
  }

  /** The engine is broken by serving a model that lacks part of what the evaluator follows. */
  @ParameterizedTest(name = "{0} catches an engine that {1}")
  @CsvSource(
      delimiterString = " | ",
      textBlock =
          """
          AGREEMENT | takes >= for > | (?<= )>=(?= ) | >
          NON_INTERFERENCE | ignores row rules | "where":"(\\\\.|[^"\\\\])*" | "where":"true"
          NON_INTERFERENCE | ignores field conditions | "when":"(\\\\.|[^"\\\\])*" | "when":"true"
          NON_INTERFERENCE | ignores tenants | "allTenants":false | "allTenants":true
          """)
  void catchesBrokenEngine(Property property, String fault, String pattern, String replacement)
      throws Exception {
    Function<World, Model> broken =
        world -> {
          var text = Json.text(world.file());
          return World.parse(Json.asObject(Json.parse(text.replaceAll(pattern, replacement))));
        };

    assertThat(new Run(property, broken, 1).check(1, 2000).failures()).isNotEmpty();
  }
}
