package dev.foundgine.postgres.replica;

import static dev.foundgine.postgres.connection.Connections.until;
import static dev.foundgine.postgres.replica.Topology.CLERK;
import static dev.foundgine.postgres.replica.Topology.add;
import static dev.foundgine.postgres.replica.Topology.awaitReadsFrom;
import static dev.foundgine.postgres.replica.Topology.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.answer.Status;
import dev.foundgine.client.Intent;
import dev.foundgine.embedded.FaultyNetwork;
import dev.foundgine.postgres.connection.DatabaseException;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.postgres.replica.Topology.Seen;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A URL with several hosts, before and after a standby's promotion, which cannot be undone. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FailoverTest {
  private static Topology nodes;

  @BeforeAll
  static void start() {
    nodes = new Topology();
  }

  @AfterAll
  static void stop() {
    nodes.close();
  }

  @Order(1)
  @ParameterizedTest
  @CsvSource({
    "'', false, false",
    "primary, false, false",
    "read-write, false, false",
    "any, false, true",
    "any, true, false",
    "standby, true, true",
    "read-only, true, true",
    "prefer-standby, true, true"
  })
  void choosesTheHostThatIsAskedFor(String target, boolean primaryIsFirst, boolean standby) {
    var url =
        primaryIsFirst
            ? nodes.url(nodes.primary, nodes.first)
            : nodes.url(nodes.first, nodes.primary);

    var engine = nodes.open(url + "?target_session_attrs=" + target);

    assertThat(read(engine).port()).isEqualTo((standby ? nodes.first : nodes.primary).port());
    nodes.closeEngines();
  }

  @Order(2)
  @Test
  void saysWhatIsWrongWithEachHost() {
    assertThatThrownBy(() -> nodes.open(nodes.url(nodes.first, nodes.second)))
        .isInstanceOf(DatabaseException.class)
        .hasMessageContainingAll(
            ":" + nodes.first.port(), ":" + nodes.second.port(), "it is a standby");
  }

  @Order(3)
  @Test
  void leavesAHostThatFallsSilent() throws Exception {
    try (var network = new FaultyNetwork(nodes.first)) {
      var silent = DatabaseUrl.parse(network.url(nodes.url(nodes.first))).addresses();
      var engine =
          nodes.open(
              nodes.url(nodes.second).replace("@", "@" + silent + ",")
                  + "?target_session_attrs=standby&connect_timeout=2");
      awaitReadsFrom(nodes.first, engine);

      network.stall();

      until(
          () ->
              engine
                  .as(CLERK)
                  .execute(Intent.query("seen"))
                  .text()
                  .contains("\"port\":" + nodes.second.port()));
      nodes.closeEngines();
    }
  }

  @Order(4)
  @Test
  void followsAPromotedStandbyAndNeverGoesBack() {
    var all = nodes.url(nodes.primary, nodes.first, nodes.second);
    var engine = nodes.open(all, all);
    add(engine, "replicated");
    awaitReadsFrom(nodes.first, engine);

    // The first standby misses a write, which the second one gets.
    nodes.first.stop();
    add(engine, "lost");
    until(() -> nodes.holds(nodes.second, "total = 2 from tallies"));
    nodes.primary.stop();
    assertThat(engine.as(CLERK).execute(Intent.query("seen")).status())
        .isEqualTo(Status.UNAVAILABLE);
    nodes.first.restart();
    nodes.first.promote();

    assertThat(add(engine, "replicated").text()).contains("\"replayed\":true");
    assertThat(read(engine)).isEqualTo(new Seen(1, nodes.first.port()));
    nodes.awaitLog("The database is now at 127.0.0.1:" + nodes.first.port());

    // The old primary returns, and leads the second standby far ahead on a dead timeline.
    nodes.primary.restart();
    nodes.execute(nodes.primary, "select pg_switch_wal(); update tallies set total = 100");
    until(() -> nodes.holds(nodes.second, "total = 100 from tallies"));
    nodes.awaitLog("It follows timeline 1, and the primary is on 2.");
    assertThat(read(engine)).isEqualTo(new Seen(1, nodes.first.port()));
    assertThat(read(nodes.open(all))).isEqualTo(new Seen(1, nodes.first.port()));

    nodes.first.stop();
    assertThat(engine.as(CLERK).execute(Intent.query("seen")).status())
        .isEqualTo(Status.UNAVAILABLE);
    nodes.first.restart();
    assertThat(add(engine, "lost").text()).contains("\"replayed\":false", "\"total\":2");
  }
}
