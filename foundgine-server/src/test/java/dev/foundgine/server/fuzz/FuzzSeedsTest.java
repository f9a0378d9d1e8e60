package dev.foundgine.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FuzzSeedsTest {
  @ParameterizedTest
  @EnumSource(Target.class)
  void seedsGetAllTheWayThrough(Target target) {
    for (var seed : target.seeds()) {
      assertThat(target.run(seed.getBytes(UTF_8)))
          .as(seed)
          .isIn("ok", "clarification_needed", "approval_required");
    }
  }
}
