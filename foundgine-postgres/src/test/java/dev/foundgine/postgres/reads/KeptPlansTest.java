package dev.foundgine.postgres.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Channel;
import dev.foundgine.syntax.Json;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Frequent reads stop being planned, but never at the cost of an unusual tenant or value. */
class KeptPlansTest {
  private static final int ATTEMPTS = 2_000;

  /** Far fewer than a walk along the key takes, which touches every page of the table. */
  private static final long FEW_PAGES = 60;

  /** Four large shops and, last in the key's order, a tiny one and a rare state. */
  private static final String SCHEMA =
      """
      create extension pg_stat_statements;
      create table tickets (
        id int primary key, shop text not null, state text not null, opened date not null,
        fee numeric(8,2) not null, seen timestamptz not null);
      insert into tickets
      select i, 's' || i % 4, (array['open', 'done', 'held'])[1 + i % 3], date '2020-01-01' + i / 30,
             i / 100.0, timestamptz '2020-01-01 00:00+00' + i * interval '1 minute'
      from generate_series(1, 29000) i;
      insert into tickets values
        (29001, 'tiny', 'open', '2019-01-01', 1, '2020-01-01'), (29002, 's1', 'lost', '2019-01-01', 1, '2020-01-01');
      create index on tickets (shop);
      create index on tickets (state);
      create index on tickets (opened);
      create index on tickets (fee);
      create index on tickets (seen);
      create table notes (id int primary key, shop text not null, ticket_id int not null, body text not null);
      insert into notes select i, 's' || i / 2 % 4, i / 2, 'Note ' || i from generate_series(2, 8000) i;
      create index on notes (ticket_id);
      create table parcels (id int primary key, shop text not null, state text not null);
      insert into parcels select i, 's' || i % 4, 'sent' from generate_series(1, 400) i;
      create index on parcels (id) where state = 'sent';
      analyze;
      """;

  private static final String MODEL =
      """
      version: 1
      entities:
        Ticket:
          table: tickets
          key: [id]
          tenant: shop
          fields: {id: int, shop: text, state: text, opened: date, fee: decimal, seen: instant}
          relationships:
            notes: {many: Note, join: {id: ticketId}}
          rankings:
            dearest: {by: fee desc, margin: 0}
        Note: {table: notes, key: [id], tenant: shop, fields: {id: int, shop: text, ticketId: int, body: text}}
        Parcel: {table: parcels, key: [id], tenant: shop, fields: {id: int, shop: text, state: text}}
      roles:
        clerk: {read: {Ticket: all, Note: all, Parcel: all}}
      actors:
        large: {role: clerk, tenant: s1}
        other: {role: clerk, tenant: s2}
        tiny: {role: clerk, tenant: tiny}
      """;

  private static EmbeddedDatabase server;
  private static Served served;
  private static Connection observer;

  private record Cost(List<Object> rows, long plans, long pages) {}

  @BeforeAll
  static void start() {
    server =
        EmbeddedDatabase.start(
            Map.of(
                "shared_preload_libraries", "pg_stat_statements",
                "pg_stat_statements.track_planning", "on",
                "autovacuum", "off"));
    served = Served.on(server.createDatabase(SCHEMA), MODEL);
    observer = server.connect(served.url());
  }

