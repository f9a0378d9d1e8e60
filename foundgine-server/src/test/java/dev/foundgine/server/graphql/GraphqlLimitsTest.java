package dev.foundgine.server.graphql;

import static dev.foundgine.server.graphql.Orchard.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.syntax.Json;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphqlLimitsTest {
  private static final Orchard TIGHT =
      Orchard.serve(
          SHARED.database(), Orchard.MODEL + "limits: {totalRows: 10, answerBytes: 2000}\n");

  @Test
  void refusesAFragmentBombWhetherOrNotItIsUsed() {
    var bomb =
        repeat(40, i -> "fragment F%d on Tree { ...F%d ...F%d }".formatted(i, i + 1, i + 1))
            + " fragment F40 on Tree { id }";

    assertThat(refusal("{ tree { ...F0 } } " + bomb)).isEqualTo("limit_exceeded selections");
    assertThat(refusal("{ tree { id } } " + bomb)).isEqualTo("limit_exceeded selections");
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 20, 2_000})
  void refusesADeepDocument(int pairs) {
    var document = "{ tree {" + " grower { trees {".repeat(pairs) + " id" + " } }".repeat(pairs);

    assertThat(refusal(document + " } }")).isEqualTo("limit_exceeded depth");
  }

  @Test
  void refusesALongChainOfFragments() {
    var chain = repeat(2_000, i -> "fragment F%d on Query { ...F%d }".formatted(i, i + 1));

    assertThat(refusal("{ ...F0 } " + chain)).isEqualTo("limit_exceeded depth");
  }

  @Test
  void countsAliases() {
    assertThat(refusal("{" + repeat(101, i -> "a" + i + ": tree { id }") + "}"))
        .isEqualTo("limit_exceeded batchSteps");
    assertThat(refusal("{ tree {" + repeat(501, i -> "a" + i + ": harvests { id }") + "} }"))
        .isEqualTo("limit_exceeded filterNodes");
    assertThat(refusal("{ tree {" + repeat(20_000, i -> "a" + i + ": id") + "} }"))
        .isEqualTo("limit_exceeded tokens");
  }

  @Test
  void countsAFragmentWhereverItIsUsed() {
    var fields = repeat(50, i -> "a" + i + ": tree { ...F }");
    var fragment = "fragment F on Tree { " + "a".repeat(100_000) + ": id }";

    assertThat(refusal("{" + fields + "} " + fragment)).isEqualTo("limit_exceeded requestBytes");
  }

  @Test
  void countsAVariableWhereverItIsUsed() {
    var document =
        "query($w: TreeWhere!) { tree(where: {or: [" + " $w".repeat(400) + "]}) { id } }";
    var variables = "{\"w\": {\"id\": {\"in\": [" + "1,".repeat(9_000) + "1]}}}";

    assertThat(SHARED.ask("visitor", document, variables).refusal())
        .isEqualTo("limit_exceeded requestBytes");
  }

  @Test
  void holdsAllRootFieldsTogetherToTheLimitsOfOneAnswer() {
    var rows = TIGHT.ask("visitor", "{ a: tree { id } b: tree { id } c: tree { id } }");
    var bytes = TIGHT.ask("visitor", "{ tree {" + repeat(100, i -> "a" + i + ": kind") + "} }");

    assertThat(rows.refusal()).isEqualTo("limit_exceeded totalRows");
    assertThat(Json.asArray(rows.at("data", "b"))).hasSize(4);
    assertThat(rows.at("data", "c")).isNull();
    assertThat(bytes.refusal()).isEqualTo("limit_exceeded answerBytes");
  }

  @Test
  void refusesIntrospectionThatGoesRoundAndRound() {
    var circle = " inputFields { type {".repeat(10) + " name" + " } }".repeat(10);

    assertThat(refusal("{ __schema { types {" + circle + " } } }"))
        .isEqualTo("limit_exceeded introspection");
    assertThat(refusal("{ __schema { types { fields { " + "a".repeat(100_000) + ": name } } } }"))
        .isEqualTo("limit_exceeded introspection");
  }

  private static String refusal(String document) {
    return SHARED.ask("visitor", document).refusal();
  }

  private static String repeat(int times, IntFunction<String> piece) {
    return IntStream.range(0, times).mapToObj(piece).collect(Collectors.joining(" "));
  }
}
