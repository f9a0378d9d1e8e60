package dev.foundgine.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.authorization.RoleView;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.syntax.Json;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiscoveryTest {
  private static final LocalDate TODAY = LocalDate.of(2026, 3, 1);
  private static final int FEW_CHARACTERS = 1000;

  @Test
  void aCutOverviewKeepsTheBestConnected() {
    var overview = spokesAndHub("").overview(TODAY, FEW_CHARACTERS);

    var listed = Json.asArray(overview.toMap().get("entities"));
    assertThat(overview.json().length).isLessThanOrEqualTo(FEW_CHARACTERS);
    assertThat(listed).endsWith(Json.object("name", "Hub"));
    assertThat(overview.text()).contains("\"entitiesNotListed\":" + (61 - listed.size()));
  }

  @Test
  void hiddenRelationshipsDoNotDecideWhatAnOverviewKeeps() {
    var toVault = "a: {one: Vault, join: {id: id}}, b: {one: Vault, join: {hubId: id}}";

    assertThat(spokesAndHub(toVault).overview(TODAY, FEW_CHARACTERS).text())
        .isEqualTo(spokesAndHub("").overview(TODAY, FEW_CHARACTERS).text());
  }

  @Test
  void anEntitysPageNamesNothingThatIsHidden() {
    var page =
        discovery(
                """
                entities:
                  Vault: {table: vault, key: [id], fields: {id: int}}
                  Site: {table: site, key: [id], fields: {id: int}}
                  Box:
                    table: box
                    key: [id]
                    fields: {id: int, shelf: int, stage: {type: text, sensitive: true}}
                    relationships: {vault: {one: Vault, join: {shelf: id}}}
                    predicates: {early: {is: "id < 10", valueOf: stage}}
                roles:
                  reader: {read: {Box: all, Site: all}}
                """)
            .entity("box", TODAY);

    assertThat(page.text())
        .contains("early", "sum(shelf)")
        .doesNotContainIgnoringCase("vault", "stage");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ownerId: int, status: int, year: int, units: int | units
          ownerid: int, paid: long                         | paid
          units: int, price: decimal                       | price
          """)
  void examplesAddUpAndShowAnAmountRatherThanACode(String fields, String amount) {
    var page =
        discovery(
                """
                entities: {Sale: {table: sale, key: [id], fields: {id: int, %s}}}
                roles: {reader: {read: {Sale: all}}}
                """
                    .formatted(fields))
            .entity("sale", TODAY);

    var examples = Json.asArray(page.toMap().get("examples"));
    assertThat(Json.asObject(examples.getFirst()))
        .containsEntry("select", List.of("id", amount))
        .containsEntry("orderBy", List.of(amount + " desc"));
    assertThat(page.text()).contains("sum(" + amount + ")");
  }

  /** The role reads all but the vault. Only the last spoke has {@code relationships}. */
  private static Discovery spokesAndHub(String relationships) {
    var spokes = IntStream.range(0, 60).mapToObj(i -> "Spoke" + i).toList();
    var entities =
        spokes.stream()
            .map(
                name ->
                    "  %s: {table: t, key: [id], fields: {id: int, hubId: int}, relationships: {%s}}\n"
                        .formatted(name, name.equals(spokes.getLast()) ? relationships : ""))
            .collect(Collectors.joining());
    return discovery(
        """
        entities:
        %s
          Vault: {table: vault, key: [id], fields: {id: int}}
          Hub:
            table: hub
            key: [id]
            fields: {id: int}
            relationships: {spokes: {many: Spoke0, join: {id: hubId}}}
        roles:
          reader: {read: {Hub: all, %s: all}}
        """
            .formatted(entities, String.join(": all, ", spokes)));
  }

  private static Discovery discovery(String yaml) {
    var model = ModelFile.parse("model.yaml", "version: 1\n" + yaml);
    return new Discovery(
        model, new RoleView(model, model.roles().declared("reader").orElseThrow()));
  }
}
