package dev.foundgine.grounding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.model.ModelException;
import dev.foundgine.syntax.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AliasWeightTest {
  /** The supply chain's table of weighted aliases, with its own field names. */
  private static final String MODEL =
      """
      version: 1
      entities:
        Supplier:
          table: suppliers
          key: [id]
          aliases: {Vendor: 95, Seller: 90}
          fields:
            id: int
            country: {type: text, aliases: {State: 85}, synonyms: {US: [America]}}
            cost: {type: decimal, sensitive: true, aliases: {rate: 100}}
        PurchaseOrder:
          table: purchase_orders
          key: [id]
          aliases: {PO: 100, POs: 95, Buy: 90, Buys: 85}
          fields:
            id: int
            supplierId: int
            expectedArrival: {type: date, aliases: {DueDate: 90}}
          relationships:
            supplier: {one: Supplier, join: {supplierId: id}, aliases: {vendor: 85}}
      roles:
        viewer: {read: {Supplier: all, PurchaseOrder: all}}
      """;

  private static Answer ground(String model, int minimum, String text) {
    return new Grounded(model + "grounding: {minimumWeight: " + minimum + "}\n").ground(text);
  }

  @ParameterizedTest
  @CsvSource({
    "vendors,                                    entity,       95",
    "sellers,                                    entity,       90",
    "suppliers sorted by state,                  field,        85",
    "PO 7,                                       entity,       100",
    "POs,                                        entity,       95",
    "buy 7,                                      entity,       90",
    "buys,                                       entity,       85",
    "purchase orders sorted by due date,         field,        90",
    "purchase orders from a vendor in America,   relationship, 85"
  })
  void eachAliasOfTheTablePassesAtItsOwnWeightAndNoHigher(String text, String scope, int weight) {
    var equal = ground(MODEL, weight, text);

    assertThat(equal.status()).as(equal.text()).isEqualTo(Status.OK);
    assertThat(equal.text()).contains("\"scope\":\"" + scope + "\",\"weight\":" + weight);
    if (weight < 100) {
      var above = ground(MODEL, weight + 1, text);
      assertThat(above.status()).isEqualTo(Status.CLARIFICATION_NEEDED);
      assertThat(above.text()).contains("weak_alias", Json.text(equal.toMap().get("intent")));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 100})
  void theEndsOfTheRangeAreWeights(int weight) {
    var model = MODEL.replace("Seller: 90", "Seller: " + weight);

    assertThat(ground(model, weight, "sellers").status()).isEqualTo(Status.OK);
  }

  @ParameterizedTest
  @CsvSource({"Seller: 90, 0", "Seller: 90, 101", "State: 85, 0", "vendor: 85, 101"})
  void aWeightOutsideTheRangeIsAFault(String alias, String weight) {
    assertThatThrownBy(() -> new Grounded(MODEL.replace(alias, alias.replaceAll("\\d+", weight))))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("100");
  }

  @Test
  void aFieldsWeightIsNotAveragedWithItsEntitys() {
    var model = MODEL.replace("State: 85", "State: 50");

    assertThat(ground(model, 70, "vendors").status()).isEqualTo(Status.OK);
    assertThat(ground(model, 70, "vendors sorted by state").text())
        .contains("weak_alias", "'state' of Supplier.country has weight 50")
        .doesNotContain("'vendors' of");
  }

  @Test
  void aStrongFieldDoesNotRescueAWeakEntity() {
    var model = MODEL.replace("State: 85", "State: 100").replace("Seller: 90", "Seller: 50");

    assertThat(ground(model, 70, "sellers sorted by state").text())
        .contains("'sellers' of Supplier has weight 50");
  }

  @Test
  void anEntitysWeightDoesNotStandInForThatOfARelationshipOfTheSameWord() {
    assertThat(ground(MODEL, 90, "vendors in America").status()).isEqualTo(Status.OK);
    assertThat(ground(MODEL, 90, "POs from vendors in America").text())
        .contains("'vendors' of PurchaseOrder.supplier has weight 85");
  }

  @ParameterizedTest
  @ValueSource(strings = {"purchase orders sorted by due date", "PO 7 with its due date"})
  void anEntityThatIsKnownForCertainInflatesNothing(String text) {
    assertThat(ground(MODEL, 91, text).text()).contains("weak_alias", "has weight 90");
  }

  @Test
  void onlyTheAliasesThatAPhraseUsesAreChecked() {
    var answer = ground(MODEL, 100, "purchase orders from suppliers in America");

    assertThat(answer.status()).isEqualTo(Status.OK);
    assertThat(answer.text()).doesNotContain("weight");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[Vendor, Seller]", "{Vendor: 10, Seller: }"})
  void anAliasWithoutAWeightPasses(String aliases) {
    var model = MODEL.replace("{Vendor: 95, Seller: 90}", aliases);

    assertThat(ground(model, 100, "sellers").status()).isEqualTo(Status.OK);
  }

  @Test
  void withoutAMinimumEveryWeightPasses() {
    assertThat(new Grounded(MODEL.replace("Seller: 90", "Seller: 1")).ground("sellers").status())
        .isEqualTo(Status.OK);
  }

  @Test
  void aWeightDoesNotSettleWhichOfTwoThingsAWordMeans() {
    var model = MODEL.replace("Buys: 85", "Seller: 10");

    assertThat(ground(model, 1, "sellers").text()).contains("\"reason\":\"ambiguous\"");
  }

  @Test
  void aWeightGrantsNothing() {
    var field = ground(MODEL, 1, "vendors with rate over 5");
    var entity = ground(MODEL.replace(", PurchaseOrder: all", ""), 1, "PO");

    assertThat(field.text()).contains("\"unresolved\":[\"rate\"]").doesNotContain("cost");
    assertThat(entity.text()).contains("\"unresolved\":[\"PO\"]").doesNotContain("Purchase");
  }
}