  @AfterAll
  static void stop() throws SQLException {
    observer.close();
    served.close();
    server.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{`resource`: `ticket`, `where`: {`state`: `done`, `fee`: {`gte`: 20.5}}, `limit`: 7}",
        "{`resource`: `ticket`, `where`: {`seen`: {`lt`: `2020-01-15T00:00:00Z`}}, `orderBy`: [`opened desc`], `limit`: 3}",
        "{`resource`: `ticket`, `where`: {`id`: {`gt`: 100}}, `select`: [`id`, `fee`, {`notes`: {}}], `limit`: 5}",
        "{`resource`: `ticket`, `select`: [`id`, {`notes`: {`orderBy`: [`body desc`], `limit`: 1}}], `limit`: 5}",
        "{`resource`: `ticket`, `where`: {`opened`: {`between`: [`2020-03-01`, `2020-06-30`]}}, `aggregate`: {`n`: `count()`, `last`: `max(id)`}}",
        "{`resource`: `ticket`, `where`: {`fee`: {`gte`: 10.01, `lt`: 40.01}}, `aggregate`: {`n`: `count()`, `last`: `max(id)`}}",
        "{`resource`: `ticket`, `where`: {`state`: {`ne`: `open`}}, `select`: [`id`, {`age`: `daysBetween(opened, today()) + 1`}], `limit`: 3}",
        "{`resource`: `ticket`, `where`: {`opened`: `2020-02-02`}}",
        "{`resource`: `ticket`, `where`: {`expr`: `fee * id > 20.5`}, `limit`: 2}",
        "{`resource`: `ticket`, `where`: {`pick`: {`rank`: `dearest`}}}",
        "{`resource`: `ticket`, `groupBy`: [`state`], `aggregate`: {`fees`: `sum(fee)`}, `limit`: 2}"
      })
  void aFrequentReadIsNoLongerPlannedAndAnswersAlike(String intent) throws SQLException {
    var forOther = served.rows("other", intent);
    var forLarge = served.rows("large", intent);

    assertThat(untilUnplanned("large", intent).rows()).isEqualTo(forLarge).isNotEmpty();
    assertThat(untilUnplanned("other", intent).rows()).isEqualTo(forOther).isNotEqualTo(forLarge);
  }

  @Test
  void aTinyTenantDoesNotGetALargeOnesPlan() throws SQLException {
    var intent = "{`resource`: `ticket`, `select`: [`id`], `limit`: 2}";
    untilUnplanned("large", intent);

    var cost = leastCost("tiny", intent);

    assertThat(Json.text(cost.rows())).isEqualTo("[{\"id\":29001}]");
    assertThat(cost.plans()).isOne();
    assertThat(cost.pages()).isLessThan(FEW_PAGES);
    untilUnplanned("large", intent);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "`state`: %s           | `open`       | `lost`",
        "`opened`: {`lt`: %s}  | `2022-01-01` | `2019-06-01`",
        "`fee`: {`gt`: %s}     | 5.5          | 289.9",
        "`fee`: {`between`: %s} | [100, 150] | [280, 280.1]",
        "`seen`: {`gte`: %s}   | `2020-01-02T00:00:00Z` | `2020-01-21T03:10:00Z`"
      })
  void aRareValueDoesNotGetAUsualOnesPlan(String filter, String usual, String rare)
      throws SQLException {
    var intent = "{`resource`: `ticket`, `select`: [`id`], `limit`: 4, `where`: {" + filter + "}}";
    untilUnplanned("large", intent.formatted(usual));

    var cost = leastCost("large", intent.formatted(rare));

    assertThat(cost.rows()).isNotEmpty();
    assertThat(cost.plans()).isOne();
    assertThat(cost.pages()).isLessThan(FEW_PAGES);
  }

  @Test
  void aRankingGoesDownItsIndex() throws SQLException {
    var cost =
        leastCost(
            "large",
            "{`resource`: `ticket`, `select`: [`id`], `where`: {`pick`: {`rank`: `dearest`}}}");

    assertThat(Json.text(cost.rows())).isEqualTo("[{\"id\":28997}]");
    assertThat(cost.pages()).isLessThan(FEW_PAGES);
  }

  @Test
  void eachPageSizeAndCursorKeepsItsOwnMeaning() throws SQLException {
    var intent = "{`resource`: `note`, `select`: [`id`], `limit`: %d}";
    untilUnplanned("large", intent.formatted(20));

    assertThat(served.rows("large", intent.formatted(21))).hasSize(21);
    assertThat(served.allPages("large", intent.formatted(20), Channel.HTTP))
        .hasSize(2_000)
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{`resource`: `parcel`, `where`: {`state`: `sent`}, `limit`: 1}",
        "{`resource`: `ticket`, `where`: {`not`: {`fee`: {`gt`: 5}}}, `limit`: 1}",
        "{`resource`: `ticket`, `where`: {`not`: {`state`: `open`, `opened`: `2020-02-02`}}, `limit`: 1}",
        "{`resource`: `ticket`, `where`: {`fee`: {`gt`: 1, `gte`: 2}}, `limit`: 1}",
        "{`resource`: `ticket`, `where`: {`state`: {`startsWith`: `o`}}, `limit`: 1}"
      })
  void whatStatisticsCannotJudgeIsAlwaysPlanned(String intent) throws SQLException {
    for (int run = 0; run < 40; run++) {
      assertThat(cost("large", intent).plans()).isOne();
    }
  }

  /** Statistics arrive in the background, and each connection makes the kept plan once. */
  private static Cost untilUnplanned(String actor, String intent) throws SQLException {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      var cost = cost(actor, intent);
      if (cost.plans() == 0) {
        return cost;
      }
    }
    throw new AssertionError("It is still planned each time: " + intent);
  }

  /** A connection's first statements also read pages of the catalog. */
  private static Cost leastCost(String actor, String intent) throws SQLException {
    var costs = List.of(cost(actor, intent), cost(actor, intent), cost(actor, intent));
    return Collections.min(costs, Comparator.comparingLong(Cost::pages));
  }

  private static Cost cost(String actor, String intent) throws SQLException {
    try (var statement = observer.createStatement()) {
      statement.execute("select pg_stat_statements_reset()");
      var rows = served.rows(actor, intent);
      try (var totals =
          statement.executeQuery(
              "select sum(plans), sum(shared_blks_hit + shared_blks_read) from pg_stat_statements where query like '%\"public\".%'")) {
        totals.next();
        return new Cost(rows, totals.getLong(1), totals.getLong(2));
      }
    }
  }
}
