package dev.foundgine.postgres.draft;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.foundgine.model.Limit;
import dev.foundgine.modelfile.ModelFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The published schema agrees with the loader. */
class JsonSchemaTest {
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
          .getSchema(new String(Draft.schema(), UTF_8));
  private static final String EVERY_KEY =
      """
      version: 1
      timeZone: Asia/Tokyo
      entities:
        Ship:
          table: ship
          description: A ship.
          aliases: {boat: 90}
          key: [id]
          tenant: org
          label: name
          summary: [flag]
          fields:
            id: int
            org: text
            tags: "text[]"
            name: {type: text, column: title, sensitive: true, aliases: [called]}
            flag: {type: text, values: [FR, JP], synonyms: {FR: [France]}, description: Its state.}
            twice: {type: int, is: id * 2}
          relationships:
            crates: {many: Crate, join: {id: shipId}}
            sisters: {through: [crates, ship]}
          predicates: {french: {is: "flag == 'FR'", valueOf: flag}, first: id == 1}
          measures: {ships: count()}
          rankings: {top: {by: id desc, margin: 0.1}}
        Crate:
          table: crate
          tenant: {via: ship}
          fields: {shipId: int}
          relationships: {ship: {one: Ship, join: {shipId: id}}}
      roles:
        clerk:
          read:
            Ship: {fields: [all, {name: {when: id == 1}}], where: flag == caller.flag}
            Crate: {fields: all, via: ship}
        admin: {unrestricted: true, allTenants: true, explain: true}
      actors:
        ann: {role: clerk, tenant: 7, attributes: {flag: FR, decks: [1, 2]}}
      """;

  static List<String> violations(String yaml) {
    return SCHEMA.validate(yaml, InputFormat.YAML).stream().map(Object::toString).toList();
  }

  @Test
  void acceptsTheSample() throws IOException {
    var sample = Path.of("../samples/supply-chain/src/main/resources/supply-chain/foundgine.yaml");

    assertThat(violations(Files.readString(sample))).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void bothAcceptEveryKey(Limit limit) {
    var model = EVERY_KEY + "limits: {" + limit.key() + ": 5}";

    assertThat(ModelFile.check("m.yaml", model).faults()).isEmpty();
    assertThat(violations(model)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "version: 1, version: 2",
    "table: ship, tabel: ship",
    "id: int, id: integer",
    "many: Crate, through: [crates]",
    "margin: 0.1, margin: 5",
    "boat: 90, boat: 900",
    "explain: true, explain: maybe",
    "role: clerk, tokenSha256: abc"
  })
  void bothRefuse(String right, String wrong) {
    var model = EVERY_KEY.replace(right, wrong);

    assertThat(ModelFile.check("m.yaml", model).model()).isNull();
    assertThat(violations(model)).isNotEmpty();
  }
}
