package dev.foundgine.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class RowsTest {
  private static final String TREE =
      """
      [{"id": 1, "orders": [{"total": 2.50, "by": {"name": "a"}}, {"total": 30.0, "by": null}]},
       {"id": 2, "orders": []}]
      """;

  @Test
  void nestedJsonBecomesTheRowsOfAnOuterJoin() {
    assertThat(paths(TREE).values())
        .containsExactly(List.of("1", "2.5", "a"), List.of("1", "30"), List.of("2"));
  }

  @Test
  void aTreeBecomesARowForEachNode() {
    assertThat(Rows.ofNodes(Rows.JSON.readTree(TREE)).values())
        .containsExactly(List.of("1"), List.of("2.5"), List.of("a"), List.of("30"), List.of("2"));
  }

  @Test
  void aDifferentMissingOrMisplacedRowStopsTheRun() {
    var expected = paths("[{\"id\": 1}, {\"id\": 2}]");

    assertThatThrownBy(() -> paths("[{\"id\": 1}, {\"id\": 3}]").require(expected, "ours"))
        .hasMessage("Row 2 from ours is [3], where [2] was expected.");
    assertThatThrownBy(() -> paths("[{\"id\": 1}]").require(expected, "ours"))
        .hasMessageContaining("is none");
    assertThatThrownBy(() -> paths("[{\"id\": 2}, {\"id\": 1}]").require(expected, "ours"))
        .hasMessageContaining("Row 1");
  }

  @Test
  void twoEmptyResultsProveNothing() {
    assertThatThrownBy(() -> paths("[]").require(paths("[]"), "ours"))
        .hasMessageContaining("no rows");
  }

  private static Rows paths(String json) {
    return Rows.ofPaths(Rows.JSON.readTree(json));
  }
}
