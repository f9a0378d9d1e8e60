package dev.foundgine.modelfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.model.Limit;
import dev.foundgine.model.ModelException;
import dev.foundgine.model.TableName;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelFileTest {
  private static final String MODEL =
      """
      version: 1
      entities:
        Port:
          table: sea.ports
          key: [id]
          tenant: fleet
          fields:
            id: int
            fleet: text
            country: {type: text, values: [NO, SE], synonyms: {NO: [Norway]}}
            größe: decimal
          relationships:
            trips: {many: Trip, join: {id: portId}}
          rankings:
            top: {by: größe desc}
        Trip:
          table: '"Trips"'
          key: [id]
          tenant: {via: port}
          fields: {id: int, portId: int, day: date, late: {type: bool, is: "day < today()"}}
          relationships:
            port: {one: Port, join: {portId: id}}
          predicates:
            local: {is: "port.country == 'NO'"}
          measures:
            trips: count()
      roles:
        pilot:
          read:
            Port: {fields: all, where: "country == caller.country"}
            Trip: {fields: all, via: port}
          write:
            Trip: {create: {fields: [id, portId], set: {day: today()}}, approval: {by: [pilot]}}
          capabilities: [trips_to]
      actors:
        pilot-1: {role: pilot, tenant: 007, attributes: {country: NO}}
      capabilities:
        trips_to:
          arguments: {port: int}
          intent: {resource: trip, where: {portId: $port}}
      limits: {timeout: 2s, answerBytes: 1MiB, maxRows: 50}
      """;

  @Test
  void aScalarsTypeComesFromItsPlace() {
    var checked = ModelFile.check("m.yaml", MODEL);
    var model = checked.model();

    assertThat(checked.faults()).isEmpty();
    assertThat(model.actors().get("pilot-1").caller().tenant()).isEqualTo("007");
    assertThat(model.actors().get("pilot-1").caller().attributes())
        .isEqualTo(Map.of("country", "NO"));
    assertThat(model.entities().declared("TRIP").orElseThrow().stored("port_id").column())
        .isEqualTo("port_id");
    assertThat(model.entities().declared("trip").orElseThrow().table())
        .isEqualTo(new TableName(null, "Trips"));
    assertThat(
            Stream.of(Limit.TIMEOUT, Limit.ANSWER_BYTES, Limit.DEFAULT_ROWS)
                .map(model.limits()::get))
        .containsExactly(2000, 1 << 20, 50);
  }

  @Test
  void aFileAsPeopleSaveItIsTheSameModel() {
    var version = ModelFile.parse("m.yaml", MODEL).version();

    assertThat(
            ModelFile.parse("m.yaml", "\uFEFF# Ours\r\n" + MODEL.replace("\n", "\r\n")).version())
        .isEqualTo(version);
    assertThat(
            ModelFile.check(
                    "m.yaml",
                    MODEL
                        .replace("fields:", "Fields:")
                        .replace(": int", ": INT")
                        .replace("many: Trip", "many: trip"))
                .faults())
        .isEmpty();
    assertThat(ModelFile.parse("m.yaml", MODEL.replace("caller.country", "caller.land")).version())
        .isNotEqualTo(version);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          version: 1            | version: 2                  | 1  | the only version
          table: sea.ports      | tabel: sea.ports            | 4  | Did you mean 'table'?
          table: sea.ports      | table: sea ports            | 4  | as SQL spells it
          größe: decimal        | größe: decmal               | 11 | Did you mean 'decimal'?
          fleet: text           | fleet: text\\n      Fleet_: int | 10 | collides with 'fleet' on line 9
          fleet: text           | fleet: text\\n      id: int | 10 | 'id' is repeated
          fleet: text           | fleet: text\\n      not: int | 10 | a word of the language
          {NO: [Norway]}        | {DK: [Denmark]}             | 10 | not one of the 'values'
          many: Trip            | many: Trips                 | 13 | Did you mean 'Trip'?
          {id: portId}          | {id: day}                   | 13 | Join fields of one type
          größe desc}           | größe desc, margin: 5}      | 15 | from 0 to below 1
          tenant: {via: port}   | description: x              | 16 | other entities do
          "day < today()"       | "dya < today()"             | 20 | Did you mean 'day'?
          "day < today()"       | "day"                       | 20 | declared bool, but its expression gives date
          "day < today()"       | "!late"                     | 20 | in terms of itself
          "day < today()"       | !late                       | 20 | as a tag
          "day < today()"       | ! late                      | 20 | as a tag
          "day < today()"       | ""                          | 20 | an expression
          == 'NO'               | == 'DK'                     | 24 | NO, SE
          trips: count()        | trips: day                  | 26 | belongs to one row
          "country == caller.country" | null                  | 30 | an expression
          "country == caller.country" | "country = 1"         | 30 | does not parse
          fields: all, via      | fields: [all, dai], via     | 31 | Did you mean 'day'?
          {day: today()}        | {day: day}                  | 33 | A new row has no fields
          by: [pilot]           | by: [captain]               | 33 | There is no role
          [trips_to]            | [trip_to]                   | 34 | Did you mean 'trips_to'?
          role: pilot,          | role: pilot, tokenSha256: secret, | 36 | not 64 hex digits
          portId: $port         | port_no: $port              | 38 | Trip has no field 'port_no'
          {portId: $port}       | {expr: $port}               | 38 | only as a value
          timeout: 2s           | timeout: soon               | 41 | a time such as
          """)
  void oneSlipIsOneFaultWithItsLineAndMend(String right, String wrong, int line, String mend) {
    assertThat(MODEL).contains(right);
    var checked =
        ModelFile.check(
            "m.yaml",
            MODEL.replace(right, wrong.replace("\\n", "\n") + (wrong.startsWith("!") ? " " : "")));

    assertThat(checked.model()).isNull();
    assertThat(checked.faults())
        .singleElement()
        .asString()
        .startsWith("m.yaml:" + line + ": error")
        .contains(mend)
        .doesNotContain("secret");
  }

  @Test
  void everyFaultIsReportedAtOnce() {
    var faulty =
        MODEL
            .replace("größe: decimal", "größe: big")
            .replace("today()\"", "tody()\"")
            .replace("role: pilot,", "role: captain,");

    assertThat(ModelFile.check("m.yaml", faulty).faults())
        .extracting(fault -> fault.at().line())
        .containsExactly(11, 20, 36);
  }

  @Test
  void anUnrestrictedChildOfARestrictedEntityIsAWarning() {
    var checked = ModelFile.check("m.yaml", MODEL.replace("{fields: all, via: port}", "all"));

    assertThat(checked.model()).isNotNull();
    assertThat(checked.faults())
        .singleElement()
        .asString()
        .contains("m.yaml:31: warning", "via: port");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "[]", "version: 1\nentities: [a", "a: *b", "\0", "version: 1\n\tentities: {}"})
  void whateverIsNotAModelIsAFault(String text) {
    assertThatThrownBy(() -> ModelFile.parse("m.yaml", text))
        .isInstanceOf(ModelException.class)
        .hasMessageStartingWith("m.yaml:");
  }
}
