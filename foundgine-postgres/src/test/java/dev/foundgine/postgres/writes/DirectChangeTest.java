package dev.foundgine.postgres.writes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Status;
import dev.foundgine.postgres.reads.Served;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A write in one statement answers as the same write in several would. */
class DirectChangeTest {
  private static final Fixture METERS = new Fixture("meters") {};
  private static final String ADD_ONE =
      "{`operation`:`update`,`resource`:`meter`,`where`:{`id`:1},`set`:{`reading`:{`add`:1}}}";

  @BeforeEach
  void reset() {
    METERS.reset();
  }

  @AfterAll
  static void close() {
    METERS.served.close();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = " | ",
      textBlock =
          """
      a trigger's work is shown | `update`,`resource`:`gauge`,`where`:{`id`:1},`set`:{`reading`:4} | `data`:[{`id`:1,`reading`:8}]
      a trigger's work is tested | `update`,`resource`:`gauge`,`where`:{`id`:1},`set`:{`reading`:5} | rule_violation
      a row that leaves the caller's view | `update`,`resource`:`meter`,`where`:{`id`:1},`set`:{`reading`:70} | `data`:[]
      only new rows in view | `create`,`resource`:`meter`,`values`:[{`reading`:70},{`reading`:7}],`select`:[`reading`] | `data`:[{`reading`:7}]
      a field with a verdict's name | `create`,`resource`:`meter`,`values`:{`reading`:50,`allowed`:true} | rule_violation
      rows that refer to each other | `create`,`resource`:`pipe`,`values`:[{`id`:2,`feeds`:3,`open`:true},{`id`:3,`feeds`:2,`open`:true}] | `affected`:2
      no such row | `update`,`resource`:`meter`,`where`:{`id`:9},`set`:{`reading`:2} | no_match
      a bad value in the filter | `update`,`resource`:`meter`,`where`:{`id`:`x`},`set`:{`reading`:2} | `path`:`where.id`
      """)
  void answers(String what, String request, String expected) {
    assertThat(METERS.write("reader", "{`operation`:" + request + "}").text())
        .contains(Served.json(expected));
  }

  @Test
  void aHiddenRowLooksMissingToARoleThatCannotReadItsKey() {
    var seal = "{`operation`:`create`,`resource`:`seal`,`values`:{`meterId`:%d}}";

    assertThat(METERS.write("sealer", seal.formatted(2)).text())
        .contains("broken_reference")
        .isEqualTo(METERS.write("sealer", seal.formatted(9)).text());
    assertThat(METERS.write("sealer", seal.formatted(1)).status()).isEqualTo(Status.OK);
  }

  @Test
  void eachRowOfALargeUpsertGetsItsOwnValues() {
    var rates = IntStream.range(0, 12).boxed().toList().reversed();
    var rows =
        rates.stream()
            .map(
                rate ->
                    "{`code`:`%s`,`step`:%s,`rate`:%d}"
                        .formatted(rate < 6 ? "EU" : "US", rate % 6 / 2.0, rate))
            .toList();

    var answer =
        METERS.write(
            "admin",
            "{`operation`:`upsert`,`resource`:`rate`,`select`:[`rate`],`values`:" + rows + "}");

    assertThat(answer.toMap().get("data"))
        .isEqualTo(rates.stream().map(rate -> Map.of("rate", rate)).toList());
    assertThat(METERS.value("select string_agg(rate::text, ' ' order by code, step) from rates"))
        .isEqualTo("0 1 2 3 4 5 6 7 8 9 10 11");
  }

  @Test
  void aReferenceIsTestedWhileItsForeignKeyIsNot() {
    var seal = "{`operation`:`create`,`resource`:`seal`,`values`:{`meterId`:9},`select`:false}";
    assertThat(METERS.write("admin", seal).text()).contains("broken_reference");

    METERS.execute("alter table seals disable trigger all");
    var answer = METERS.write("admin", seal);
    METERS.execute("alter table seals enable trigger all");

    assertThat(answer.text()).contains("broken_reference");
  }

  /** The row is hidden from the login with the least privileges, and not from the tables' owner. */
  @Test
  void aReferenceRespectsRowLevelSecurity() {
    boolean hidden = METERS.served.rows("admin", "{`resource`:`cellar`}").isEmpty();

    var answer =
        METERS.write(
            "admin", "{`operation`:`create`,`resource`:`valve`,`values`:{`id`:1,`cellarId`:1}}");

    assertThat(answer.status()).isEqualTo(hidden ? Status.CONFLICT : Status.OK);
  }

  @Test
  void aLongValueComesBackWhole() {
    var answer =
        METERS.write(
            "reader",
            "{`operation`:`update`,`resource`:`meter`,`where`:{`id`:2},`set`:{`reading`:5}}");

    assertThat(answer.text().chars().filter(letter -> letter == 'x').count())
        .isGreaterThanOrEqualTo(3_000_000);
  }

  @Test
  void anUpdateByKeyNeedsNoReadBeforeOrAfterIt() {
    assertThat(checksOfAuthority(ADD_ONE.replace("`id`:1", "`reading`:1")))
        .as("finding, testing, testing again, and reading back")
        .isEqualTo(checksOfAuthority(ADD_ONE) + 4);
  }

  /** There is one before each statement. */
  private static int checksOfAuthority(String request) {
    METERS.reset();
    var asked = new AtomicInteger();
    var engine =
        METERS.engine(
            caller -> {
              asked.incrementAndGet();
              return Optional.of(caller);
            });

    var answer = Fixture.send(engine, METERS.served.caller("reader"), request, request).join();

    assertThat(answer.text()).contains("\"reading\":2");
    return asked.get();
  }

  @Test
  void aServerThatHasNotSeenTheKeyReplaysToo() {
    METERS.write("reader", "two", ADD_ONE);

    var again =
        Fixture.send(METERS.engine(Optional::of), METERS.served.caller("reader"), "two", ADD_ONE);

    assertThat(again.join().text()).contains("\"reading\":2", "\"replayed\":true");
    assertThat(METERS.value("select reading from meters where id = 1")).isEqualTo("2");
  }
}
