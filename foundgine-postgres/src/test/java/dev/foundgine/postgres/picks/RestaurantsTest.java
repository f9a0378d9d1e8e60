package dev.foundgine.postgres.picks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The Fodor's and Zagat restaurants of cleanzr/restaurant, as their publishers matched them. One of
 * each pair is stored among the unmatched rows, and its twin's name is picked.
 */
@EnabledIfEnvironmentVariable(named = "FOUNDGINE_DATA_SETS", matches = ".+")
@ExtendWith(Databases.class)
class RestaurantsTest {

  @ParameterizedTest
  @CsvSource({"true, 1, 2", "true, 2, 1", "false, 1, 2", "false, 2, 1"})
  void theTwinIsResolvedOrAmongTheFirstFive(boolean trigrams, int storedColumn, int askedColumn)
      throws IOException {
    var names = new LinkedHashMap<String, String>();
    rows("restaurants.csv").forEach(row -> names.put(row[0], row[1].replace("\"", "")));
    var pairs = rows("matches.csv");
    var stored = new ArrayList<>(names.keySet());
    pairs.forEach(pair -> stored.remove(pair[askedColumn]));
    var directory =
        Directory.of(
            trigrams ? Directory.WITH_TRIGRAMS : "", stored.stream().map(names::get).toList());

    int first = 0;
    int firstFive = 0;
    for (var pair : pairs) {
      var name = names.get(pair[askedColumn]);
      var picked = directory.pick(name);
      if (picked.status() == Status.OK) {
        assertThat(picked.each("name").getFirst()).isEqualToIgnoringCase(name);
      }
      int place = picked.each("id").indexOf(String.valueOf(stored.indexOf(pair[storedColumn]) + 1));
      first += place == 0 ? 1 : 0;
      firstFive += place >= 0 && place < 5 ? 1 : 0;
    }

    System.out.printf(
        "restaurants, pg_trgm %s: of %d, %d first and %d in the first five%n",
        trigrams, pairs.size(), first, firstFive);
    assertThat((double) firstFive / pairs.size()).isGreaterThanOrEqualTo(0.95);
  }

  private static List<String[]> rows(String file) throws IOException {
    var path = Path.of(System.getenv("FOUNDGINE_DATA_SETS"), "restaurants", file);
    return Files.readAllLines(path).stream()
        .skip(1)
        .map(line -> line.split(",(?=([^\"]*\"[^\"]*\")*[^\"]*$)", -1))
        .toList();
  }
}
