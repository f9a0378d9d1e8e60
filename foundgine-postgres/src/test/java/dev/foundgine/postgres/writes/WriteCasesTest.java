package dev.foundgine.postgres.writes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.postgres.reads.Case;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs {@code depot/writes.cases}, each on the same rows. Only a committed write may change any.
 */
class WriteCasesTest {
  private static final Depot DEPOT = new Depot();
  private static final String AT_THE_START = DEPOT.value(Depot.DIGEST);

  @AfterAll
  static void close() {
    DEPOT.served.close();
  }

  @TestFactory
  Stream<DynamicTest> writes() {
    return Case.table(
        "/depot/writes.cases",
        each -> {
          var answer = DEPOT.write(each.actor(), UUID.randomUUID().toString(), each.intent());
          var after = DEPOT.value(Depot.DIGEST);
          if (!after.equals(AT_THE_START)) {
            DEPOT.reset();
          }
          each.check(answer);
          assertThat(after.equals(AT_THE_START))
              .as("the rows are unchanged")
              .isEqualTo(!answer.text().contains("\"receipt\""));
        });
  }
}
