package dev.foundgine.postgres.writes;

import static dev.foundgine.postgres.writes.Fixture.approvalOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Status;
import dev.foundgine.client.Intent;
import dev.foundgine.client.Where;
import dev.foundgine.command.Command;
import dev.foundgine.command.Work;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.postgres.reads.Served;
import dev.foundgine.syntax.Json;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReplayAndApprovalTest {
  private static final Depot DEPOT = new Depot();
  private static final String TAKE_THREE =
      "{`operation`:`update`,`resource`:`part`,`where`:{`id`:1},`set`:{`stock`:{`add`:-3}},`select`:[`stock`]}";
  private static final String DEAR_JOB =
      "{`operation`:`batch`,`steps`:[{`name`:`j`,`operation`:`create`,`resource`:`job`,`values`:{`cost`:5000}},{`operation`:`create`,`resource`:`line`,`values`:{`jobId`:{`from`:`j.id`},`quantity`:5}}]}";
  private static final String RAISE =
      "{`operation`:`update`,`resource`:`job`,`where`:{`id`:1},`set`:{`cost`:5000}}";

  private final String key = UUID.randomUUID().toString();

  @BeforeEach
  void reset() {
    DEPOT.reset();
  }

  @AfterAll
  static void close() {
    DEPOT.served.close();
  }

  @Test
  void theSameKeyAndRequestWriteOnceAndGetTheFirstAnswer() {
    var first = DEPOT.write("admin", key, TAKE_THREE);
    var again =
        DEPOT.write(
            "admin",
            key,
            "{`select`:[`stock`],`set`:{`stock`:{`add`:-3}},`where`:{`id`:1},`resource`:`part`,`operation`:`update`}");

    assertThat(again.text())
        .isEqualTo(first.text().replace("\"replayed\":false", "\"replayed\":true"))
        .contains("\"replayed\":true");
    assertThat(stock()).isEqualTo("7");
    assertThat(DEPOT.write("admin", key, TAKE_THREE.replace("-3", "-4")).text())
        .contains("conflict", "idempotency_key_reused");
  }

  @Test
  void aKeyBelongsToItsActorAndOnlyACommitUsesItUp() {
    assertThat(DEPOT.write("admin", key, TAKE_THREE.replace("-3", "-11")).status())
        .isEqualTo(Status.INVALID);
    assertThat(DEPOT.write("admin", key, "{`dryRun`:true," + TAKE_THREE.substring(1)).status())
        .isEqualTo(Status.OK);
    DEPOT.write("admin", key, TAKE_THREE);
    DEPOT.write("picker", key, TAKE_THREE);

    assertThat(stock()).isEqualTo("4");
    assertThat(DEPOT.served.ask("admin", TAKE_THREE).text()).contains("missing_idempotency_key");
    assertThat(DEPOT.write("admin", "k".repeat(256), TAKE_THREE).text())
        .contains("idempotencyKeyBytes");
  }

  @Test
  void aReplayGetsOnlyTheReceiptUnderOtherAuthorityOrAfterThirtyDays() {
    DEPOT.write("admin", key, TAKE_THREE);
    var request = request(TAKE_THREE);

    var demoted =
        DEPOT
            .served
            .engine()
            .execute(new Caller("admin", "viewer", "a"), request, Channel.HTTP)
            .toCompletableFuture()
            .join();
    var late =
        later(Duration.ofDays(31))
            .execute(DEPOT.served.caller("admin"), request, Channel.HTTP)
            .toCompletableFuture()
            .join();

    assertThat(List.of(demoted, late))
        .allSatisfy(answer -> assertThat(answer.toMap()).containsOnlyKeys("status", "receipt"));
    assertThat(stock()).isEqualTo("7");
  }

  @Test
  void aWriteIsOnRecord() {
    DEPOT.write("admin", key, "{`claims`:{`reason`:`Audit`}," + TAKE_THREE.substring(1));

    assertThat(
            DEPOT.value(
                "select concat_ws(' ', tenant, actor, role, claims, changed_rows, request->'where') from foundgine.receipts where idempotency_key = '"
                    + key
                    + "'"))
        .isEqualTo(
            Served.json(
                "a admin admin {`reason`:`Audit`} [{`operation`:`update`,`resource`:`Part`,`keys`:[1]}] {`id`:1}"));
  }

  @Test
  void anotherActorApprovesAndTheSameRequestThenRunsOnce() {
    var id = approvalOf(DEPOT.write("planner", key, DEAR_JOB));

    assertThat(approvalOf(DEPOT.write("planner", key, DEAR_JOB))).isEqualTo(id);
    assertThat(DEPOT.decide("planner", id, "approve").text()).contains("own_request");
    assertThat(DEPOT.decide("admin", id, "approve").text()).contains("not_an_approver");
    assertThat(DEPOT.decide("otherBoss", id, "approve").status()).isEqualTo(Status.NOT_FOUND);
    assertThat(DEPOT.approvals("otherBoss")).doesNotContain(id);
    assertThat(DEPOT.approvals("boss"))
        .contains(id, "\"stage\":\"open\"", "hiddenFields")
        .doesNotContain("5000.00");
    assertThat(DEPOT.decide("peer", id, "approve").status()).isEqualTo(Status.OK);

    assertThat(DEPOT.write("planner", key, DEAR_JOB).text())
        .contains("\"approvedBy\":\"peer\"", "\"replayed\":false");
    assertThat(DEPOT.write("planner", key, DEAR_JOB).text()).contains("\"replayed\":true");
    assertThat(approvalOf(DEPOT.write("planner", key + "2", DEAR_JOB))).isNotEqualTo(id);
    assertThat(DEPOT.value("select count(*) from jobs where cost = 5000")).isEqualTo("1");
  }

  @Test
  void anApprovalIsForThePreviewThatWasShown() {
    var id = approvalOf(DEPOT.write("planner", key, RAISE));
    DEPOT.decide("boss", id, "approve");
    DEPOT.write("admin", key, RAISE.replace("5000", "11"));

    assertThat(approvalOf(DEPOT.write("planner", key, RAISE))).isNotEqualTo(id);
  }

  @Test
  void aRejectionStandsAndAnApprovalExpires() {
    var rejected = approvalOf(DEPOT.write("planner", key + "r", RAISE));
    DEPOT.decide("boss", rejected, "reject");
    assertThat(DEPOT.write("planner", key + "r", RAISE).text()).contains("approval_rejected");
    assertThat(DEPOT.decide("peer", rejected, "approve").text()).contains("already_decided");

    var id = approvalOf(DEPOT.write("planner", key, RAISE));
    DEPOT.decide("boss", id, "approve");
    var late =
        later(Duration.ofMinutes(61))
            .execute(DEPOT.served.caller("planner"), request(RAISE), Channel.HTTP)
            .toCompletableFuture()
            .join();
    assertThat(approvalOf(late)).isNotEqualTo(id);
  }

  @Test
  void aTemplateTakesTypedArgumentsAndDropsOmittedOnes() {
    assertThat(DEPOT.invoke("viewer", "find_parts", "{`atLeast`:`6`}").join().text())
        .contains("[{\"sku\":\"bolt\"}]");
    var next =
        Json.asObject(DEPOT.invoke("viewer", "find_parts", "{}").join().toMap().get("page"))
            .get("next");
    assertThat(DEPOT.invoke("viewer", "find_parts", "{`after`:`" + next + "`}").join().text())
        .contains("bigger");
    assertThat(DEPOT.invoke("viewer", "find_parts", "{`zone`:{`ne`:null}}").join().status())
        .isEqualTo(Status.INVALID);
    assertThat(DEPOT.invoke("viewer", "find_parts", "{`zonee`:`b`}").join().text())
        .contains("Did you mean 'zone'?");
    assertThat(DEPOT.invoke("viewer", "restock", "{}").join().status()).isEqualTo(Status.DENIED);

    var envelope = "`idempotencyKey`:`" + key + "`,`claims`:{`changeTicket`:`CHG-1`}";
    assertThat(
            DEPOT
                .invoke("picker", "restock", "{`id`:1,`quantity`:2,`idempotencyKey`:`x`}")
                .join()
                .text())
        .contains("claim_required");
    assertThat(DEPOT.invoke("picker", "restock", "{`quantity`:2," + envelope + "}").join().status())
        .isEqualTo(Status.INVALID);
    assertThat(
            DEPOT
                .invoke("picker", "restock", "{`id`:1,`quantity`:2," + envelope + "}")
                .join()
                .text())
        .contains("[{\"stock\":12}]");
  }

  @Test
  void racingCommandsSellEachUnitOnce() {
    var answers =
        IntStream.range(0, 64)
            .mapToObj(
                i ->
                    DEPOT.invoke(
                        "picker",
                        "take",
                        "{`id`:1,`quantity`:1,`idempotencyKey`:`" + key + i + "`}"))
            .toList();

    var statuses =
        answers.stream()
            .collect(
                Collectors.groupingBy(answer -> answer.join().status(), Collectors.counting()));
    assertThat(statuses).isEqualTo(Map.of(Status.OK, 10L, Status.CONFLICT, 54L));
    assertThat(stock()).isEqualTo("0");
  }

  @Test
  void aCommandCannotSwallowARefusal() {
    var answer =
        DEPOT
            .invoke(
                "picker",
                "take",
                "{`id`:1,`quantity`:1,`stubborn`:true,`idempotencyKey`:`" + key + "`}")
            .join();

    assertThat(answer.status()).isEqualTo(Status.DENIED);
    assertThat(stock()).isEqualTo("10");
  }

  @Test
  void aCommandsOwnQuestionShowsTheCallerNoCandidate() {
    var asking =
        new Command<Depot.Take.Arguments>() {
          @Override
          public String name() {
            return "take";
          }

          @Override
          public Class<Depot.Take.Arguments> arguments() {
            return Depot.Take.Arguments.class;
          }

          @Override
          public Object run(Depot.Take.Arguments arguments, Work work) {
            return work.query(
                Intent.query("part").where(Where.ranked("dullest")), Depot.Take.Stock.class);
          }
        };
    var engine =
        Engine.builder(DEPOT.served.model(), DEPOT.served.provider()).command(asking).build();

    var answer =
        engine
            .invoke(
                DEPOT.served.caller("picker"),
                "take",
                request("{`id`:1,`quantity`:1}"),
                Channel.HTTP)
            .toCompletableFuture()
            .join();

    assertThat(answer.text()).contains("conflict", "ambiguous").doesNotContain("nut", "candidates");
  }

  private static String stock() {
    return DEPOT.value("select stock from parts where id = 1");
  }

  private Map<String, Object> request(String intent) {
    var request = Json.asObject(Json.parse(Served.json(intent)));
    request.put("idempotencyKey", key);
    return request;
  }

  private static Engine later(Duration by) {
    return Engine.builder(DEPOT.served.model(), DEPOT.served.provider())
        .command(new Depot.Take())
        .clock(Clock.offset(Served.CLOCK, by))
        .build();
  }
}
