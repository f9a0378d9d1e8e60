package dev.foundgine.postgres.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.syntax.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * One case of a table: an actor and an intent on one line, and what has to come back on the next,
 * after "=". That is rows as lists of their values, or a status and the texts that the answer has
 * to hold (or, after "!", must not).
 */
public record Case(String actor, String intent, String expected) {

  public static Stream<DynamicTest> table(String resource, Consumer<Case> test) {
    var lines =
        Served.resource(resource)
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();
    return IntStream.range(0, lines.size() / 2)
        .mapToObj(
            i -> {
              var request = lines.get(2 * i).split(" ", 2);
              return DynamicTest.dynamicTest(
                  lines.get(2 * i),
                  () ->
                      test.accept(
                          new Case(request[0], request[1], lines.get(2 * i + 1).substring(2))));
            });
  }

  public void check(Answer answer) {
    var shown = actor + " " + intent + "\n" + answer;
    if (expected.startsWith("[")) {
      assertThat(answer.status()).as("%s", shown).isEqualTo(Status.OK);
      assertThat(Json.text(valuesOf(answer.toMap().get("data"))))
          .as("%s", shown)
          .isEqualTo(Json.text(valuesOf(Json.parse(expected))));
      return;
    }
    var parts = List.of(expected.split(" \\| ", -1));
    assertThat(answer.status().wireName()).as("%s", shown).isEqualTo(parts.getFirst());
    for (var part : parts.subList(1, parts.size())) {
      if (part.startsWith("!")) {
        assertThat(answer.text()).as("%s", intent).doesNotContain(part.substring(1));
      } else {
        assertThat(answer.text()).as("%s", intent).contains(part);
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
      case List<?> items -> items.stream().map(Case::valuesOf).toList();
      case BigDecimal number -> new BigDecimal(number.stripTrailingZeros().toPlainString());
      case null, default -> json;
    };
  }
}
