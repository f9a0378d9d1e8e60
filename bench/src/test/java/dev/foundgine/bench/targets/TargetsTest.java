package dev.foundgine.bench.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.bench.harness.Rows;
import dev.foundgine.bench.harness.Tenant;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TargetsTest {
  @Test
  void aFigureOnItsBoundMeetsOnlyAnInclusiveTarget() {
    assertThat(Target.atLeast(2, "×").isMetBy(2)).isTrue();
    assertThat(Target.atLeast(2, "×").isMetBy(1.999)).isFalse();
    assertThat(Target.atMost(300, " MB").isMetBy(300.1)).isFalse();
    assertThat(Target.under(300, " bytes").isMetBy(300)).isFalse();
    assertThat(Target.AHEAD.isMetBy(1)).isFalse();
    assertThat(Target.LOWER.isMetBy(Double.NaN)).isFalse();
  }

  @Test
  void aMissAndFailedRequestsShowInTheTableAndSurviveSaving() {
    var line =
        new Line("a read", "900/s", "1,000/s, Peer", 0.9, Target.atLeast(10, "×"), "Peer", 3);

    assertThat(Line.table(List.of(line)).toString())
        .contains("0.90×", "at least 10×", "**missed**, 3 failed");
    assertThat(Chart.of(List.of(line))).contains("class=\"missed\"", "0.90× missed");
    assertThat(Rows.JSON.readValue(Rows.JSON.writeValueAsString(line), Line.class)).isEqualTo(line);
  }

  @Test
  void noTwoVariantsShareAShape() throws IOException {
    var shapes = Shapes.ofNested(Tenant.ofShop(1));

    var withoutValues =
        LongStream.range(0, 12_000)
            .mapToObj(number -> shapes.intent(number).replaceAll("\\d+", ""));

    assertThat(withoutValues.distinct().count()).isEqualTo(12_000);
  }
}
