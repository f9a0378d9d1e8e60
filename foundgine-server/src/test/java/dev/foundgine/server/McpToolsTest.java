package dev.foundgine.server;

import static dev.foundgine.server.HttpRoutesTest.FIRST_BOOK;
import static dev.foundgine.server.Library.SERVER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tools, as the SDK's clients see them in each revision. */
@ParameterizedClass
@ValueSource(strings = {"2025-06-18", "2025-11-25", "2026-07-28"})
class McpToolsTest {
  private static final Map<String, Agent> AGENTS = new HashMap<>();
  private static final Server WIDE_MODEL =
      Library.serve(
          Library.engine(
              Library.DATABASE,
              IntStream.range(0, 500)
                  .mapToObj(
                      number ->
                          "  Shelf"
                              + number
                              + ": {table: books, key: [id], tenant: tenantId,"
                              + " fields: {tenantId: text, id: long, title: text}}\n")
                  .collect(joining())),
          null);

  private final String revision;

  McpToolsTest(String revision) {
    this.revision = revision;
  }

  @Test
  void theAnswerIsTheOneThatHttpGives() {
    var intent =
        """
        {"resource": "book", "where": {"title": "Größe \\"zwei\\" 📚"},
         "select": ["title", "blurb", "cost", "prequel.title"]}
        """;

    var result = agent("nora").query(intent);

    assertThat(result.at("data", 0, "blurb")).isEqualTo("one\ntwo \\ three");
    assertThat(result.text())
        .isEqualTo(new Call(SERVER, "/foundgine/execute").as("nora").post(intent).http().body());
  }

  @Test
  void eachTokenReadsItsOwnTenant() {
    assertThat(agent("nora").query(FIRST_BOOK).at("data", 0, "title")).isEqualTo("Tides");
    assertThat(agent("sam").query(FIRST_BOOK).at("data", 0, "title")).isEqualTo("Deserts");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          false | ok                   | {"resource": "book", "where": {"id": 77}, "actor": "nora"}
          false | not_found            | {"resource": "book", "where": {"pick": {"name": "Qqqq"}}}
          false | clarification_needed | {"resource": "book", "where": {"pick": {"name": "Twin"}}}
          true  | invalid              | {}
          true  | invalid              | {"resource": "book", "limit": "many"}
          true  | denied               | {"resource": "book", "orderBy": ["cost"]}
          true  | denied               | {"resource": "book", "actor": "sam"}
          true  | limit_exceeded       | {"resource": "book", "limit": 5000}
          """)
  void onlyARefusalIsAnError(boolean isError, String status, String intent) {
    var result = agent("nora").query(intent);

    assertThat(result.at("status")).isEqualTo(status);
    assertThat(result.isError()).isEqualTo(isError);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ok      | book.query | {}
          ok      | book.query | {"entity": "", "actor": "nora"}
          ok      | sequels    | {"entity": "book"}
          invalid | entity     | {"entity": 1}
          invalid | entity     | {"resource": "book"}
          denied  | actor      | {"actor": "sam"}
          """)
  void capabilitiesDescribeTheModel(String status, String text, String arguments) {
    var result = agent("nora").call("foundgine_capabilities", arguments);

    assertThat(result.at("status")).isEqualTo(status);
    assertThat(result.text()).contains(text);
  }

  @Test
  void aToolThatTheRoleMayNotUseIsUnlistedAndDenied() {
    assertThat(Json.asArray(Json.parse(agent("vic").tools())))
        .map(tool -> Json.asObject(tool).get("name"))
        .containsExactly("foundgine_capabilities");

    var result = agent("vic").query(FIRST_BOOK);

    assertThat(result.isError()).isTrue();
    assertThat(result.at("status")).isEqualTo("denied");
  }

  @Test
  void anUnknownToolIsAProtocolErrorWithAHint() {
    assertThatThrownBy(() -> agent("nora").call("foundgine_qeury", "{}"))
        .hasMessageContaining("Did you mean 'foundgine_query'");
  }

  @Test
  void theListIsSmallPlainAndTheSameForAnyModel() {
    var tools = agent("lee").tools();

    assertThat(tools.getBytes(UTF_8).length).isLessThan(6_000);
    assertThat(tools).doesNotContain("$ref", "$defs", "oneOf", "anyOf", "allOf", "\"type\":[");
    assertThat(Agent.connect(WIDE_MODEL, revision, "lee").tools()).isEqualTo(tools);
    for (int tool = 0; tool < 2; tool++) {
      assertThat(Call.at(tools, tool, "annotations", "readOnlyHint")).isEqualTo(true);
      assertThat(Call.at(tools, tool, "inputSchema", "type")).isEqualTo("object");
      assertThat(Json.asObject(Call.at(tools, tool, "inputSchema", "properties")).values())
          .map(Json::asObject)
          .allMatch(schema -> schema.containsKey("items") == schema.get("type").equals("array"));
    }
  }

  @Test
  void theOverviewOfFiveHundredEntitiesFitsInAnAnswer() {
    var overview = Agent.connect(WIDE_MODEL, revision, "lee").call("foundgine_capabilities", "{}");

    assertThat(overview.at("status")).isEqualTo("ok");
    assertThat(overview.text()).containsIgnoringCase("shelf499").hasSizeLessThan(40_000);
  }

  @Test
  void argumentsMayArriveAsJsonStringsButValuesStayText() {
    var result =
        agent("nora")
            .query(
                """
                {"resource": "book", "select": "[\\"title\\"]", "where": "{\\"blurb\\": \\"{}\\"}"}
                """);

    assertThat(Json.text(result.at("data"))).isEqualTo("[{\"title\":\"Tides\"}]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"id\": 9007199254740993}",
        "{\"id\": \"9007199254740993\"}",
        "{\"price\": 12345678901234567.89}",
        "{\"or\": [{\"price\": {\"in\": [12345678901234567.89]}}]}"
      })
  void numbersPastADoubleKeepEveryDigit(String where) {
    var result =
        agent("nora")
            .query(
                "{\"resource\": \"book\", \"select\": [\"id\", \"price\"], \"where\": "
                    + where
                    + "}");

    assertThat(Json.text(result.at("data")))
        .isEqualTo("[{\"id\":\"9007199254740993\",\"price\":\"12345678901234567.89\"}]");
  }

  @Test
  void aLongPageEndsEarlyAndItsCursorLosesNoRow() {
    var ids = new ArrayList<Object>();
    Object after = null;
    do {
      var page =
          agent("eve")
              .query(Json.text(Json.object("resource", "book", "limit", 200, "after", after)));
      assertThat(page.text().length()).isLessThanOrEqualTo(40_000);
      Json.asArray(page.at("data")).forEach(row -> ids.add(Json.asObject(row).get("id")));
      after = page.at("page", "next");
    } while (after != null);

    assertThat(ids).isEqualTo(IntStream.rangeClosed(1, 200).boxed().toList());
  }

  @Test
  void aRowThatIsTooLargeSaysHowToAskForLess() {
    var result = agent("nora").query("{\"resource\": \"book\", \"where\": {\"id\": 4}}");

    assertThat(result.isError()).isTrue();
    assertThat(result.at("errors", 0, "code")).isEqualTo("mcpCharacters");
    assertThat((String) result.at("errors", 0, "hint")).isNotBlank();
  }

  private Agent agent(String actor) {
    return AGENTS.computeIfAbsent(revision + actor, key -> Agent.connect(SERVER, revision, actor));
  }
}
