package dev.foundgine.postgres.picks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.foundgine.answer.Status;
import dev.foundgine.embedded.EmbeddedDatabase;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case runs with pg_trgm and without it. */
@ExtendWith(Databases.class)
class NamesTest {
  private static final List<String> NAMES =
      List.of(
          "Acme Industrial",
          "Globex Components",
          "Northstar Supply",
          "Southline Parts",
          "Müller & Söhne GmbH",
          "O'Brien's Hardware",
          "Łódź Tekstyl",
          "Precision Bearing and Hydraulic Seal Manufacturing Company of Western Ohio",
          "The Zenith Consolidated Freight Forwarding and Warehousing Group",
          "Zenit Grove",
          "Depot 12",
          "Depot 21",
          "widgets.example.com",
          "東京商事株式会社",
          "Северная Звезда",
          "Ivy",
          "x".repeat(100_000));

  private static final List<Directory> BOTH =
      List.of(Directory.of(Directory.WITH_TRIGRAMS, NAMES), Directory.of("", NAMES));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Acme Industial               | fuzzy    | Acme Industrial
          Industrial Acme              | fuzzy    | Acme Industrial
          Acme  Industrial             | fuzzy    | Acme Industrial
          Acme Industrial, Inc.        | fuzzy    | Acme Industrial
          Amce                         | fuzzy    | Acme Industrial
          North Star Supply            | fuzzy    | Northstar Supply
          star                         | fuzzy    | Northstar Supply
          Mueller und Soehne GmbH      | fuzzy    | Müller & Söhne GmbH
          OBriens Hardware             | fuzzy    | O'Brien's Hardware
          Depot #21                    | fuzzy    | Depot 21
          Ivi                          | fuzzy    | Ivy
          Северная Звизда              | fuzzy    | Северная Звезда
          商事                         | fuzzy    | 東京商事株式会社
          lodz                         |          | Łódź Tekstyl
          hydraulic bearings           | fulltext | Precision Bearing
          prec bear                    | fulltext | Precision Bearing
          hidraulic baering            | fuzzy    | Precision Bearing
          hidraulic baering people     | fuzzy    | Precision Bearing
          hydraulic bearing people     | search   | Precision Bearing
          that place in Ohio, you know | search   | Precision Bearing
          anything with example in it at all, please | search | widgets.example.com
          """)
  void anInexactNameAsksWithTheRightRowFirst(String name, String strategy, String first) {
    for (var directory : BOTH) {
      var picked = directory.pick(name);

      assertThat(picked.get("reason")).as("%s", picked).isEqualTo("approximate_match");
      assertThat(picked.each("name").getFirst()).as("%s", picked).startsWith(first);
      assertThat(picked.each("score").stream().map(Double::valueOf).toList())
          .allMatch(score -> score > 0)
          .isSortedAccordingTo(Comparator.reverseOrder());
      if (strategy != null) {
        assertThat(picked.strategy()).isEqualTo(strategy);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " ACME industrial\t",
        "muller & sohne gmbh",
        "LODZ TEKSTYL",
        "северная звезда",
        "Ívy"
      })
  void caseAccentsAndOuterSpacesDoNotMakeANameInexact(String name) {
    BOTH.forEach(directory -> assertThat(directory.pick(name).status()).isEqualTo(Status.OK));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Quokka",
        "Depo7 99",
        " ",
        "%_\\",
        ".*",
        "(a|b[",
        "'q':* | !&",
        "'; select 1; --",
        "🙂🙂🙂🙂"
      })
  void aNameLikeNoLabelIsNotFoundWhateverItWouldMeanAsAPattern(String name) {
    for (var directory : BOTH) {
      var picked = directory.pick(name + " zzz");

      assertThat(picked.get("strategiesTried"))
          .as("%s", picked)
          .isEqualTo(List.of("relational", "fuzzy", "fulltext", "search"));
    }
  }

  @Test
  void onlyTheStartOfAVeryLongNameIsSearchedButAllOfItHasToBeEqual() {
    var manyWords =
        IntStream.range(0, 50_000).mapToObj(i -> "word" + i).collect(Collectors.joining(" "));
    for (var directory : BOTH) {
      assertThat(directory.pick("Globex " + manyWords).each("id")).containsExactly("2");
      assertThat(directory.pick("한".repeat(200_000)).status()).isEqualTo(Status.NOT_FOUND);
      assertThat(directory.pick("X".repeat(100_000)).status()).isEqualTo(Status.OK);
      assertThat(directory.pick("x".repeat(99_999)).get("reason")).isEqualTo("approximate_match");
    }
  }

  @Test
  void aChanceResemblanceDoesNotHideALongLabelThatHasTheVeryWords() {
    for (var directory : BOTH) {
      var picked = directory.pick("Zenith Group");

      assertThat(picked.strategy()).isEqualTo("fuzzy");
      assertThat(picked.each("name")).containsExactlyInAnyOrder(NAMES.get(8), "Zenit Grove");
    }
  }

  @Test
  void searchScoresByBm25() {
    var names = List.of("red fox", "red hen", "red red barn", "blue owl", "grey owl");
    double meanLength = names.stream().mapToInt(String::length).average().orElseThrow();

    var picked = Directory.of("", names).pick("a quick red or perhaps crimson jumping fox");

    assertThat(picked.strategy()).isEqualTo("search");
    assertThat(picked.each("name")).containsExactly("red fox", "red red barn", "red hen");
    var scores = picked.each("score").stream().map(Double::valueOf).toList();
    assertThat(scores.get(0))
        .isCloseTo(bm25(3, 1, 7 / meanLength) + bm25(1, 1, 7 / meanLength), within(0.001));
    assertThat(scores.get(1)).isCloseTo(bm25(3, 2, 12 / meanLength), within(0.001));
  }

  private static double bm25(int holdersOfFive, int repeats, double relativeLength) {
    double rarity = Math.log(1 + (5 - holdersOfFive + 0.5) / (holdersOfFive + 0.5));
    return rarity * repeats * 2.2 / (repeats + 1.2 * (0.25 + 0.75 * relativeLength));
  }

  @Test
  void aQuestionListsOnlySoManyCandidatesAndSaysThatThereAreMore() {
    var names = IntStream.range(0, 300).mapToObj(i -> "Harbour Cafe " + i).toList();

    var picked = Directory.of("", names).pick("Harbor Cafe 217");

    assertThat(picked.each("name")).hasSize(10).startsWith("Harbour Cafe 217");
    assertThat(picked.get("moreCandidates")).isEqualTo(true);
  }

  @Test
  void aStrategyThatFailsIsNeverReportedAsNotFound() {
    var directory = Directory.of(Directory.WITH_TRIGRAMS, List.of("Acme Industrial"));
    EmbeddedDatabase.shared()
        .execute(
            directory.served().url(),
            "do $$ begin execute format('alter function %s rename to gone',"
                + " (select oid::regprocedure from pg_proc where proname = 'similarity')); end $$");

    assertThat(directory.pick("Acme Industial").status()).isEqualTo(Status.UNAVAILABLE);
  }

  @Test
  void anExtensionThatIsDroppedIsDoneWithout() {
    var directory = Directory.of(Directory.WITH_TRIGRAMS, List.of("Acme Industrial"));
    EmbeddedDatabase.shared().execute(directory.served().url(), "drop extension pg_trgm");

    assertThat(directory.pick("Acme Industial").each("name")).containsExactly("Acme Industrial");
  }

  @Test
  void anExtensionThatTheUserCannotReachIsDoneWithout() {
    var url =
        EmbeddedDatabase.shared()
            .createDatabase(
                Directory.WITH_TRIGRAMS
                    + Directory.schema(List.of("Acme Industrial"))
                    + "create user picker password 'picker'; grant select on firms to picker;");
    var directory =
        new Directory(Databases.on(url.replaceFirst("//.*@", "//picker:picker@"), Directory.MODEL));

    assertThat(directory.pick("Acme Industial").each("name")).containsExactly("Acme Industrial");
  }
}
