package dev.foundgine.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadTest {
  @ParameterizedTest
  @CsvSource({"headline.yaml, toolbox", "features.yaml, sql"})
  void everyWorkloadHasAnIntentAndItsCounterpart(String file, String other) throws IOException {
    assertThat(Workload.load(file, List.of()))
        .isNotEmpty()
        .allSatisfy(
            workload -> {
              var values = workload.draw(new Random(1), Tenant.ofShop(10));
              assertThat((int) values.get("key") % 10).isEqualTo(3);
              assertThat(workload.json("intent", values)).doesNotContain("$", "null", "\n");
              assertThat(workload.text(other)).isNotBlank();
            });
  }

  @Test
  void anUnknownWorkloadIsNamedWithTheKnownOnes() {
    assertThatThrownBy(() -> Workload.load("headline.yaml", List.of("pont")))
        .hasMessageContainingAll("'pont'", "point", "nested");
  }
}
