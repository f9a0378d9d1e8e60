package dev.foundgine.postgres.writes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Engine;
import dev.foundgine.execution.Authority;
import dev.foundgine.model.Caller;
import dev.foundgine.modelfile.ModelFile;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes that meet other writes, other transactions, and changes of authority. */
class RacesTest {
  private static final Ward WARD = new Ward();
  private static final String USE_BED =
      "{`operation`:`update`,`resource`:`bed`,`where`:{`id`:%d},`set`:{`uses`:{`add`:1}}}";
  private static final String DEAR_VISIT =
      "{`operation`:`create`,`resource`:`visit`,`values`:{`doctorId`:1,`note`:`dear`}}";

  private final String key = UUID.randomUUID().toString();

  @BeforeEach
  void reset() {
    WARD.reset();
  }

  @AfterAll
  static void close() {
    WARD.served.close();
  }

  /** Each of the two is allowed only while the other has not happened, and they share no row. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = " | ",
      textBlock =
          """
      a rule | rota | {`operation`:`update`,`resource`:`doctor`,`where`:{`id`:1},`set`:{`onCall`:false}} | rota | {`operation`:`update`,`resource`:`doctor`,`where`:{`id`:2},`set`:{`onCall`:false}}
      a rule over rows yet to come | rota | {`operation`:`create`,`resource`:`shift`,`values`:{`id`:1,`teamId`:1,`hours`:7}} | rota | {`operation`:`create`,`resource`:`shift`,`values`:{`id`:2,`teamId`:1,`hours`:7}}
      a reference | rostering | {`operation`:`create`,`resource`:`shift`,`values`:{`id`:1,`teamId`:1,`hours`:7}} | admin | {`operation`:`update`,`resource`:`team`,`where`:{`id`:1,`expr`:`count(shifts) == 0`},`set`:{`open`:false}}
      a filter | admin | {`operation`:`update`,`resource`:`bed`,`where`:{`expr`:`place == 1 || uses == 9`},`set`:{`uses`:8}} | admin | {`operation`:`update`,`resource`:`bed`,`where`:{`expr`:`place == 2 || uses == 8`},`set`:{`uses`:9}}
      what a command reads | porter | rest {`id`:1} | porter | rest {`id`:2}
      """)
  void whatAWriteHasReadIsNotUndoneByAnother(
      String what, String actor, String request, String rival, String rivals) {
    atEveryStatement(
        point -> {
          var second = new AtomicReference<Answer>();
          var first =
              Fixture.send(
                      WARD.engine(at(point, () -> second.set(WARD.write(rival, rivals)))),
                      WARD.served.caller(actor),
                      key + point,
                      request)
                  .join();
          if (second.get() != null) {
            assertThat(List.of(first, second.get()))
                .as("at statement %d", point)
                .noneMatch(
                    answer ->
                        answer.status() == Status.UNAVAILABLE || answer.status() == Status.INVALID)
                .filteredOn(answer -> answer.status() == Status.OK)
                .hasSize(1);
          }
          return second.get() != null;
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"revoked", "role", "grant", "token"})
  void authorityThatChangesBeforeTheCommitRollsTheWriteBack(String change) {
    var before = WARD.rows();
    var changed =
        ModelFile.parse(
            "foundgine.yaml",
            change.equals("grant")
                ? WARD.model.replace("<= 10", "<= 11")
                : WARD.model.replace(
                    "rota: {role: rota}",
                    "rota: {role: rota, tokenSha256: " + "ab".repeat(32) + "}"));
    atEveryStatement(
        point -> {
          var asked = new AtomicInteger();
          var engine = new AtomicReference<Engine>();
          engine.set(
              WARD.engine(
                  caller -> {
                    // A model is compared before the authority is asked, so it changes one
                    // statement earlier.
                    if (asked.incrementAndGet() == point
                        && List.of("grant", "token").contains(change)) {
                      engine.get().replace(changed, WARD.served.provider());
                    }
                    return asked.get() < point
                        ? Optional.of(caller)
                        : switch (change) {
                          case "revoked" -> Optional.empty();
                          case "role" -> Optional.of(new Caller(caller.id(), "admin", null));
                          default -> Optional.of(caller);
                        };
                  }));
          var answer =
              Fixture.send(
                      engine.get(),
                      WARD.served.caller("rota"),
                      key + point,
                      "{`operation`:`update`,`resource`:`doctor`,`where`:{`id`:1},`set`:{`onCall`:false}}")
                  .join();
          if (answer.status() == Status.OK) {
            assertThat(asked.get())
                .as("only a change after the commit's check is too late")
                .isEqualTo(point);
            assertThat(answer.toMap()).containsKey("receipt").doesNotContainKey("data");
            return false;
          }
          assertThat(answer.text()).contains("denied", "stale_authorization");
          assertThat(WARD.rows()).isEqualTo(before);
          assertThat(
                  WARD.value(
                      "select count(*) from foundgine.receipts where idempotency_key = '"
                          + key
                          + point
                          + "'"))
              .isEqualTo("0");
          return true;
        });
  }

  @Test
  void aCopyThatCommitsFirstIsReplayedAndNotTakenForARefusal() {
    var delete = "{`operation`:`delete`,`resource`:`visit`,`where`:{`id`:1}}";
    var copy = new AtomicReference<Answer>();

    // The second check comes after the key has been looked up, and before the first statement.
    var answer =
        Fixture.send(
                WARD.engine(at(2, () -> copy.set(WARD.write("admin", key, delete)))),
                WARD.served.caller("admin"),
                key,
                delete)
            .join();

    assertThat(answer.text())
        .isEqualTo(copy.get().text().replace("\"replayed\":false", "\"replayed\":true"))
        .contains("\"replayed\":true");
  }

  @Test
  void copiesShareOneApprovalAndUseItOnce() {
    var asked =
        together(16, i -> key, "desk", i -> DEAR_VISIT).stream()
            .map(Fixture::approvalOf)
            .distinct()
            .toList();
    assertThat(asked).hasSize(1);
    WARD.decide("admin", asked.getFirst(), "approve");

    var answers = together(16, i -> key, "desk", i -> DEAR_VISIT);

    assertThat(answers)
        .allMatch(answer -> answer.status() == Status.OK)
        .filteredOn(answer -> answer.text().contains("\"replayed\":false"))
        .hasSize(1);
    assertThat(WARD.value("select count(*) from visits where note = 'dear'")).isEqualTo("1");
  }

  @Test
  void anApprovalIsEitherWithdrawnOrUsed() {
    var id = Fixture.approvalOf(WARD.write("desk", key, DEAR_VISIT));
    WARD.decide("admin", id, "approve");

    var write = Fixture.send(WARD.served.engine(), WARD.served.caller("desk"), key, DEAR_VISIT);
    boolean withdrawn = WARD.decide("admin", id, "reject").status() == Status.OK;

    assertThat(write.join().status()).isEqualTo(withdrawn ? Status.DENIED : Status.OK);
    assertThat(WARD.value("select count(*) from visits where note = 'dear'"))
        .isEqualTo(withdrawn ? "0" : "1");
  }

  @Test
  void anApprovalDoesNotCoverAValueThatTheServerWouldNowCopyDifferently() {
    var update = "{`operation`:`update`,`resource`:`visit`,`where`:{`id`:1},`set`:{`note`:`dear`}}";
    var id = Fixture.approvalOf(WARD.write("desk", key, update));
    WARD.decide("admin", id, "approve");
    WARD.execute("update doctors set fee = 5000");

    assertThat(Fixture.approvalOf(WARD.write("desk", key, update))).isNotEqualTo(id);
  }

  @Test
  void batchesThatLockRowsInOppositeOrderAllFinish() {
    var answers =
        together(
            32,
            i -> key + i,
            "admin",
            i ->
                "{`operation`:`batch`,`steps`:["
                    + USE_BED.formatted(1 + i % 2)
                    + ","
                    + USE_BED.formatted(2 - i % 2)
                    + "]}");

    assertThat(answers).allMatch(answer -> answer.status() == Status.OK);
    assertThat(WARD.value("select sum(uses) from beds")).isEqualTo("64");
  }

  @Test
  void aWaitThatEndsAsACancellationIsTriedAgain() throws SQLException {
    try (var holder = EmbeddedDatabase.shared().connect(WARD.served.url());
        var statement = holder.createStatement()) {
      holder.setAutoCommit(false);
      statement.execute("select from beds where id = 1 for update");
      var answer =
          Fixture.send(
              WARD.served.engine(), WARD.served.caller("admin"), key, USE_BED.formatted(1));
      var cancel =
          "select count(pg_cancel_backend(pid)) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
      while (!answer.isDone() && WARD.value(cancel).equals("0")) {
        LockSupport.parkNanos(1_000_000);
      }
      holder.rollback();

      assertThat(answer.join().status()).isEqualTo(Status.OK);
      assertThat(WARD.value("select sum(uses) from beds")).isEqualTo("1");
    }
  }

  @Test
  void upsertsOfOneNewRowAllFinish() {
    var answers =
        together(
            16,
            i -> key + i,
            "admin",
            i ->
                "{`operation`:`upsert`,`resource`:`drug`,`values`:{`name`:`zinc`,`dose`:1,`stock`:"
                    + i
                    + "}}");

    assertThat(answers).allMatch(answer -> answer.status() == Status.OK);
    assertThat(WARD.value("select count(*) from drugs")).isEqualTo("3");
  }

  /** The write waits for the other transaction, and is then judged by what that has done. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      textBlock =
          """
      update beds set place = 7 where id = 1 | {`operation`:`delete`,`resource`:`bed`,`where`:{`place`:1}} | no_match
      insert into shifts values (1, 7, 1) | {`operation`:`delete`,`resource`:`team`,`where`:{`id`:7}} | cascade
      delete from teams where id = 7 | {`operation`:`create`,`resource`:`shift`,`values`:{`id`:1,`teamId`:7,`hours`:1}} | broken_reference
      """)
  void anotherProgramsChangeIsNotOverrun(String sql, String request, String code)
      throws SQLException {
    WARD.execute("insert into teams values (7)");
    try (var outside = EmbeddedDatabase.shared().connect(WARD.served.url());
        var statement = outside.createStatement()) {
      outside.setAutoCommit(false);
      statement.execute(sql);
      var write = Fixture.send(WARD.served.engine(), WARD.served.caller("admin"), key, request);
      while (!write.isDone()
          && WARD.value(
                  "select pid from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'")
              == null) {
        LockSupport.parkNanos(1_000_000);
      }
      outside.commit();

      assertThat(write.join().text()).contains("\"" + code + "\"");
    }
  }

  /** Runs {@code trial} on fresh rows for 1, 2, …, until it says that there was no such point. */
  private static void atEveryStatement(IntPredicate trial) {
    int point = 1;
    while (trial.test(point)) {
      WARD.reset();
      point++;
    }
    assertThat(point).isGreaterThan(3);
  }

  /**
   * The authority is asked before each statement and the commit, which makes it a place to stop.
   */
  private static Authority at(int point, Runnable action) {
    var asked = new AtomicInteger();
    return caller -> {
      if (asked.incrementAndGet() == point) {
        action.run();
      }
      return Optional.of(caller);
    };
  }

  private static List<Answer> together(
      int count, IntFunction<String> key, String actor, IntFunction<String> request) {
    var sent =
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    Fixture.send(
                        WARD.served.engine(),
                        WARD.served.caller(actor),
                        key.apply(i),
                        request.apply(i)))
            .toList();
    return sent.stream().map(CompletableFuture::join).toList();
  }
}
