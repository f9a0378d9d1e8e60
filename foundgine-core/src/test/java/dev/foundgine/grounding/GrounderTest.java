package dev.foundgine.grounding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.model.GroundingSettings;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrounderTest {
  private static final String MODEL =
      """
      version: 1
      entities:
        Port:
          table: ports
          key: [id]
          aliases: [harbour, ports]
          fields: {id: int, country: {type: text, values: [Peru, Chile]}, motto: text}
        Trip:
          table: trips
          key: [id]
          fields: {id: int, src: int, dst: int, fare: decimal, day: date}
          relationships:
            origin: {one: Port, join: {src: id}}
            destination: {one: Port, join: {dst: id}}
          predicates:
            cheap: {is: "fare < 10", aliases: [good]}
            recent: {is: "day > addDays(today(), -7)", aliases: [good]}
        Ticket:
          table: tickets
          key: [id]
          fields: {id: int, tripId: int}
          relationships:
            trip: {one: Trip, join: {tripId: id}}
      roles:
        reader: {unrestricted: true}
      """;

  private final Grounded grounded = new Grounded(MODEL);

  private static Grounded with(String settings) {
    return new Grounded(MODEL + "grounding: {" + settings + "}\n");
  }

  private static void assertFailsClosed(Answer answer, Status status, String code) {
    assertThat(answer.status()).as(answer.text()).isEqualTo(status);
    assertThat(answer.text()).contains("\"code\":\"" + code + "\"").doesNotContain("\"intent\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"good trips", "trips in Peru", "tickets for trips with a port in Peru"})
  void twoMeaningsOrTwoPathsAreAQuestion(String text) {
    var answer = grounded.ground(text).toMap();

    assertThat(answer).containsEntry("reason", "ambiguous");
    assertThat(Json.asArray(answer.get("interpretations"))).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ports", "harbours in Peru or in Peru", "cheap trips that are cheap"})
  void oneMeaningFoundTwiceIsNoQuestion(String text) {
    assertThat(grounded.ground(text).status()).isEqualTo(Status.OK);
  }

  @Test
  void theAmbiguitySettingSaysHowCloseARivalMayBe() {
    assertThat(grounded.ground("trips to Peru").text())
        .contains("\"where\":{\"destination\"")
        .doesNotContain("origin");
    assertThat(with("ambiguity: 0.04").ground("trips to Peru").status())
        .isEqualTo(Status.CLARIFICATION_NEEDED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          on 2026-02-28                   | {"gte":"2026-02-28","lt":"2026-03-01"}
          yesterday                       | {"gte":"2026-08-30","lt":"2026-08-31"}
          this week                       | {"gte":"2026-08-31","lt":"2026-09-07"}
          last month                      | {"gte":"2026-07-01","lt":"2026-08-01"}
          in the last month               | {"gte":"2026-07-31","lt":"2026-09-01"}
          last quarter                    | {"gte":"2026-04-01","lt":"2026-07-01"}
          in Q4 2025                      | {"gte":"2025-10-01","lt":"2026-01-01"}
          after 2024                      | {"gte":"2025-01-01"}
          since March 2024                | {"gte":"2024-03-01"}
          until 5th of May 2024           | {"lt":"2024-05-06"}
          from 2024 to 2025               | {"gte":"2024-01-01","lt":"2026-01-01"}
          between March and May 2024      | {"gte":"2024-03-01","lt":"2024-06-01"}
          older than 30 days              | {"lt":"2026-08-01"}
          """)
  void readsTimes(String words, String range) {
    assertThat(Json.text(grounded.ground("trips " + words).toMap().get("intent")))
        .isEqualTo("{\"resource\":\"trip\",\"where\":{\"day\":" + range + "}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "trips not",
        "cheap trips except",
        "not trips",
        "no trips",
        "cheap trips 3 times",
        "trips to Peru 12",
        "trips with fare over 1,23",
        "trips on 2026-02-30",
        "trips in March",
        "trip 4294967297",
        "trips with id over 1.5",
        "trips or ports",
        "trips unless cheap",
        "trips -cheap",
        "ports in us",
        "second cheapest trip",
        "tickets for the 2 cheapest trips",
        "average fare of the 2 cheapest trips"
      })
  void aWordThatCannotBeHonouredIsNeverDropped(String text) {
    var answer = grounded.ground(text);

    assertThat(answer.status())
        .as(answer.text())
        .isIn(Status.NOT_FOUND, Status.CLARIFICATION_NEEDED);
  }

  @Test
  void suggestsAKnownWordForASlip() {
    assertThat(grounded.ground("cheap tirps").text()).contains("[\"tirps\"]", "'trip' for 'tirps'");
  }

  @Test
  void looksNothingUpWhenTheModelKnowsEveryWord() {
    assertThat(grounded.ground("Show me the cheap trips to Peru.").status()).isEqualTo(Status.OK);
    assertThat(grounded.reads).isEmpty();
  }

  @Test
  void neverGivesAnIntentThatWouldBeRefused() {
    grounded.refusal = Optional.of(Refusal.denied("no", "", "Not for you.", null).answer());

    assertThat(grounded.ground("trips").text())
        .contains("not_found", "Not for you.")
        .doesNotContain("resource");
  }

  @ParameterizedTest
  @CsvSource({
    "tokens,             3, cheap trips to Peru",
    "candidatesPerToken, 1, good trips",
    "hops,               1, tickets for ports in Peru",
    "steps,              3, cheap trips to Peru"
  })
  void aSpentBudgetFailsClosed(String budget, int value, String text) {
    assertFailsClosed(with(budget + ": " + value).ground(text), Status.LIMIT_EXCEEDED, budget);
    assertThat(grounded.ground(text).status()).isIn(Status.OK, Status.CLARIFICATION_NEEDED);
  }

  @Test
  void aSearchThatRunsOutOfTimeEndsThoughItHasAReading() {
    var usual = GroundingSettings.DEFAULTS;
    var settings =
        new GroundingSettings(null, 32, 20, 4, Integer.MAX_VALUE, 1, 1, usual.ambiguity());
    var search = new Search(settings, () -> false);
    search.found(0);
    search.defer(0, () -> forever(search));

    assertThatThrownBy(search::run)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("searchMillis");
  }

  private static void forever(Search search) {
    search.defer(0, () -> forever(search));
  }

  @Test
  void aHugeOrEmptyTextIsRefused() {
    assertFailsClosed(grounded.ground("a".repeat(1 << 20)), Status.LIMIT_EXCEEDED, "tokens");
    assertFailsClosed(grounded.ground(" ?! "), Status.INVALID, "empty_text");
  }

  @Test
  void aLookUpThatNeverEndsFailsClosedAndIsCancelled() {
    var slow = with("retrievalMillis: 1");
    var never = new CompletableFuture<Answer>();
    slow.database = () -> never;

    assertFailsClosed(slow.ground("ports in Atlantis"), Status.LIMIT_EXCEEDED, "retrievalMillis");
    assertThat(never).isCancelled();
  }

  @Test
  void theCallersThreadIsLeftToServeOtherRequests() {
    var threads = new ArrayList<Thread>();
    var rows = grounded.database;
    grounded.database =
        () -> {
          threads.add(Thread.currentThread());
          return rows.get();
        };

    grounded.ground("ports in Atlantis");

    assertThat(threads).isNotEmpty().doesNotContain(Thread.currentThread());
  }

  @Test
  void aFailedLookUpIsNotAnUnknownWord() {
    grounded.database =
        () ->
            CompletableFuture.completedFuture(Refusal.unavailable("down", "Down.", null).answer());
    assertFailsClosed(grounded.ground("ports in Atlantis"), Status.UNAVAILABLE, "lookup_failed");

    grounded.database = () -> CompletableFuture.failedFuture(new IllegalStateException("secret"));
    assertFailsClosed(grounded.ground("ports in Atlantis"), Status.UNAVAILABLE, "lookup_failed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"trips", "ports in Atlantis"})
  void aCancellationFailsClosed(String text) {
    grounded.cancelled = true;

    assertFailsClosed(grounded.ground(text), Status.UNAVAILABLE, "cancelled");
    assertThat(grounded.reads).isEmpty();
  }

  @Test
  void anyWordsAtAllGetAnAnswerThatAccountsForEachOfThem() {
    var words =
        ("trips trip ports tickets origin fare day id motto cheap good Peru Chile not no except and or , 's by per"
                + " with from in of the top 5 2025 -1 1.5 99999999999999999999 $ % \" ' ( > between than more most"
                + " total average how many each who is last month March days ago first sorted named é \u0000")
            .split(" ", -1);
    var random = new Random(7);
    int understood = 0;
    for (int run = 0; run < 3000; run++) {
      var text =
          random
              .ints(1 + random.nextInt(5), 0, words.length)
              .mapToObj(i -> words[i])
              .collect(Collectors.joining(" ", run % 3 == 0 ? "" : "trips ", ""));
      var answer = grounded.ground(text).toMap();
      if (answer.containsKey("intent")) {
        understood++;
        var accounted =
            Json.asArray(answer.get("words")).stream()
                .map(word -> String.valueOf(Json.asObject(word).get("text")))
                .collect(Collectors.joining(" "));
        assertThat(accounted.replaceAll("[\"' ]", "")).isEqualTo(text.replaceAll("[\"' ]", ""));
      }
    }
    assertThat(understood).isGreaterThan(50);
  }
}
