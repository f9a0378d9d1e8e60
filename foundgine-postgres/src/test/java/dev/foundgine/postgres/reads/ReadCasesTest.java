package dev.foundgine.postgres.reads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the tables of {@link Case}s under {@code clinic/}. */
class ReadCasesTest {

  @TestFactory
  Stream<DynamicTest> selectsAndFilters() {
    return cases("reads");
  }

  @TestFactory
  Stream<DynamicTest> totalsWindowsAndRecursion() {
    return cases("totals");
  }

  @TestFactory
  Stream<DynamicTest> noOtherTenantsRowAndNoDeniedFieldCanBeReached() {
    return cases("policy");
  }

  @TestFactory
  Stream<DynamicTest> picks() {
    return cases("picks");
  }

  @TestFactory
  Stream<DynamicTest> faultyIntentsSayWhereAndWhatToSend() {
    return cases("faults");
  }

  private static Stream<DynamicTest> cases(String table) {
    return Case.table(
        "/clinic/" + table + ".cases",
        each -> {
          var answer = Served.clinic().ask(each.actor(), each.intent());
          if (!each.actor().equals("auditor") && !each.intent().contains("SOUTH")) {
            assertThat(answer.text()).as(each.intent()).doesNotContain("SOUTH");
          }
          each.check(answer);
        });
  }
}
