package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Status;
import dev.foundgine.model.Member;
import dev.foundgine.syntax.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessCommandTest {
  private static final String SAMPLE = "--model=" + ServedSample.MODEL;

  @Test
  void theManualsExampleIsWhatItPrints() {
    var outcome = Outcome.of("access", SAMPLE, "--actor=dave", "--entity=inventory");

    assertThat(ServedSample.read(Path.of("../docs/policy-tests.md")))
        .contains("```text\n" + outcome.out() + "```");
  }

  @Test
  void whatACommandMayDoIsShownWithItsCaller() {
    var roles = roles(SAMPLE, "--actor=alice", "--entity=Allocation");

    assertThat(roles).containsOnlyKeys("customer", "order-desk");
    assertThat(Json.text(roles.get("customer")))
        .contains("\"place_order\":{\"runsAs\":\"order-desk\"}")
        .doesNotContain("customer2", "entities");
    assertThat(roles(SAMPLE, "--entity=ProductComponent")).containsOnlyKeys("procurement", "admin");
  }

  @Test
  void itAgreesWithWhatRequestsGet() {
    var roles = roles(SAMPLE);
    try (var sample = new ServedSample()) {
      var model = sample.engine.model();
      for (var actor : List.of("alice", "bob", "carol", "dave", "admin", "agent-42")) {
        var reached = member(roles, sample.caller(actor).role(), "entities");
        for (var entity : model.entities().all()) {
          var read = member(reached, entity.name(), "read");
          for (var field : entity.members(Member.Field.class)) {
            var answer =
                sample.ask(
                    actor,
                    "{'resource': '%s', 'aggregate': {'n': 'count(%s)'}}"
                        .formatted(entity.name(), field.name()));

            assertThat(answer.status())
                .as("%s reads %s.%s", actor, entity, field.name())
                .isEqualTo(
                    read.get("fields") instanceof List<?> listed && listed.contains(field.name())
                        ? Status.OK
                        : Status.DENIED);
          }
        }
      }
    }
  }

  @Test
  void derivedMembersConditionsAndTenantsAreWorkedOut(@TempDir Path folder) throws IOException {
    var model =
        Library.modelFile(
            folder,
            """
            version: 1
            entities:
              Book:
                table: books
                key: id
                tenant: shop
                fields: {shop: text, id: int, cost: {type: int, sensitive: true}, twice: {type: int, is: cost * 2}}
              Genre: {table: genres, key: id, tenant: shared, fields: {id: int}}
            roles:
              clerk: {read: {Book: [all, {id: {when: "shop != 'x'"}}]}, requires: reason}
              owner: {unrestricted: true}
              chain: {unrestricted: true, allTenants: true}
            """);
    var roles = roles("--model=" + model);

    assertThat(roles.get("clerk"))
        .isEqualTo(
            Json.parse(
                """
                {"requires": ["reason"], "entities": {"Book": {"read": {"tenants": "own",
                 "fields": ["shop", "id"], "when": {"id": "shop != 'x'"}, "denied": ["cost", "twice"]}}}}
                """));
    assertThat(member(roles, "owner", "entities", "Genre")).containsOnlyKeys("read");
    assertThat(member(roles, "chain", "entities", "Book", "write"))
        .isEqualTo(
            ServedSample.json(
                "{'tenants': 'all', 'create': {'fields': ['shop', 'id', 'cost']}, 'update': {'fields': ['id', 'cost']}, 'delete': true}"));
  }

  @ParameterizedTest
  @CsvSource({
    "--role=custmer, 1, Did you mean 'customer'?",
    "--entity=Ordr, 1, Did you mean 'Order'?",
    "--actor=alise, 1, Did you mean 'alice'?",
    "--actor=alice --role=admin, 2, not both"
  })
  void aWrongChoiceIsNamed(String options, int exitCode, String said) {
    var outcome = Outcome.of(("access " + SAMPLE + " " + options).split(" "));

    assertThat(outcome.exitCode()).isEqualTo(exitCode);
    assertThat(outcome.err()).contains(said);
  }

  private static Map<String, Object> roles(String... options) {
    var outcome =
        Outcome.of(
            Stream.concat(Stream.of("access", "--json"), Stream.of(options))
                .toArray(String[]::new));
    assertThat(outcome.err()).isEmpty();
    return member(Json.asObject(Json.parse(outcome.out())), "roles");
  }

  private static Map<String, Object> member(Map<String, Object> object, String... path) {
    var found = object;
    for (var name : path) {
      found = Json.asObject(found.getOrDefault(name, Map.of()));
    }
    return found;
  }
}
