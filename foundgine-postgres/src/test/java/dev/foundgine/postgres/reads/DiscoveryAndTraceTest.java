package dev.foundgine.postgres.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.engine.Channel;
import dev.foundgine.syntax.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DiscoveryAndTraceTest {
  private final Served clinic = Served.clinic();

  @Test
  void anOverviewListsOnlyWhatTheRoleMayUse() {
    var overview = capabilities("vet", null);

    assertThat(overview.toMap())
        .containsEntry("capabilities", List.of("vet.query", "visit.query"))
        .containsEntry("today", "2026-03-01");
    assertThat(overview.text())
        .contains("senior", "dearest")
        .doesNotContain("Owner", "salary", "payroll", "pupils");
    assertThat(capabilities("vet", "doctor").text())
        .contains("onlyOnSomeRows")
        .doesNotContain("salary");
    assertThat(capabilities("vet", "pet").status()).isEqualTo(Status.DENIED);
    assertThat(capabilities("staff", "visit").text())
        .contains("\"values\":[\"booked\"", "\"valueOf\":\"status\"", "takings");
  }

  @Test
  void everyExampleIsValidForItsRole() {
    int examples = 0;
    for (var actor : clinic.model().actors().keySet()) {
      for (var entity : Json.asArray(capabilities(actor, null).toMap().get("entities"))) {
        for (var example :
            Json.asArray(
                capabilities(actor, (String) Json.asObject(entity).get("name"))
                    .toMap()
                    .get("examples"))) {
          var answer = clinic.ask(actor, Json.text(example));
          assertThat(answer.status())
              .as("%s %s %s", actor, example, answer)
              .isIn(Status.OK, Status.CLARIFICATION_NEEDED, Status.NOT_FOUND);
          examples++;
        }
      }
    }
    assertThat(examples).isGreaterThan(50);
  }

  @Test
  void aTraceShowsWhatEachOfTheTwelveStagesPassedOn() {
    var answer =
        clinic.ask(
            "admin",
            "{`resource`:`visit`,`select`:[`id`],`where`:{`status`:`missed`},`vetRank`:{`rank`:`busiest`},`explain`:true}");

    var outputs =
        Json.asArray(answer.toMap().get("trace")).stream()
            .map(stage -> Json.text(Json.asObject(stage).get("output")))
            .toList();
    assertThat(outputs).hasSize(12);
    assertThat(outputs.get(2)).contains("Visit.Missed", "Visit.Vet");
    assertThat(outputs.get(3)).contains("$candidate");
    assertThat(outputs.get(4)).contains("\"name\":\"Top\"");
    assertThat(outputs.get(6)).contains("Visit.Clinic == 'north'");
    assertThat(outputs.get(9))
        .contains("SELECT", "\"north\"", "\"gate\":\"passed\"")
        .doesNotContain("'north'");
    assertThat(outputs.get(10)).contains("[{\"id\":3}]");
  }

  @Test
  void evidenceIsSmallAndTellsPlansFromCallers() {
    var first = evidence("staff", 1);

    assertThat(evidence("colleague", 2))
        .containsEntry("planFingerprint", first.get("planFingerprint"))
        .doesNotContainValue(first.get("authorizationBinding"));
    assertThat(Json.text(first)).hasSizeLessThan(300);
  }

  private Map<String, Object> evidence(String actor, int id) {
    return Json.asObject(
        clinic.ask(actor, "{`resource`:`pet`,`where`:{`id`:" + id + "}}").toMap().get("evidence"));
  }

  private Answer capabilities(String actor, String entity) {
    return clinic.engine().capabilities(clinic.caller(actor), entity, Channel.HTTP);
  }
}
