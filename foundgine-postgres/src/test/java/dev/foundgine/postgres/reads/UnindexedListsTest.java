package dev.foundgine.postgres.reads;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** PostgreSQL does not index a foreign key by itself, so many databases leave it without one. */
class UnindexedListsTest {
  private static final Recorded SHOP =
      Recorded.of(
          Served.of(
              """
              create table buyers (id int primary key);
              create table sales (id int primary key, buyer_id int, amount int);
              create table refunds (id int primary key, buyer_id int, amount int);
              create index on refunds (buyer_id);
              insert into buyers select generate_series(1, 1001);
              insert into sales select n, (n + 2) / 3, n from generate_series(1, 3000) n;
              insert into refunds select * from sales;
              analyze;
              """,
              """
              version: 1
              entities:
                Buyer:
                  table: buyers
                  key: id
                  fields: {id: int}
                  relationships:
                    sales: {many: Sale, join: {id: buyerId}}
                    refunds: {many: Refund, join: {id: buyerId}}
                Sale: {table: sales, key: id, fields: {id: int, buyerId: int, amount: int}}
                Refund:
                  table: refunds
                  key: id
                  fields: {id: int, buyerId: int, amount: int}
                  relationships:
                    buyer: {one: Buyer, join: {buyerId: id}}
                    alike: {many: Sale, join: {amount: amount}}
              roles: {reader: {read: {Buyer: all, Sale: all, Refund: all}}}
              actors: {me: {role: reader}}
              """));

  @AfterAll
  static void close() {
    SHOP.served().close();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '~',
      textBlock =
          """
          `select`:[{`n`:`count(sales)`},{`top`:`max(sales.amount)`}],`where`:{`id`:[1,1001]} | [{n=3, top=3}, {n=0, top=null}]
          `select`:[`id`],`orderBy`:[`sum(sales.amount) desc`],`limit`:1 | [{id=1000}]
          `where`:{`expr`:`sum(sales.amount) < 7`} | [{id=1}, {id=1001}]
          `where`:{`id`:{`lt`:900}},`orderBy`:[`sum(refunds.alike.amount) desc`],`limit`:1 | [{id=899}]
          `groupBy`:[{`n`:`count(sales)`}],`aggregate`:{`buyers`:`count()`} | [{n=0, buyers=1}, {n=3, buyers=1000}]
          """)
  void aggregatesReadTheTableOnce(String clauses, String rows) throws SQLException {
    assertThat(planOf(clauses, rows)).containsOnlyOnce("Scan on sales").doesNotContain("SubPlan");
  }

  @Test
  void theFirstRowsOfEachListReadTheTableOnce() throws SQLException {
    var plan =
        planOf(
            "`select`:[{`sales`:{`select`:[`id`],`orderBy`:[`amount desc`],`limit`:2}}],`limit`:2",
            "[{sales=[{id=3}, {id=2}]}, {sales=[{id=6}, {id=5}]}]");

    assertThat(plan).containsOnlyOnce("Scan on sales").containsPattern("(Hash|Merge) Join");
  }

  @Test
  void twoRowsOfOneListAreFoundByAJoin() throws SQLException {
    assertThat(
            planOf(
                "`where`:{`expr`:`sales.exists(a, sales.exists(b, b.amount == 3 * a.amount))`}",
                "[{id=1}]"))
        .doesNotContain("SubPlan");
  }

  @Test
  void totalsTakeAnAggregateThatRowsShareOnlyOnce() throws SQLException {
    var rows =
        SHOP.served()
            .rows(
                "me",
                "{`resource`:`refund`,`where`:{`expr`:`amount > avg(buyer.refunds.amount)`},`aggregate`:{`n`:`count()`}}");

    assertThat(rows).hasToString("[{n=1000}]");
    assertThat(SHOP.plans().getLast()).doesNotContain("SubPlan");
  }

  @Test
  void withAnIndexOneRowReadsOnlyItsOwnList() throws SQLException {
    assertThat(planOf("`select`:[{`n`:`count(refunds)`}],`where`:{`id`:1}", "[{n=3}]"))
        .contains("refunds_buyer_id_idx")
        .doesNotContain("Seq Scan");
  }

  private static String planOf(String clauses, String rows) throws SQLException {
    assertThat(SHOP.served().rows("me", "{`resource`:`buyer`," + clauses + "}")).hasToString(rows);
    return SHOP.plans().getLast();
  }
}
