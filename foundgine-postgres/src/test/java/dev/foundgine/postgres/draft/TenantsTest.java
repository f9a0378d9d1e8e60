package dev.foundgine.postgres.draft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.model.Member;
import dev.foundgine.model.Tenancy;
import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.catalog.Catalogs;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TenantsTest {
  private static final Catalog CATALOG =
      Catalogs.after(
          """
          CREATE SCHEMA extra;
          CREATE TABLE country (id int PRIMARY KEY);
          CREATE TABLE firm (id int PRIMARY KEY, slug text UNIQUE);
          CREATE TABLE client (org_id int REFERENCES firm, id int, country_id int REFERENCES country,
            PRIMARY KEY (org_id, id));
          CREATE TABLE bill (id int PRIMARY KEY, "OrgId" int, client_id int,
            FOREIGN KEY ("OrgId", client_id) REFERENCES client);
          CREATE TABLE line (id int PRIMARY KEY, bill_id int NOT NULL REFERENCES bill);
          CREATE TABLE tax (bill_id int REFERENCES bill, line_id int NOT NULL REFERENCES line, n int);
          CREATE TABLE remark (line_id int REFERENCES line);
          CREATE TABLE domain (slug text REFERENCES firm (slug));
          CREATE TABLE reminder (id int PRIMARY KEY, client_id int);
          CREATE TABLE delivery (reminder int REFERENCES reminder);
          CREATE VIEW own_bill AS SELECT * FROM bill;
          CREATE VIEW any_bill AS SELECT id FROM bill;
          CREATE TABLE extra.scan (line int REFERENCES line);
          CREATE TABLE extra.unit (id int);
          """);
  private static final Drafted DRAFTED = Drafted.from(CATALOG, "org_id");

  @ParameterizedTest
  @CsvSource({
    "Country, shared",
    "Firm, id",
    "Client, orgId",
    "Bill, orgId",
    "OwnBill, orgId",
    "Line, via bill",
    "Tax, via line",
    "Remark, via line",
    "Scan, via lineRow"
  })
  void findsEachTablesTenant(String entity, String expected) {
    var found =
        switch (DRAFTED.entity(entity).tenancy()) {
          case Tenancy.Shared shared -> "shared";
          case Tenancy.ByField(var field) -> field.name();
          case Tenancy.Via(var relationship) -> "via " + relationship.name();
        };

    assertThat(found).isEqualTo(expected);
  }

  @Test
  void leavesOutWhatItCanNeitherAssignNorShare() {
    assertThat(DRAFTED.draft().shared()).containsExactly("Unit", "Country");
    assertThat(DRAFTED.draft().skipped())
        .map(line -> line.substring(0, line.indexOf(':')))
        .containsExactly("public.any_bill", "public.delivery", "public.domain", "public.reminder");
  }

  @Test
  void doesNotShareATableThatHangsOffOneOutsideTheDraft() {
    assertThat(Drafted.from(CATALOG, "org_id", "extra").draft().entities()).containsExactly("Unit");
  }

  @Test
  void keysAndJoinsGoWithoutTheTenant() {
    assertThat(DRAFTED.entity("Client").key()).map(Member::name).containsExactly("id");
    assertThat(DRAFTED.relationships("Bill")).contains("client one Client clientId=id");
  }

  @Test
  void refusesAColumnThatNoTableHas() {
    assertThatThrownBy(() -> Draft.of(CATALOG, List.of(), "ogr_id"))
        .isInstanceOf(DraftException.class)
        .hasMessageContaining("Did you mean");
  }
}
