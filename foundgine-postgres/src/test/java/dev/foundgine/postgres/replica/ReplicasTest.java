package dev.foundgine.postgres.replica;

import static dev.foundgine.postgres.connection.Connections.until;
import static dev.foundgine.postgres.replica.Topology.CLERK;
import static dev.foundgine.postgres.replica.Topology.add;
import static dev.foundgine.postgres.replica.Topology.awaitReadsFrom;
import static dev.foundgine.postgres.replica.Topology.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.client.Intent;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.embedded.FaultyNetwork;
import dev.foundgine.postgres.connection.Connections;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.postgres.library.Foundgine;
import dev.foundgine.postgres.library.Session;
import dev.foundgine.postgres.replica.Topology.Seen;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads on real streaming replicas. Each test leaves them as it found them. */
class ReplicasTest {
  private static final String SLEEPING =
      "exists (select from pg_stat_activity where wait_event = 'PgSleep')";

  private static Topology nodes;

  @BeforeAll
  static void start() {
    nodes = new Topology();
  }

  @AfterEach
  void closeEngines() {
    nodes.closeEngines();
  }

  @AfterAll
  static void stop() {
    nodes.close();
  }

  private static Foundgine onFirstReplica() {
    var engine = nodes.open(nodes.login, nodes.url(nodes.first));
    awaitReadsFrom(nodes.first, engine);
    return engine;
  }

  @ParameterizedTest(name = "synchronous_commit = {0}")
  @ValueSource(strings = {"on", "off"})
  void aReadSeesEveryWriteThatAnotherServerHasConfirmed(String synchronous) throws Exception {
    var url = nodes.login + "?options=-c%20synchronous_commit%3D" + synchronous;
    var writer = nodes.open(url);
    var reader = nodes.open(url, nodes.url(nodes.first, nodes.second));
    Callable<Void> caller =
        () -> {
          for (int i = 0; i < 15; i++) {
            int written = add(writer);
            var seen = read(reader);
            assertThat(seen.total()).isGreaterThanOrEqualTo(written);
          }
          return null;
        };

    awaitReadsFrom(nodes.first, reader);
    awaitReadsFrom(nodes.second, reader);
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (var done : threads.invokeAll(Collections.nCopies(4, caller))) {
        done.get();
      }
    }

