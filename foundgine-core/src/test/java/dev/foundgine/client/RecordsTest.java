package dev.foundgine.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.syntax.Json;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordsTest {
  enum State {
    IN_TRANSIT,
    TEXAS {
      @Override
      public String toString() {
        return "TX";
      }
    }
  }

  record Count(int n) {}

  record Place(State state) {}

  record Tree(int id, List<Tree> children) {}

  @Test
  void javaValuesBecomeWhatTheEngineReads() {
    var values =
        List.of(
            new String[] {"a", "b"},
            Optional.of(1),
            Optional.empty(),
            0.1f,
            Float.NaN,
            ZonedDateTime.parse("2026-03-01T12:00:01+01:00[Europe/Paris]"),
            State.IN_TRANSIT,
            State.TEXAS,
            Where.is("late"));

    assertThat(Json.text(Records.plain(values)))
        .isEqualTo(
            """
            [["a","b"],1,null,0.1,"NaN","2026-03-01T12:00:01+01:00","in_transit","TX",{"late":true}]\
            """);
  }

  @Test
  void anObjectIsNeverStoredAsItsToString() {
    assertThatThrownBy(() -> Intent.create("note").value("text", new int[] {1}))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("int[] cannot be a value");
  }

  @ParameterizedTest
  @CsvSource({"in_transit, IN_TRANSIT", "In Transit, IN_TRANSIT", "TX, TEXAS"})
  void readsAnEnum(String stored, State expected) {
    assertThat(Records.read(Map.of("state", stored), Place.class).state()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{\"n\": 1.5}", "{\"n\": 4294967297}", "{\"n\": [1]}"})
  void aValueThatDoesNotFitNamesItsComponent(String json) {
    assertThatThrownBy(() -> Records.read(Json.parse(json), Count.class))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("Count.n ");
  }

  @Test
  void aRecordThatContainsItselfIsReadButNotSelected() {
    assertThatThrownBy(() -> Intent.query("tree").select(Tree.class))
        .hasMessageContaining("Tree contains itself");
    assertThat(Records.read(Json.parse("{\"id\":1,\"children\":[{\"id\":2}]}"), Tree.class))
        .isEqualTo(new Tree(1, List.of(new Tree(2, null))));
  }
}
