package dev.foundgine.server.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.engine.Channel;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.syntax.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs that a parser once got wrong, with the right outcome. */
class FindingsTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '§',
      value = {
        "'''a ' 1 é''' → a ' 1 é",
        "\"\"\"a \" 1\"\"\" → a \" 1",
        "r'''a ' \\1''' → a ' \\1",
        "§'a' // it's\n + ' 1'§ → a 1",
        "'' + '//' + text(1.10) → //1.10"
      })
  void everyFormOfTextIsKeptAsWritten(String expression, String text) {
    assertThat(ask("select", List.of(Map.of("x", expression))))
        .contains(Json.text(Map.of("x", text)));
  }

  @ParameterizedTest
  @CsvSource({"-legs, -4", "- legs, -4", "--legs, 4", "-keeper.id, -1", "keeper-id, 1"})
  void aMinusIsNotPartOfAName(String expression, int first) {
    assertThat(ask("select", List.of(Map.of("x", expression)))).contains("[{\"x\":" + first + "}");
  }

  @Test
  void norOfAnAliasOrAnOrder() {
    assertThat(
            ask(
                "aggregate",
                Json.object(
                    "a", "count()", "b", "max(legs)", "ab", "7 * a", "x", "a - b", "y", "-a")))
        .contains("\"x\":-1,\"y\":-3");
    assertThat(ask("orderBy", "-id")).contains("[{\"zoo\":\"north\",\"id\":3,");
    assertThat(ask("orderBy", "-name")).contains("write 'name desc'");
  }

  @Test
  void eachPredicateInAListCountsAsACondition() {
    var list = "mood in [" + "'hungry', ".repeat(600) + "'calm']";

    assertThat(ask("where", Map.of("expr", list))).contains("limit_exceeded", "filterNodes");
  }

  @Test
  void soDoesEachUseOfAMeasure() {
    var aliases =
        IntStream.range(0, 1_500).boxed().collect(Collectors.toMap(i -> "a" + i, i -> "eaten"));

    assertThat(ask("aggregate", aliases)).contains("limit_exceeded", "filterNodes");
  }

  @Test
  void anAddressIsJoinedAsItIsShown() {
    assertThat(ask("select", List.of(Map.of("x", "address + '!'")))).contains("\"10.0.0.1!\"");
  }

  @Test
  void textThatIsNeverClosedIsRefused() {
    assertThat(ask("select", List.of(Map.of("x", "'\\".repeat(400_000)))))
        .contains("bad_expression");
  }

  @ParameterizedTest
  @ValueSource(strings = {"aggregate", "window"})
  void aliasesThatDoubleEachOtherAreRefused(String clause) {
    assertThat(ask(clause, doubling(clause, 5))).contains("\"a5\":");
    assertThat(ask(clause, doubling(clause, 60))).contains("limit_exceeded", "filterNodes");
  }

  @Test
  void soAreListsThatDoubleTheirSubject() {
    var nested = "(".repeat(40) + "tame" + " in [true, null])".repeat(40);

    assertThat(ask("where", Map.of("expr", nested))).contains("limit_exceeded", "filterNodes");
  }

  @Test
  void aLongNameGetsNoSuggestion() {
    var name = "a".repeat(100_000);
    var document = "query %s { __typename }".formatted(name);

    assertThat(
            Zoo.askGraphql(Json.bytes(Json.object("query", document, "operationName", name + "b"))))
        .isEqualTo("invalid");
  }

  @Test
  void aModelThatNestsTooDeeplyHasAFault() {
    var aliases =
        IntStream.range(1, 200)
            .mapToObj(
                i -> "x%d: &a%1$d %s*a%d%s\n".formatted(i, "[".repeat(90), i - 1, "]".repeat(90)))
            .collect(Collectors.joining("", "x0: &a0 1\n", "version: *a199"));

    assertThat(faults(aliases)).contains("m.yaml:3: error: This nests more than 100 levels");
    assertThat(faults("\n" + "[".repeat(200))).contains("m.yaml:2: error: This nests more");
  }

  @Test
  void soHasOneWhoseMembersChainTooFar() {
    var fields =
        IntStream.rangeClosed(1, 110)
            .mapToObj(i -> "f%d: {type: int, is: f%d}".formatted(i, i - 1))
            .collect(Collectors.joining(", "));

    assertThat(faults("{version: 1, entities: {A: {table: a, fields: {f0: int, " + fields + "}}}}"))
        .contains("More than 100 members");
  }

  private static Map<String, Object> doubling(String clause, int steps) {
    var aliases = Json.object("a0", clause.equals("window") ? Map.of("rank", "id") : "count()");
    for (int i = 1; i <= steps; i++) {
      aliases.put("a" + i, "a%d + a%1$d".formatted(i - 1));
    }
    return aliases;
  }

  private static String ask(String clause, Object value) {
    return Zoo.ENGINE
        .execute(Zoo.GUIDE, Json.object("resource", "beast", clause, value), Channel.HTTP)
        .toCompletableFuture()
        .join()
        .text();
  }

  private static String faults(String model) {
    return ModelFile.check("m.yaml", model).faults().toString();
  }
}