    int total = add(writer);
    until(() -> read(reader).equals(new Seen(total, nodes.first.port())));
  }

  @Test
  void aReplicaThatLagsIsBypassedAndTakenBack() {
    var engine = onFirstReplica();
    nodes.execute(nodes.first, "select pg_wal_replay_pause()");
    until(() -> nodes.holds(nodes.first, "pg_get_wal_replay_pause_state() = 'paused'"));

    int total = add(nodes.open(nodes.login));

    assertThat(read(engine)).isEqualTo(new Seen(total, nodes.primary.port()));
    nodes.awaitLog("It lags behind");
    nodes.execute(nodes.first, "select pg_wal_replay_resume()");
    awaitReadsFrom(nodes.first, engine);
  }

  @Test
  void aReplicaThatStopsIsBypassedEvenByTheReadsUnderWayAndTakenBack() {
    var engine = onFirstReplica();
    var slow = sleepingOnTheReplica(engine);

    nodes.first.stop();

    assertThat(slow.join().rows().getFirst().port()).isEqualTo(nodes.primary.port());
    assertThat(read(engine).port()).isEqualTo(nodes.primary.port());
    nodes.awaitLog("connection refused");
    nodes.first.restart();
    awaitReadsFrom(nodes.first, engine);
  }

  @Test
  void aReplicaThatFallsSilentIsBypassedEvenByTheReadsUnderWayAndTakenBack() throws Exception {
    try (var network = new FaultyNetwork(nodes.first)) {
      var engine = nodes.open(nodes.login, network.url(nodes.url(nodes.first)));
      awaitReadsFrom(nodes.first, engine);
      var slow = sleepingOnTheReplica(engine);

      network.stall();

      assertThat(read(engine).port()).isEqualTo(nodes.primary.port());
      assertThat(slow.join().rows().getFirst().port()).isEqualTo(nodes.primary.port());
      network.resume();
      awaitReadsFrom(nodes.first, engine);
      nodes.execute(
          nodes.first,
          "select pg_terminate_backend(pid, 10000) from pg_stat_activity where wait_event = 'PgSleep'");
    }
  }

  @Test
  void whatWasKnownOfAReplicaDoesNotOutlastItsRestart() {
    var primary = Connections.open(nodes.login);
    var replica = primary.openReplica(DatabaseUrl.parse(nodes.url(nodes.second))).await();

    nodes.second.restart();

    assertThatThrownBy(() -> LogPosition.of(replica).await()).hasMessageContaining("has restarted");
    replica.close().eventually(primary::close).await();
  }

  @Test
  void aReadThatConflictsWithRecoveryIsAnsweredByThePrimary() {
    var slow = sleepingOnTheReplica(onFirstReplica());

    nodes.execute(nodes.primary, "begin; lock tallies; commit");

    assertThat(slow.join().rows().getFirst().port()).isEqualTo(nodes.primary.port());
    assertThat(nodes.holds(nodes.first, SLEEPING)).isFalse();
  }

  private static CompletableFuture<Session.Page<Seen>> sleepingOnTheReplica(Foundgine engine) {
    var slow = new AtomicReference<CompletableFuture<Session.Page<Seen>>>();
    // On a busy machine, a read may pass the replica by.
    until(
        () -> {
          if (slow.get() == null || slow.get().isDone()) {
            slow.set(engine.as(CLERK).pageAsync(Intent.query("slow"), Seen.class));
          }
          return nodes.holds(nodes.first, SLEEPING);
        });
    return slow.get();
  }

  @Test
  void anUnloggedTableIsReadOnThePrimary() {
    var answer = onFirstReplica().as(CLERK).execute(Intent.query("scratch"));

    assertThat(answer.text()).contains("\"data\":[{\"id\":1}]");
  }

  @Test
  void aServerThatWouldAnswerDifferentlyIsNeverAsked() {
    var foreign = EmbeddedDatabase.shared().createDatabase(Topology.SCHEMA);
    var asOwner = nodes.owner.replace(":" + nodes.primary.port(), ":" + nodes.first.port());
    var otherDatabase = nodes.url(nodes.first).replaceFirst("\\w+$", "postgres");
    var otherPath = nodes.url(nodes.first) + "?options=-c%20search_path%3Dfoundgine";

    assertBypassed(foreign, "another cluster");
    assertBypassed(nodes.login, "It is a primary");
    for (var url : List.of(asOwner, otherDatabase, otherPath)) {
      assertBypassed(url, "same database, user and search path");
    }
  }

  private static void assertBypassed(String replica, String reason) {
    var engine = nodes.open(nodes.login, replica);
    nodes.awaitLog(reason);
    assertThat(read(engine).port()).isEqualTo(nodes.primary.port());
    nodes.closeEngines();
  }

  @Test
  void theLogNamesTheGrantThatAReplicaNeeds() {
    nodes.execute(nodes.primary, "revoke pg_read_all_stats from " + nodes.user);
    var engine = nodes.open(nodes.login, nodes.url(nodes.first));
    var grant = "GRANT pg_read_all_stats TO \"" + nodes.user + "\";";

    nodes.awaitLog(grant);
    nodes.execute(nodes.primary, grant);

    awaitReadsFrom(nodes.first, engine);
  }

  @Test
  void closingLeavesNoConnection() {
    onFirstReplica().close();

    var none = "count(*) = 0 from pg_stat_activity where usename = '" + nodes.user + "'";
    until(() -> nodes.holds(nodes.first, none) && nodes.holds(nodes.primary, none));
  }

  @Test
  void aFaultyUrlIsNamedWithoutItsPassword() {
    assertThatThrownBy(() -> nodes.open(nodes.login, nodes.url(nodes.first), "replica:s3cret"))
        .hasMessageContaining("Replica 2: The database URL cannot be read")
        .hasMessageNotContaining("s3cret");
  }
}
