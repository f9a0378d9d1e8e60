package dev.foundgine.postgres.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.model.Fault;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.connection.Connections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelCheckTest {
  private static final String SCHEMA =
      """
      CREATE SCHEMA ops;
      CREATE TYPE stage AS ENUM ('new', 'done');
      CREATE TABLE ops.berth (id int PRIMARY KEY);
      CREATE TABLE ship (org text, id int, big bigint, ratio real, uid uuid UNIQUE, at timestamptz,
        stage stage, tags text[], serial int NOT NULL UNIQUE, name text, PRIMARY KEY (org, id));
      CREATE TABLE crate (org text, ship_id int, ship_serial int, stage text);
      CREATE INDEX ON crate (org, ship_serial);
      CREATE VIEW fleet AS SELECT * FROM ship;
      """;
  private static final Catalog CATALOG = Catalogs.after(SCHEMA);

  private static List<Fault> faults(Catalog catalog, String... entities) {
    var text = "version: 1\nentities:\n  " + String.join("\n  ", entities);
    return ModelCheck.faults(ModelFile.parse("m.yaml", text), catalog);
  }

  private static void assertOnly(List<Fault> faults, String severity, String words) {
    if (severity == null) {
      assertThat(faults).isEmpty();
    } else {
      assertThat(faults).singleElement().asString().contains("m.yaml:3: " + severity, words);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          shpi  | id: int                                  | error   | Did you mean 'public.ship'?
          berth | id: int                                  | error   | Did you mean 'ops.berth'?
          ship  | ration: float                            | error   | Did you mean 'ratio'?
          ship  | id: long, big: decimal, ratio: float     |         |
          ship  | big: int                                 | warning | 'long'
          ship  | uid: text                                | warning | 'uuid'
          ship  | ratio: long                              | error   | is real
          ship  | at: timestamp                            | error   | 'instant'
          ship  | tags: text                               | error   | 'text[]'
          ship  | id: text                                 | error   | 'int'
          ship  | stage: {type: text, values: [done, new]} |         |
          ship  | stage: {type: text, values: [new, dnoe]} | error   | include 'dnoe'
          ship  | stage: {type: text, values: [new]}       | warning | leave out 'done'
          """)
  void fields(String table, String fields, String severity, String words) {
    var entity = "A: {table: %s, fields: {%s}}".formatted(table, fields);

    assertOnly(faults(CATALOG, entity), severity, words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ship  | id     | org    |         |
          ship  | serial | shared |         |
          ship  | id     | shared | error   | CREATE UNIQUE INDEX ON "public"."ship" ("id");
          ship  | uid    | org    | warning | can be null
          fleet | id     | org    | warning | does not guarantee
          """)
  void keys(String table, String key, String tenant, String severity, String words) {
    var entity =
        "A: {table: %s, key: %s, tenant: %s, fields: {org: text, id: int, serial: int, uid: uuid}}"
            .formatted(table, key, tenant);

    assertOnly(faults(CATALOG, entity), severity, words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          org        | one: Ship, join: {shipId: id}             |         |
          org        | one: Ship, join: {stage: name}            | error   | at most one row
          org        | one: Fleet, join: {shipId: id}            | warning | does not guarantee
          org        | many: Fleet, join: {stage: stage}         | error   | cannot compare
          org        | many: Crate, join: {shipId: shipSerial}   |         |
          org        | many: Crate, join: {shipId: shipId}       | warning | CREATE INDEX ON "public"."crate" ("org", "ship_id");
          org        | many: Crate, join: {org: org, shipId: shipId} | warning | has no index
          {via: r}   | one: Ship, join: {shipSerial: serial}     |         |
          {via: r}   | one: Ship, join: {shipId: id}             | error   | unique across tenants
          {via: r}   | one: Fleet, join: {shipId: id}            | error   | unique across tenants
          """)
  void joins(String tenant, String relationship, String severity, String words) {
    var crate = "fields: {org: text, shipId: int, shipSerial: int, stage: text}";
    var ship = "tenant: org, fields: {org: text, id: int, serial: int, name: text, stage: text}";

    var faults =
        faults(
            CATALOG,
            "Crate: {table: crate, tenant: %s, %s, relationships: {r: {%s}}}"
                .formatted(tenant, crate, relationship),
            "Ship: {table: ship, " + ship + "}",
            "Fleet: {table: fleet, " + ship + "}");

    assertOnly(faults, severity, words);
  }

  @Test
  void theGrantsThatItSuggestsMendTheFaults() {
    var server = EmbeddedDatabase.shared();
    var owner = server.createDatabase(SCHEMA + "GRANT SELECT (id) ON ship TO public");
    var guest = Connections.asNewUser(owner);
    String[] entities = {
      "Berth: {table: ops.berth, fields: {id: int}}",
      "Ship: {table: ship, fields: {id: int, big: long}}"
    };

    var faults = faults(Catalogs.at(guest), entities);
    faults.forEach(fault -> server.execute(owner, fault.mend().replace("Run: ", "")));

    assertThat(faults).hasSize(3).allMatch(Fault::isError);
    assertThat(faults.getLast().mend()).contains("GRANT SELECT (\"big\") ON");
    assertThat(faults(Catalogs.at(guest), entities)).isEmpty();
  }
}
