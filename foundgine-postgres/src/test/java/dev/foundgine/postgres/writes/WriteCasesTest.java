package dev.foundgine.postgres.writes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.postgres.reads.Case;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs each {@code writes.cases}, every case on the same rows. Only a committed write may change
 * any.
 */
class WriteCasesTest {
  @TestFactory
  Stream<DynamicTest> depot() {
    return cases(new Depot(), "/depot/writes.cases");
  }

  @TestFactory
  Stream<DynamicTest> ward() {
    return cases(new Ward(), "/ward/writes.cases");
  }

  private static Stream<DynamicTest> cases(Fixture fixture, String table) {
    var atTheStart = fixture.rows();
    return Case.table(
            table,
            each -> {
              var answer = fixture.write(each.actor(), each.intent());
              boolean unchanged = fixture.rows().equals(atTheStart);
              if (!unchanged) {
                fixture.reset();
              }
              each.check(answer);
              assertThat(unchanged)
                  .as("the rows are unchanged")
                  .isEqualTo(!answer.text().contains("\"receipt\""));
            })
        .onClose(fixture.served::close);
  }
}
