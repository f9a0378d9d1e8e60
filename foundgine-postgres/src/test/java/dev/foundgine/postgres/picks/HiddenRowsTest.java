package dev.foundgine.postgres.picks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Status;
import java.util.ArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(Databases.class)
class HiddenRowsTest {
  private static final int PICKS = 150;

  @ParameterizedTest
  @CsvSource({"1, local, true", "2, local, false", "3, auditor, true", "4, auditor, false"})
  void whatACallerCannotSeeChangesNoCandidateScoreOrMargin(
      long seed, String actor, boolean trigrams) {
    var guild = Guild.of(seed, trigrams);
    var requests = new ArrayList<Supplier<Picked>>();
    for (int i = 0; i < PICKS; i++) {
      var resource = guild.anyOf(Guild.RESOURCES);
      var pick = guild.anyPick();
      requests.add(() -> Picked.by(guild.served(), actor, resource, pick));
    }
    var before = requests.stream().map(Supplier::get).toList();

    guild.execute(
        guild.members("a", Guild.NUMBERS, false)
            + guild.badges("a", Guild.NUMBERS, 0)
            + guild.badges("a", 0, 100)
            + "update members set nickname = family || ' Berg' where not open;"
            + "update badges set skill_id = 6 where skill_id > 6;"
            + (actor.equals("local")
                ? "delete from members where tenant = 'b' and number % 2 = 0;"
                    + guild.members("c", 0, true)
                    + guild.badges("b", 0, 0)
                : "")
            + "analyze");

    for (int i = 0; i < PICKS; i++) {
      assertThat(requests.get(i).get()).hasToString(before.get(i).toString());
    }
    assertThat(before)
        .filteredOn(picked -> !picked.rows().isEmpty())
        .extracting(Picked::strategy)
        .contains("relational", "fuzzy", "fulltext", "search", "graph");
    assertThat(before)
        .extracting(Picked::status)
        .containsOnly(Status.OK, Status.CLARIFICATION_NEEDED, Status.NOT_FOUND);
  }
}
