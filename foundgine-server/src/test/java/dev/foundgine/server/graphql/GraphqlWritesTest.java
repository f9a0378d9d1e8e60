package dev.foundgine.server.graphql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphqlWritesTest {
  private static final String ALL = "{ harvest { id kilos crates } }";
  private static final Orchard ORCHARD = Orchard.serve(Orchard.newDatabase(), Orchard.MODEL);

  private final String key = UUID.randomUUID().toString();

  @Test
  void createsUpdatesUpsertsAndDeletesInOrder() {
    var result =
        ORCHARD.ask(
            "picker",
            """
            mutation($rows: [HarvestValues!]!, $crates: Int) {
              __typename
              a: createHarvest(values: $rows, idempotencyKey: "a") { id tree { kind } }
              b: updateHarvest(where: {id: {in: [10, 11]}}, expect: 2, idempotencyKey: "b",
                               set: {crates: $crates}, add: {kilos: 0.1}) { n: kilos crates }
              c: upsertHarvest(values: {id: 11, kilos: 7}, on: "id", idempotencyKey: "c") { kilos }
              d: deleteHarvest(where: {id: {eq: 10}}, idempotencyKey: "d") { __typename id }
            }
            """,
            """
            {"rows": [{"id": 10, "treeId": 2, "kilos": 0.2, "crates": 4}, {"id": 11, "treeId": 2, "kilos": 1}]}
            """);

    assertThat(result.data().replace('"', '\''))
        .isEqualTo(
            """
            {'__typename':'Mutation','a':[{'id':10,'tree':{'kind':'apple'}},{'id':11,'tree':{'kind':'apple'}}],\
            'b':[{'n':0.3,'crates':4},{'n':1.1,'crates':0}],'c':[{'kilos':7}],\
            'd':[{'__typename':'Harvest','id':10}]}\
            """);
    assertThat(result.at("extensions", "answers", "b", "receipt", "affected")).isEqualTo(2);
    assertThat(read("{ harvest(where: {id: {in: [10, 11]}}) { id kilos } }"))
        .isEqualTo("{\"harvest\":[{\"id\":11,\"kilos\":7}]}");
  }

  @Test
  void changesOnlyTheRowOfAKeyPastADoubleAndOnlyOnce() {
    var update =
        "updateHarvest(where: {id: {eq: 9007199254740993}}, add: {kilos: 0.01}, %s) { id kilos }";

    var first = write("picker", update);
    var again = write("picker", update);

    assertThat(again.data()).isEqualTo(first.data()).contains("\"12345678901234567.90\"");
    assertThat(again.at("extensions", "answers", "updateHarvest", "receipt", "replayed"))
        .isEqualTo(true);
    assertThat(read("{ harvest(where: {treeId: {eq: 4}}) { kilos } }"))
        .containsSubsequence("12345678901234567.88", "12345678901234567.90");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          $id: Long        | {treeId: {eq: 1}, id: {eq: $id}} | {}           | invalid
          $f: LongFilter   | {id: $f, kilos: {eq: 10}}        | {}           | invalid
          $w: HarvestWhere | {or: [{and: [], not: $w}]}       | {}           | invalid
          $w: HarvestWhere!| $w                               | {}           | invalid
          $w: HarvestWhere!| $w                               | {"w": {}}    | invalid
          $w: HarvestWhere!| $w                               | {"w": {"id": {}}} | invalid
          $w: HarvestWhere = {} | $w                          | {"w": null}  | invalid
          $id: Long        | {id: {eq: $id}}                  | {"id": null} | not_found
          $id: Int!        | {treeId: {eq: $id}}              | {"id": 1}    | clarification_needed
          """)
  void deletesNothingByAFilterThatVanishes(
      String variable, String where, String values, String status) {
    var before = read(ALL);
    var document =
        "mutation(%s) { deleteHarvest(where: %s, idempotencyKey: \"%s\") { id } }"
            .formatted(variable, where, key);

    assertThat(ORCHARD.ask("picker", document, values).status()).isEqualTo(status);
    assertThat(read(ALL)).isEqualTo(before);
  }

  @Test
  void anUnsetVariableStopsTheFieldsBeforeItToo() {
    var before = read(ALL);
    var document =
        """
        mutation($id: Long) {
          deleteHarvest(where: {id: {eq: 1}}, idempotencyKey: "x") { id }
          batch(steps: {operation: "delete", resource: "harvest", where: {treeId: 3, id: $id}}, idempotencyKey: "y")
        }
        """;

    assertThat(ORCHARD.ask("picker", document).refusal()).isEqualTo("invalid unset_variable");
    assertThat(read(ALL)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          visitor | deleteHarvest(where: {id: {eq: 1}}, %s) { id }                                | denied
          visitor | record_harvest(id: 30, kilos: 1, %s)                                          | denied
          picker  | updateHarvest(where: {id: {eq: 1}}, set: {treeId: 2}, %s) { id }              | denied
          picker  | createHarvest(values: {farm: "vale", id: 30, treeId: 1, kilos: 1}, %s) { id } | denied
          picker  | createHarvest(values: {id: 1, treeId: 1, kilos: 1}, %s) { id }                | conflict
          picker  | updateHarvest(where: {id: {eq: 1}}, set: {kilos: 1}, add: {kilos: 1}, %s) { id } | invalid
          picker  | deleteHarvest(where: {id: {eq: 1}}, dryRun: true, %s) { id }                  | ok
          picker  | batch(%s, steps: [{operation: "delete", resource: "harvest", where: {id: 1}}, {operation: "delete", resource: "harvest", where: {id: 99}}]) | not_found
          """)
  void writesNothing(String role, String field, String status) {
    var before = read(ALL);
    var result = write(role, field);

    assertThat(result.status()).as(result.text()).isEqualTo(status);
    assertThat(read(ALL)).isEqualTo(before);
  }

  @Test
  void waitsForAnApproval() {
    var create = "createHarvest(values: {id: 20, treeId: 2, kilos: 1, crates: 101}, %s) { crates }";

    var asked = write("picker", create);
    var id = asked.at("extensions", "answers", "createHarvest", "approval", "id");
    assertThat(asked.status()).isEqualTo("approval_required");
    assertThat(read("{ harvestByKey(id: 20) { id } }")).isEqualTo("{\"harvestByKey\":null}");

    var owner = ORCHARD.engine().actor("owner").orElseThrow();
    Orchard.await(ORCHARD.engine().decide(owner, (String) id, Map.of("decision", "approve")));

    assertThat(write("picker", create).data()).isEqualTo("{\"createHarvest\":[{\"crates\":101}]}");
  }

  @Test
  void callsACapabilityThatWrites() {
    assertThat(write("picker", "record_harvest(id: 40, kilos: 2.5, %s)").data())
        .isEqualTo("{\"record_harvest\":[{\"id\":40,\"kilos\":2.5}]}");
  }

  @Test
  void runsABatch() {
    var batch =
        """
        batch(%s, steps: [
          {name: "made", operation: "create", resource: "harvest", values: {id: 50, treeId: 2, kilos: 1}, select: ["id"]},
          {name: "gone", operation: "delete", resource: "harvest", where: {id: 50}, select: ["kilos"]}])
        """;

    assertThat(write("picker", batch).data())
        .isEqualTo("{\"batch\":{\"made\":[{\"id\":50}],\"gone\":[{\"kilos\":1}]}}");
  }

  /** {@code field} has a place for this test's idempotency key. */
  private Orchard.Result write(String role, String field) {
    return ORCHARD.ask(
        role, "mutation { " + field.formatted("idempotencyKey: \"" + key + "\"") + " }");
  }

  private static String read(String document) {
    return ORCHARD.ask("visitor", document).data();
  }
}
