package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Answer;
import dev.foundgine.cli.demo.SupplyChain;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.syntax.Json;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sample's data and model give the outcomes that its comments promise. */
class SupplyChainTest {
  private static final Backend BACKEND =
      Backend.open(
          SupplyChain.model(), EmbeddedDatabase.shared().createDatabase(SupplyChain.sql()));
  private static final Engine ENGINE = SupplyChain.setUp(BACKEND.engine()).build();

  @AfterAll
  static void close() {
    BACKEND.close();
  }

  @ParameterizedTest
  @CsvSource({
    "agent-42, Texas, ok,                   Lonestar Components (sup-118)",
    "bob,      TX,    ok,                   Acme Industrial (sup-1)",
    "bob,      CA,    clarification_needed, \"tie\"",
    "dave,     WA,    clarification_needed, \"near_tie\"",
    "admin,    NY,    not_found,            strategiesTried",
    "carol,    TX,    denied,               errors",
  })
  void topSupplier(String actor, String state, String status, String expected) {
    var answer =
        ask(
            actor,
            """
            {"resource": "POs", "select": ["id", "dueDate"],
             "where": {"overdue": true, "vendor": {"pick": {"rank": "top", "where": {"region": "%s"}}}}}
            """
                .formatted(state));

    assertThat(answer.status().wireName()).isEqualTo(status);
    assertThat(answer.text()).contains(expected);
  }

  @ParameterizedTest
  @CsvSource({"agent-42, false", "bob, false", "dave, false", "admin, true"})
  void onlyAdminSeesNegotiatedCost(String actor, boolean sees) {
    var rows = Json.asArray(ask(actor, "{\"resource\": \"supplier\"}").toMap().get("data"));

    assertThat(rows)
        .isNotEmpty()
        .allMatch(row -> Json.asObject(row).containsKey("negotiatedCost") == sees);
  }

  @ParameterizedTest
  @CsvSource({"active, clarification_needed", "hasOpenOrder, ok", "certified, ok"})
  void activeHasTwoMeanings(String word, String status) {
    var answer = ask("dave", "{\"resource\": \"seller\", \"where\": {\"" + word + "\": true}}");

    assertThat(answer.status().wireName()).isEqualTo(status);
  }

  private static Answer ask(String actor, String intent) {
    var caller = ENGINE.authenticate("demo-" + actor).orElseThrow();
    return ENGINE
        .execute(caller, intent.getBytes(StandardCharsets.UTF_8), Channel.JAVA)
        .toCompletableFuture()
        .join();
  }
}
