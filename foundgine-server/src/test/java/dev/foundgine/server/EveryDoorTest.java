package dev.foundgine.server;

import static dev.foundgine.server.Shop.ENGINE;
import static dev.foundgine.server.Shop.SERVER;
import static dev.foundgine.syntax.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.engine.Channel;
import dev.foundgine.server.mcp.StdioServer;
import dev.foundgine.syntax.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** One table of cases gives the same rows and the same refusals through every door. */
@ParameterizedClass
@EnumSource(EveryDoorTest.Door.class)
class EveryDoorTest {
  enum Door {
    HTTP,
    MCP,
    STDIO,
    GRAPHQL,
    JAVA
  }

  /** Actor, tool; then arguments, the same in GraphQL, and the status with the rows or the code. */
  private static final String CASES =
      """
      cleo foundgine_query
      {"resource": "item", "select": ["id", "price"], "where": {"id": {"lt": 3}}}
      { item(where: {id: {lt: 3}}) { id price } }
      ok [{"id":1,"price":12.50},{"id":2,"price":"12345678901234567.89"}]

      sol foundgine_query
      {"resource": "item", "select": ["name"]}
      { item { name } }
      ok [{"name":"Sand"}]

      sol foundgine_query
      {"resource": "item", "select": ["name"], "where": {"shop": "north"}}
      { item(where: {shop: {eq: "north"}}) { name } }
      ok []

      gus foundgine_query
      {"resource": "item", "select": ["name", "cost"]}
      { item { name cost } }
      ok [{"name":"Rope"}]

      gus foundgine_query
      {"resource": "item", "select": ["id"], "where": {"cost": {"gt": 1}}}
      { item(where: {cost: {gt: 1}}) { id } }
      denied field_denied

      gus foundgine_query
      {"resource": "note", "select": ["id"]}
      { note { id } }
      denied resource_denied

      cleo foundgine_query
      {"resource": "item", "select": ["id"], "limit": 5000}
      { item(limit: 5000) { id } }
      limit_exceeded maxRows

      cleo foundgine_query
      {"resource": "item", "select": ["id"], "where": {"pick": {"name": "Twin"}}}
      { item(where: {pick: {name: "Twin"}}) { id } }
      clarification_needed

      sol foundgine_query
      {"resource": "item", "select": ["id"], "where": {"pick": {"name": "Rope"}}}
      { item(where: {pick: {name: "Rope"}}) { id } }
      not_found

      cleo find_items
      {"aisle": "B"}
      { find_items(aisle: "B") }
      ok [{"id":2},{"id":3}]

      gus find_items
      {"aisle": "B"}
      { find_items(aisle: "B") }
      denied capability_denied

      cleo nobodys
      {}
      { nobodys }
      denied capability_denied

      cleo foundgine_mutate
      {"operation": "create", "resource": "note", "values": {"body": "Hi", "size": 1}, "select": ["shop", "body"], "idempotencyKey": "DOOR-1"}
      mutation { createNote(values: {body: "Hi", size: 1}, idempotencyKey: "DOOR-1") { shop body } }
      ok [{"shop":"north","body":"Hi"}]

      gus foundgine_mutate
      {"operation": "create", "resource": "note", "values": {"body": "Hi"}, "idempotencyKey": "DOOR-2"}
      mutation { createNote(values: {body: "Hi"}, idempotencyKey: "DOOR-2") { id } }
      denied

      cleo foundgine_mutate
      {"operation": "update", "resource": "item", "where": {"id": 1}, "set": {"price": 0}, "idempotencyKey": "DOOR-3"}
      mutation { updateItem(where: {id: {eq: 1}}, set: {price: 0}, idempotencyKey: "DOOR-3") { id } }
      denied write_denied

      cleo add_note
      {"body": "Small", "size": 2, "idempotencyKey": "DOOR-4"}
      mutation { add_note(body: "Small", size: 2, idempotencyKey: "DOOR-4") }
      ok [{"body":"Small"}]

      cleo add_note
      {"body": "Large", "size": 200, "idempotencyKey": "DOOR-5"}
      mutation { add_note(body: "Large", size: 200, idempotencyKey: "DOOR-5") }
      approval_required

      cleo reword_note
      {"id": 1, "body": "No", "idempotencyKey": "DOOR-6"}
      mutation { reword_note(id: 1, body: "No", idempotencyKey: "DOOR-6") }
      denied claim_required
      """;

  private static final Map<String, Agent> AGENTS = new HashMap<>();

  private record Case(String actor, String tool, String arguments, String graphql) {
    boolean isOpen() {
      return tool.startsWith("foundgine_");
    }
  }

  private final Door door;

  EveryDoorTest(Door door) {
    this.door = door;
  }

  static List<String> cases() {
    return List.of(CASES.split("\n\n"));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void answers(String text) throws IOException {
    var lines = text.replace("DOOR", door.name()).lines().toList();
    var who = lines.getFirst().split(" ", 2);
    var expected = lines.getLast().split(" ", 2);

    var answer = ask(new Case(who[0], who[1], lines.get(1), lines.get(2)));

    assertThat(Call.at(answer, "status")).as(answer).isEqualTo(expected[0]);
    if (expected[0].equals("ok")) {
      assertThat(Call.at(answer, "data")).isEqualTo(Json.parse(expected[1]));
    } else {
      assertThat(Call.at(answer, "data")).isNull();
      if (expected.length > 1) {
        assertThat(Call.at(answer, "errors", 0, "code")).isEqualTo(expected[1]);
      }
    }
  }

  private String ask(Case asked) throws IOException {
    return switch (door) {
      case HTTP ->
          new Call(
                  SERVER,
                  asked.isOpen() ? "/foundgine/execute" : "/foundgine/capabilities/" + asked.tool())
              .as(asked.actor())
              .post(asked.arguments())
              .http()
              .body();
      case MCP ->
          AGENTS
              .computeIfAbsent(asked.actor(), actor -> Agent.connect(SERVER, "2025-11-25", actor))
              .call(asked.tool(), asked.arguments())
              .text();
      case STDIO -> overStdio(asked);
      case GRAPHQL -> overGraphQl(asked);
      case JAVA -> inProcess(asked);
    };
  }

  private static String overStdio(Case asked) throws IOException {
    var params = object("name", asked.tool(), "arguments", Json.parse(asked.arguments()));
    var message = object("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", params);
    var out = new ByteArrayOutputStream();
    new StdioServer(ENGINE, asked.actor(), new PrintStream(out, false, UTF_8))
        .serve(new ByteArrayInputStream(Json.bytes(message)));
    return (String) Call.at(out.toString(UTF_8), "result", "content", 0, "text");
  }

  private static String overGraphQl(Case asked) {
    var response =
        new Call(SERVER, "/graphql")
            .as(asked.actor())
            .header("Content-Type", "application/json")
            .post(Json.text(object("query", asked.graphql())));
    var rows =
        response.at("data") instanceof Map<?, ?> data ? data.values().iterator().next() : null;
    var errors =
        response.at("errors") == null ? null : List.of(response.at("errors", 0, "extensions"));
    return Json.text(
        object("status", response.at("extensions", "status"), "data", rows, "errors", errors));
  }

  private static String inProcess(Case asked) {
    var caller = ENGINE.actor(asked.actor()).orElseThrow();
    var arguments = Json.asObject(Json.parse(asked.arguments()));
    return Library.await(
            asked.isOpen()
                ? ENGINE.execute(caller, arguments, Channel.JAVA)
                : ENGINE.invoke(caller, asked.tool(), arguments, Channel.JAVA))
        .text();
  }
}
