package dev.foundgine.postgres.picks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Status;
import dev.foundgine.syntax.Json;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(Databases.class)
class RefinementsTest {
  private static final Pattern NAME = Pattern.compile("^Use the name (\".*\"), or ");
  private static final Pattern SETTING = Pattern.compile("set \"(\\w+)\": (.*) in the pick\\.$");

  @ParameterizedTest
  @CsvSource({"5, local", "6, auditor"})
  void eachSuggestionSettlesOnItsCandidateWhenSentBack(long seed, String actor) {
    var guild = Guild.of(seed, true);
    var reasons = new HashSet<Object>();
    int byName = 0;
    for (int i = 0; i < 60; i++) {
      var resource = guild.anyOf(Guild.RESOURCES);
      var pick = guild.anyPick();
      var question = Picked.by(guild.served(), actor, resource, pick);
      if (question.status() != Status.CLARIFICATION_NEEDED) {
        continue;
      }
      reasons.add(question.get("reason"));
      var suggestions = Json.asArray(question.get("suggestedRefinements"));
      assertThat(suggestions).hasSameSizeAs(question.rows());
      for (int place = 0; place < suggestions.size(); place++) {
        var candidate = question.rows().get(place);
        var changes = changesIn((String) suggestions.get(place));
        byName += changes.containsKey("name") ? 1 : 0;
        changes.forEach(
            (option, value) -> {
              var refined = new HashMap<>(pick);
              refined.put(option, value);
              var reply = Picked.by(guild.served(), actor, resource, refined);
              if (option.equals("similarTo")) {
                assertThat(reply.strategy()).as("%s", reply).isEqualTo("graph");
              } else {
                assertThat(reply.status()).as("%s: %s", refined, reply).isEqualTo(Status.OK);
                var row = new HashMap<>(reply.rows().getFirst());
                assertThat(candidate).containsAllEntriesOf(row);
              }
            });
      }
    }
    assertThat(reasons).contains("approximate_match", "near_tie", "duplicate_name");
    assertThat(byName).isPositive();
  }

  @Test
  void aNameIsNotSuggestedIfARowThatIsNoCandidateHasItToo() {
    var served =
        Databases.of(
            """
            create table teams (id int primary key, name text, wins int);
            insert into teams values (1, 'Lions', 9), (2, 'Say "Owls"', 9), (3, ' LIÓNS', 1);
            """,
            """
            version: 1
            entities:
              Team:
                table: teams
                key: [id]
                label: name
                fields: {id: int, name: text, wins: int}
                rankings: {top: {by: wins desc}}
            roles:
              fan: {read: {Team: all}}
              bookie: {read: {Team: [id, wins]}}
            actors: {fan: {role: fan}, bookie: {role: bookie}}
            """);
    var top = Map.of("rank", "top");

    assertThat(Json.asArray(Picked.by(served, "fan", "team", top).get("suggestedRefinements")))
        .containsExactlyInAnyOrder(
            "For Lions (1), set \"key\": 1 in the pick.",
            "Use the name \"Say \\\"Owls\\\"\", or set \"key\": 2 in the pick.");
    assertThat(Json.asArray(Picked.by(served, "bookie", "team", top).get("suggestedRefinements")))
        .containsExactlyInAnyOrder(
            "For 1, set \"key\": 1 in the pick.", "For 2, set \"key\": 2 in the pick.");
  }

  /** Each way to answer that a suggestion offers. */
  private static Map<String, Object> changesIn(String suggestion) {
    var changes = new HashMap<String, Object>();
    var setting = SETTING.matcher(suggestion);
    assertThat(setting.find()).as(suggestion).isTrue();
    changes.put(setting.group(1), Json.parse(setting.group(2)));
    var name = NAME.matcher(suggestion);
    if (name.find()) {
      changes.put("name", Json.parse(name.group(1)));
    }
    return changes;
  }
}
