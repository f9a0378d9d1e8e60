package dev.foundgine.cli;

import static dev.foundgine.cli.ServedSample.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Status;
import dev.foundgine.samples.workload.Agents;
import dev.foundgine.syntax.Json;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who may do what in the sample, and the outcomes that its data is made for. */
class SupplyChainTest {
  private static final ServedSample SAMPLE = new ServedSample();
  private static final Agents AGENTS = new Agents(SAMPLE.mcp);
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @AfterAll
  static void close() {
    AGENTS.close();
    SAMPLE.close();
  }

  /** Writes are dry runs, so that every actor finds the same rows. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          get_my_orders    | alice customer2 bob            | {}
          get_order        | alice customer2 bob            | {'orderId': 1}
          get_shipment     | alice customer2 bob            | {'shipmentId': 1}
          place_order      | alice                          | {'customerId': 1, 'lines': [{'productId': 1, 'quantity': 2}], 'dryRun': true}
          place_order      | customer2                      | {'customerId': 2, 'lines': [{'productId': 1, 'quantity': 2}], 'dryRun': true}
          get_product      | alice customer2 bob carol dave | {'productId': 1}
          list_products    | alice customer2 bob carol dave | {}
          list_customers   | bob                            | {}
          get_inventory    | carol dave                     | {'productId': 1}
          update_inventory | carol dave                     | {'warehouseId': 1, 'productId': 1, 'quantity': 1000000, 'dryRun': true}
          create_shipment  | carol                          | {'orderId': 6, 'carrierId': 1, 'warehouseId': 1, 'trackingNumber': 'T', 'dryRun': true}
          update_shipment  | carol                          | {'shipmentId': 2, 'status': 'delivered', 'dryRun': true}
          list_suppliers   | dave                           | {}
          supplier_risk    | dave                           | {'productId': 1}
          find_top_supplier_overdue_orders | bob agent-42   | {'state': 'TX'}
          """)
  void eachCapabilityIsItsActorsAlone(String capability, String allowed, String arguments) {
    for (String actor :
        List.of("alice", "customer2", "bob", "carol", "dave", "admin", "agent-42")) {
      var answer = SAMPLE.call(actor, capability, arguments);

      boolean may = List.of((allowed + " admin").split(" ")).contains(actor);
      assertThat(answer.status())
          .as(actor + ": " + answer)
          .isEqualTo(may ? Status.OK : Status.DENIED);
      assertThat(answer.text()).doesNotContain("\"approvalRequired\":true");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "alice, OK",
    "bob, OK",
    "admin, OK",
    "customer2, NOT_FOUND",
    "carol, DENIED",
    "dave, DENIED",
    "agent-42, DENIED"
  })
  void whoMayCancelAlicesOrder(String actor, Status expected) {
    assertThat(SAMPLE.call(actor, "cancel_order", "{'orderId': 6, 'dryRun': true}").status())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "alice,    Customer Order OrderItem Shipment Carrier Product Category",
    "bob,      Customer Order OrderItem Shipment Carrier Product Category Supplier PurchaseOrder",
    "carol,    Order Shipment Carrier Product Category Inventory Warehouse",
    "dave,     Product Category ProductComponent Inventory Warehouse Supplier PurchaseOrder",
    "agent-42, Supplier PurchaseOrder",
  })
  void openIntentsReachNoFurther(String actor, String entities) {
    var readable =
        SAMPLE.engine.model().entities().all().stream()
            .map(entity -> entity.name())
            .filter(
                name -> SAMPLE.ask(actor, "{'resource': '" + name + "'}").status() == Status.OK);

    assertThat(readable).containsExactlyInAnyOrder(entities.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'state': 'TX'}                                     | ok                   | 'marginOverRunnerUp':272000
          {'state': 'CA'}                                     | clarification_needed | 'reason':'tie'
          {'state': 'NY'}                                     | not_found            | 'strategiesTried'
          {'state': 'CA', 'supplierName': 'Northstar Supply'} | ok                   | 'resolvedBy':'explicit-name'
          {'state': 'TX', 'supplierName': 'Acme Industial'}   | clarification_needed | 'strategy':'fuzzy'
          {'state': 'Washington'}                             | clarification_needed | 'reason':'near_tie'
          """)
  void topSupplier(String arguments, String status, String evidence) throws Exception {
    String name = "find_top_supplier_overdue_orders";

    assertThat(overBothDoors(name, "/foundgine/capabilities/" + name, arguments))
        .allSatisfy(
            answer ->
                assertThat(answer)
                    .startsWith("{\"status\":\"" + status + "\"")
                    .contains(evidence.replace('\'', '"'))
                    .doesNotContain("negotiatedCost"));
  }

  @Test
  void twoAmbiguitiesAreAskedAtOnceAndSettledAtOnce() throws Exception {
    String intent =
        """
        {'resource': 'POs', 'select': ['id', 'dueDate'],
         'where': {'vendor': {'pick': {%s, 'where': {'region': 'CA'}}}, 'product': {'pick': {'name': '%s'}}}}
        """;

    var asked = intent.formatted("'rank': 'top'", "Hex Bolt");
    assertThat(overBothDoors("foundgine_query", "/foundgine/execute", asked))
        .allSatisfy(
            answer ->
                assertThat(answer)
                    .contains("clarification_needed", "Hex Bolt M8", "Hex Bolt M10")
                    .contains("Northstar Supply", "Southline Parts", "\"alsoUnsettled\":[{"));
    var settled = intent.formatted("'name': 'Southline Parts'", "Hex Bolt M10");
    assertThat(overBothDoors("foundgine_query", "/foundgine/execute", settled))
        .allMatch(
            answer -> answer.contains("[{\"id\":\"po-1007\",\"expectedDate\":\"2026-08-26\"}]"));
  }

  @Test
  void supplierRiskMarksTheCycleAndStopsFiveLevelsDown() {
    assertThat(SAMPLE.call("dave", "supplier_risk", "{'productId': 1}").text())
        .containsOnlyOnce("\"cycle\":true")
        .contains("Rainier Tooling", "{\"id\":\"po-1009\",\"daysLate\":3}", "Roller Bearing")
        .doesNotContain("Lock Washer", "po-1004", "po-1008");
  }

  @Test
  void aHighReorderLevelWaitsForAdmin() throws Exception {
    String raise =
        "{'operation': 'update', 'resource': 'inventory', 'where': {'productId': 8, 'warehouseId': 3},"
            + " 'set': {'reorderLevel': 800}, 'idempotencyKey': 'more-washers'}";
    String highest = "SELECT max(reorder_level) FROM stock.inventory";

    var approval = Json.asObject(SAMPLE.ask("dave", raise).toMap().get("approval"));
    assertThat(SAMPLE.value(highest)).isEqualTo("250");
    SAMPLE
        .engine
        .decide(SAMPLE.caller("admin"), (String) approval.get("id"), Map.of("decision", "approve"))
        .toCompletableFuture()
        .join();

    assertThat(SAMPLE.ask("dave", raise).text()).contains("\"approvedBy\":\"admin\"");
    assertThat(SAMPLE.value(highest)).isEqualTo("800");
  }

  @ParameterizedTest
  @CsvSource({"agent-42, false", "bob, false", "dave, false", "admin, true"})
  void onlyAdminSeesNegotiatedCost(String actor, boolean sees) {
    var rows = Json.asArray(SAMPLE.ask(actor, "{'resource': 'supplier'}").toMap().get("data"));

    assertThat(rows)
        .isNotEmpty()
        .allMatch(row -> Json.asObject(row).containsKey("negotiatedCost") == sees);
  }

  @ParameterizedTest
  @CsvSource({"active, clarification_needed", "hasOpenOrder, ok", "certified, ok"})
  void activeHasTwoMeanings(String word, String status) {
    var answer = SAMPLE.ask("dave", "{'resource': 'seller', 'where': {'" + word + "': true}}");

    assertThat(answer.status().wireName()).isEqualTo(status);
  }

  private static List<String> overBothDoors(String tool, String route, String body)
      throws Exception {
    var request =
        HttpRequest.newBuilder(SAMPLE.mcp.resolve(route))
            .header("Authorization", "Bearer demo-bob")
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(Json.text(json(body))));
    return List.of(
        AGENTS.call("demo-bob", tool, json(body)).toString(),
        HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString()).body());
  }
}
