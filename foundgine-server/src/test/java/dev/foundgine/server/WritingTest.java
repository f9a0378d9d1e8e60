package dev.foundgine.server;

import static dev.foundgine.server.Shop.SERVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.syntax.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tools and routes for writes, capabilities and approvals, and how they are described. */
class WritingTest {
  @ParameterizedTest
  @ValueSource(strings = {"2025-06-18", "2026-07-28"})
  void eachCallerListsItsOwnToolsWithHonestHints(String revision) {
    var tools = tools(SERVER, revision, "cleo");

    assertThat(tools.keySet())
        .map(name -> name + " " + hints(tools.get(name)))
        .containsExactly(
            "foundgine_capabilities [true, false, true]",
            "foundgine_query [true, false, true]",
            "foundgine_ground [true, false, true]",
            "foundgine_mutate [false, true, true]",
            "find_items [true, false, true]",
            "add_note [false, false, true]",
            "reword_note [false, true, true]");
    assertThat(tools(SERVER, revision, "gus"))
        .containsOnlyKeys("foundgine_capabilities", "foundgine_query", "foundgine_ground");
    assertThat(Call.at(tools.get("reword_note"), "inputSchema", "required"))
        .isEqualTo(List.of("id", "body", "idempotencyKey", "claims"));
    assertThat(Json.text(Call.at(tools.get("find_items"), "inputSchema", "properties")))
        .contains("\"enum\":[\"A\",\"B\"]", "\"items\":{\"type\":\"integer\"}", "\"after\"")
        .doesNotContain("idempotencyKey");
  }

  @Test
  void theToolsFollowTheModel() {
    var engine = Shop.engine("");
    var server = Library.serve(engine, null);
    assertThat(tools(server, "2025-11-25", "cleo")).containsKey("find_items");

    var renamed = ModelFile.parse("shop.yaml", Shop.MODEL.replace("find_items", "list_items"));
    Library.await(engine.replace(renamed, Shop.provider(renamed)));

    assertThat(tools(server, "2025-11-25", "cleo"))
        .containsKey("list_items")
        .doesNotContainKey("find_items");
  }

  @Test
  void theReadOnlyToolRefusesAWrite() {
    var agent = Agent.connect(SERVER, "2026-07-28", "cleo");

    var refused =
        agent.query(
            """
            {"operation": "create", "resource": "note", "values": {"body": "Sly", "size": 1}, "idempotencyKey": "sly"}
            """);

    assertThat(refused.at("errors", 0, "code")).isEqualTo("wrong_operation");
    assertThat(agent.query("{\"resource\": \"note\", \"where\": {\"body\": \"Sly\"}}").at("data"))
        .isEqualTo(List.of());
  }

  @Test
  void anApprovalIsDecidedOverHttpByAnotherActor() {
    var note = "{\"body\": \"Big\", \"size\": 500, \"idempotencyKey\": \"big\"}";
    var add = new Call(SERVER, "/foundgine/capabilities/add_note").as("cleo");
    var asked = add.post(note);
    var id = (String) asked.at("approval", "id");
    var approve = "{\"decision\": \"approve\"}";

    assertThat(asked.status()).isEqualTo(202);
    assertThat(new Call(SERVER, "/foundgine/approvals").as("olga").get().http().body())
        .contains(id);
    assertThat(new Call(SERVER, "/foundgine/approvals").as("sol").get().http().body())
        .doesNotContain(id);
    assertThat(new Call(SERVER, "/foundgine/approvals/" + id).as("cleo").post(approve).status())
        .isEqualTo(403);
    assertThat(new Call(SERVER, "/foundgine/approvals/" + id).as("olga").post(approve).status())
        .isEqualTo(200);
    assertThat(add.post(note).at("receipt", "replayed")).isEqualTo(false);
    assertThat(add.post(note).at("receipt", "replayed")).isEqualTo(true);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /foundgine/capabilities/find_items | ''  | 400 | missing_argument
          /foundgine/capabilities/find_items | [1] | 400 | malformed_json
          /foundgine/capabilities/find_itesm | {}  | 400 | unknown_capability
          /foundgine/ground                  | {}  | 400 | wrong_shape
          """)
  void aBadRequestNamesItsCause(String path, String body, int status, String code) {
    var response = new Call(SERVER, path).as("cleo").post(body);

    assertThat(response.status()).isEqualTo(status);
    assertThat(response.code()).isEqualTo(code);
  }

  @Test
  void openApiDescribesOnlyWhatTheRoleMayUse() {
    var clerk = new Call(SERVER, "/openapi.json").as("cleo").get();
    var guest = new Call(SERVER, "/openapi.json").as("gus").get();

    assertThat(Json.asObject(clerk.at("paths")))
        .containsKeys(
            "/foundgine/execute", "/foundgine/capabilities/add_note", "/foundgine/approvals/{id}");
    assertThat(clerk.at("components", "schemas", "Write", "properties", "resource", "enum"))
        .isEqualTo(List.of("note"));
    assertThat(guest.at("components", "schemas", "Read", "properties", "resource", "enum"))
        .isEqualTo(List.of("item"));
    assertThat(guest.http().body()).doesNotContain("note", "Write", "find_items", "nobodys");
    assertThat(new Call(SERVER, "/openapi.json").get().status()).isEqualTo(401);
  }

  private static Map<String, String> tools(Server server, String revision, String actor) {
    var tools = new LinkedHashMap<String, String>();
    Json.asArray(Json.parse(Agent.connect(server, revision, actor).tools()))
        .forEach(tool -> tools.put((String) Json.asObject(tool).get("name"), Json.text(tool)));
    return tools;
  }

  private static List<Object> hints(String tool) {
    return List.of("readOnlyHint", "destructiveHint", "idempotentHint").stream()
        .map(hint -> Call.at(tool, "annotations", hint))
        .toList();
  }
}
