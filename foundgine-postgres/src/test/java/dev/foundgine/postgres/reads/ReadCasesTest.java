package dev.foundgine.postgres.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Status;
import dev.foundgine.syntax.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the tables under {@code clinic/}. A case is an actor and an intent on one line, and what has
 * to come back on the next, after "=": rows as lists of their values, or a status and the texts
 * that the answer has to hold (or, after "!", must not).
 */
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
    var lines =
        Served.resource("/clinic/" + table + ".cases")
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();
    return IntStream.range(0, lines.size() / 2)
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    lines.get(2 * i),
                    () -> check(lines.get(2 * i), lines.get(2 * i + 1).substring(2))));
  }

  private static void check(String request, String expected) {
    var actor = request.substring(0, request.indexOf(' '));
    var intent = request.substring(actor.length());
    var answer = Served.clinic().ask(actor, intent);
    if (!actor.equals("auditor") && !intent.contains("SOUTH")) {
      assertThat(answer.text()).as(request).doesNotContain("SOUTH");
    }
    if (expected.startsWith("[")) {
      assertThat(answer.status()).as("%s%n%s", request, answer).isEqualTo(Status.OK);
      assertThat(Json.text(valuesOf(answer.toMap().get("data"))))
          .as(request)
          .isEqualTo(Json.text(valuesOf(Json.parse(expected))));
      return;
    }
    var parts = expected.split(" \\| ", -1);
    assertThat(answer.status().wireName()).as("%s%n%s", request, answer).isEqualTo(parts[0]);
    for (var part : List.of(parts).subList(1, parts.length)) {
      if (part.startsWith("!")) {
        assertThat(answer.text()).as(request).doesNotContain(part.substring(1));
      } else {
        assertThat(answer.text()).as(request).contains(part);
      }
    }
  }

  /** An object of one value is that value, and any other is the list of its values. */
  private static Object valuesOf(Object json) {
    return switch (json) {
      case Map<?, ?> row ->
          row.size() == 1
              ? valuesOf(row.values().iterator().next())
              : valuesOf(new ArrayList<>(row.values()));
      case List<?> items -> items.stream().map(ReadCasesTest::valuesOf).toList();
      case BigDecimal number -> new BigDecimal(number.stripTrailingZeros().toPlainString());
      case null, default -> json;
    };
  }
}
