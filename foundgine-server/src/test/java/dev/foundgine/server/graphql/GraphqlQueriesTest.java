package dev.foundgine.server.graphql;

import static dev.foundgine.server.graphql.Orchard.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.syntax.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class GraphqlQueriesTest {

  @TestFactory
  Stream<DynamicTest> cases() {
    var lines =
        Orchard.resource("queries.cases")
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();
    return IntStream.range(0, lines.size() / 2)
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    lines.get(2 * i),
                    () -> check(lines.get(2 * i), lines.get(2 * i + 1).substring(2))));
  }

  private static void check(String request, String expected) {
    var role = request.substring(0, request.indexOf(' '));
    var parts = request.substring(role.length() + 1).split(" ~ ", -1);
    var result = SHARED.ask(role, parts[0], parts.length > 1 ? parts[1] : "{}");
    var text = assertThat(result.text()).as(request).doesNotContain("VALE");
    if (expected.startsWith("{")) {
      assertThat(result.data()).as(request).isEqualTo(expected);
      return;
    }
    var pieces = List.of(expected.split(" \\| ", -1));
    assertThat(result.status()).as("%s%n%s", request, result.text()).isEqualTo(pieces.getFirst());
    for (var piece : pieces.subList(1, pieces.size())) {
      if (piece.startsWith("!")) {
        text.doesNotContain(piece.substring(1));
      } else {
        text.contains(piece);
      }
    }
  }

  @Test
  void followsTheCursorToEveryRow() {
    var document =
        "query($after: String) { t: tree(orderBy: \"kind\", limit: 3, after: $after) { id } }";
    var first = SHARED.ask("visitor", document);
    var next = first.at("extensions", "answers", "t", "page", "next");
    var second = SHARED.ask("visitor", document, Json.text(Map.of("after", next)));

    assertThat(first.data()).isEqualTo("{\"t\":[{\"id\":2},{\"id\":3},{\"id\":1}]}");
    assertThat(second.data()).isEqualTo("{\"t\":[{\"id\":4}]}");
    assertThat(second.at("extensions", "answers", "t", "page", "next")).isNull();
  }

  @Test
  void aRootFieldIsThePlanOfTheSameIntent() {
    var intent =
        """
        {"resource": "Grower", "select": ["id", {"trees": {"select": ["kind"]}}],
         "where": {"town": {"eq": "Oslo"}}}
        """;
    var direct = SHARED.post("visitor", "/foundgine/execute", Json.asObject(Json.parse(intent)));
    var result =
        SHARED.ask("visitor", "{ grower(where: {town: {eq: \"Oslo\"}}) { id trees { kind } } }");

    assertThat(result.at("data", "grower")).isEqualTo(direct.at("data"));
    assertThat(result.at("extensions", "answers", "grower", "evidence"))
        .isEqualTo(direct.at("evidence"));
  }

  @Test
  void claimsNarrowAndNeverWiden() {
    assertThat(withExtensions("visitor", "claims", Map.of("maxRows", 1)).data())
        .isEqualTo("{\"tree\":[{\"id\":1}]}");
    assertThat(withExtensions("visitor", "claims", Map.of("tenant", "vale")).status())
        .isEqualTo("denied");
  }

  @Test
  void explainsToARoleThatMay() {
    assertThat(withExtensions("owner", "explain", true).text()).contains("\"trace\"");
    assertThat(withExtensions("visitor", "explain", true).text()).doesNotContain("\"trace\"");
  }

  private static Orchard.Result withExtensions(String role, String name, Object value) {
    return SHARED.post(role, Map.of("query", "{ tree { id } }", "extensions", Map.of(name, value)));
  }
}
