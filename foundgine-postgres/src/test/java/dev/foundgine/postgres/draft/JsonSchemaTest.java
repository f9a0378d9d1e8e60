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
import org.junit.jupiter.params.provider.ValueSource;

/** The published schema agrees with the loader. */
class JsonSchemaTest {
  private static final String JSON = new String(Draft.schema(), UTF_8);
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(JSON);
  private static final String MODEL =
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
            serial: {type: long, generate: {sequence: serials}}
            port: {type: text, claim: port}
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
          write:
            Ship:
              create: {fields: [id], set: {flag: "'FR'"}}
              update: [port]
              delete: true
              where: id > 0
              approval: {when: id > 9, by: [admin], expires: 1h}
          capabilities: [find]
          requires: [reason]
        admin: {unrestricted: true, allTenants: true, explain: true}
        dock: {unrestricted: true}
      actors:
        ann: {role: clerk, tenant: 7, attributes: {flag: FR, decks: [1, 2]}}
      capabilities:
        find:
          arguments: {id: int, flag: {type: text, optional: true}}
          intent: {resource: ship, where: {id: $id, flag: $flag}}
        launch: {command: {role: dock}}
      auth:
        jwt: {issuer: me, audience: you, jwks: keys.json, claims: {role: job, attributes: {flag: f}}}
      grounding: {minimumWeight: 50, hops: 2, ambiguity: 0.1}
      """;

  static List<String> violations(String yaml) {
    return SCHEMA.validate(yaml, InputFormat.YAML).stream().map(Object::toString).toList();
  }

  @Test
  void acceptsTheSample() throws IOException {
    var sample = Path.of("../samples/supply-chain/src/main/resources/supply-chain/foundgine.yaml");

    assertThat(violations(Files.readString(sample))).isEmpty();
  }

  /** The loader lists the keys that it takes when it meets one that it does not. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "version: 1",
        "table: ship",
        "type: long",
        "many: Crate",
        "by: id desc",
        "requires: [reason]",
        "delete: true",
        "role: clerk",
        "intent: {",
        "issuer: me",
        "minimumWeight: 50"
      })
  void theSchemaHasEveryKeyThatTheLoaderTakes(String neighbour) {
    int at = MODEL.indexOf(neighbour);
    var before = MODEL.substring(MODEL.lastIndexOf('\n', at) + 1, at);
    var stranger = "qqqqqq: 1" + (before.isBlank() ? "\n" + before : ", ");

    var faults = ModelFile.check("m.yaml", MODEL.replace(neighbour, stranger + neighbour)).faults();

    assertThat(faults.getFirst().mend().replaceAll("Use one of: |\\.", "").split(", ", -1))
        .allSatisfy(key -> assertThat(JSON).contains('"' + key + "\":"));
  }

  @ParameterizedTest
  @EnumSource
  void bothAcceptEveryKindOfEntry(Limit limit) {
    var model = MODEL + "limits: {" + limit.key() + ": 5}";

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
    var model = MODEL.replace(right, wrong);

    assertThat(ModelFile.check("m.yaml", model).model()).isNull();
    assertThat(violations(model)).isNotEmpty();
  }
}
