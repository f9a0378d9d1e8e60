package dev.foundgine.postgres.grounding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Status;
import dev.foundgine.postgres.reads.Served;
import dev.foundgine.syntax.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the model-labelled phrases under {@code grounding/}. A case is an actor and a phrase on one
 * line, and after "=" on the next: an intent whose rows the grounded intent has to return too;
 * "question"; "unresolved" and the words; or "unsure", for either of those two.
 */
class PhrasesTest {
  private static final List<Served> OPENED = new ArrayList<>();

  @AfterAll
  static void close() {
    OPENED.forEach(Served::close);
  }

  @TestFactory
  Stream<DynamicTest> aModelWithAliasesRankingsAndSynonyms() {
    return cases("purchasing", opened(Speaker.purchasing()));
  }

  @TestFactory
  Stream<DynamicTest> anUneditedDraft() {
    var served = opened(Speaker.drafted(Served.resource("/grounding/trading.sql")));
    return Stream.concat(cases("trading", served), cases("traps", served));
  }

  @TestFactory
  Stream<DynamicTest> aModelWithSelfReferencesAndPaths() {
    return cases("clinic", Served.clinic());
  }

  @TestFactory
  Stream<DynamicTest> aSecondUneditedDraft() {
    return cases("college", opened(Speaker.drafted(Served.resource("/grounding/college.sql"))));
  }

  private static Served opened(Served served) {
    OPENED.add(served);
    return served;
  }

  private static Stream<DynamicTest> cases(String table, Served served) {
    var lines =
        Served.resource("/grounding/" + table + ".phrases")
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();
    return IntStream.range(0, lines.size() / 2)
        .mapToObj(
            i -> {
              var said = lines.get(2 * i).split(" ", 2);
              var expected = lines.get(2 * i + 1).substring(2);
              return DynamicTest.dynamicTest(
                  said[1], () -> check(new Speaker(served, said[0]), said[1], expected));
            });
  }

  private static void check(Speaker speaker, String phrase, String expected) {
    var answer = speaker.ground(phrase);
    var context = phrase + " => " + answer;
    if (expected.startsWith("{")) {
      assertThat(answer.status()).as(context).isEqualTo(Status.OK);
      var wanted = speaker.rows(Json.parse(expected));
      var found = speaker.rows(answer.toMap().get("intent"));
      assertThat(found).as(context).hasSameSizeAs(wanted);
      for (int i = 0; i < wanted.size(); i++) {
        assertThat(values(found.get(i))).as(context).containsAll(values(wanted.get(i)));
      }
    } else if (expected.equals("question")) {
      assertThat(answer.status()).as(context).isEqualTo(Status.CLARIFICATION_NEEDED);
      assertThat(Speaker.offered(answer))
          .isNotEmpty()
          .doesNotHaveDuplicates()
          .allSatisfy(speaker::rows);
    } else if (expected.equals("unsure")) {
      assertThat(answer.status()).as(context).isIn(Status.CLARIFICATION_NEEDED, Status.NOT_FOUND);
    } else {
      assertThat(answer.status()).as(context).isEqualTo(Status.NOT_FOUND);
      assertThat(answer.toMap().get("unresolved").toString())
          .as(context)
          .contains(expected.substring("unresolved ".length()));
    }
  }

  /** Every value of a row, whatever its key. */
  private static List<String> values(Object json) {
    return switch (json) {
      case Map<?, ?> row -> values(new ArrayList<>(row.values()));
      case List<?> items -> items.stream().flatMap(item -> values(item).stream()).toList();
      case BigDecimal number -> List.of(number.stripTrailingZeros().toPlainString());
      case null, default -> List.of(String.valueOf(json));
    };
  }
}
