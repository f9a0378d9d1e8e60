package dev.foundgine.postgres.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Status;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.syntax.Json;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test asks, alters a table under the running engine, and asks the same again. */
class SchemaChangeTest {
  private static final EmbeddedDatabase SERVER = EmbeddedDatabase.shared();
  private static final String URL = SERVER.createDatabase("");
  private static final String TABLES =
      """
      drop schema public cascade; create schema public;
      create domain cents as int;
      create table shelves (id int primary key, shop text not null, floor int not null);
      create table books (id int primary key, shelf_id int not null, code text not null unique,
                          rank int not null, price cents not null, weight numeric(6,2),
                          sizes cents[] default '{1}');
      create index on books (rank);
      create table "it's" (id int primary key, shop text not null, code text not null unique);
      insert into shelves values (1, 'north', 1), (2, 'south', 1);
      insert into books values (1, 1, 'a', 10, 5), (2, 1, 'b', 20, 5), (3, 2, 'c', 30, 5);
      """;
  private static final String MODEL =
      """
      version: 1
      entities:
        Shelf:
          table: shelves
          key: id
          tenant: shop
          fields: {id: int, shop: text, floor: int}
          relationships: {books: {many: Book, join: {id: shelfId}}}
        Book:
          table: books
          key: id
          tenant: {via: shelf}
          fields: {id: int, shelfId: int, code: text, rank: long, price: int, weight: decimal, sizes: "int[]"}
          relationships: {shelf: {one: Shelf, join: {shelfId: id}}}
        Tag: {table: "\\"it's\\"", key: id, tenant: shop, fields: {id: int, shop: text, code: text}}
      roles:
        owner: {unrestricted: true}
      actors:
        ann: {role: owner, tenant: north}
      """;
  private static final String UNRANKED =
      "alter table books alter rank drop not null; insert into books values (4, 1, 'd', null, 5)";

  private Served served;

  @BeforeEach
  void open() {
    alter(TABLES);
    served = Served.on(URL, MODEL);
  }

  @AfterEach
  void close() {
    served.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rank desc", "rank"})
  void aColumnThatBecomesNullableHasItsNullsLastOnEveryPage(String order) {
    var intent = "{`resource`: `book`, `select`: [`id`], `limit`: 1, `orderBy`: [`" + order + "`]}";
    var before = ids(served.allPages("ann", intent, Channel.HTTP));
    alter(UNRANKED);

    assertThat(ids(served.allPages("ann", intent, Channel.HTTP)))
        .containsExactly(before.get(0), before.get(1), 4);
  }

  @Test
  void soDoesANestedList() {
    var intent =
        "{`resource`: `shelf`, `select`: [{`books`: {`select`: [`id`], `orderBy`: [`rank desc`]}}]}";
    served.rows("ann", intent);
    alter(UNRANKED);

    assertThat(Json.text(served.rows("ann", intent)))
        .isEqualTo(Served.json("[{`books`:[{`id`:2},{`id`:1},{`id`:4}]}]"));
  }

  @Test
  void aColumnThatIsWidenedIsReadInFull() {
    var intent = "{`resource`: `book`, `select`: [`rank`], `where`: {`id`: 1}}";
    served.rows("ann", intent);
    alter("alter table books alter rank type bigint using rank * 1000000000::bigint");

    assertThat(Json.text(served.rows("ann", intent))).contains(":10000000000}");
  }

  @Test
  void aColumnThatNoLongerFitsItsFieldIsRefusedUntilItDoesAgain() throws InterruptedException {
    var intent = "{`resource`: `book`, `select`: [`price`], `where`: {`id`: 1}}";
    served.rows("ann", intent);
    alter("alter table books alter price type numeric using 5.6");

    assertThat(served.ask("ann", intent).text()).contains("unavailable", "schema_changed");
    assertThat(served.rows("ann", "{`resource`: `shelf`}")).hasSize(1);

    alter("alter table books alter price type int using 7");
    untilItSays("\"price\":7", intent);
  }

  @Test
  void soIsAnArray() {
    var intent = "{`resource`: `book`, `select`: [`sizes`]}";
    served.rows("ann", intent);
    alter("alter table books alter sizes drop default, alter sizes type numeric[] using '{1.6}'");

    assertThat(served.ask("ann", intent).text()).contains("schema_changed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "create index shelves_pkey on shelves (id);"})
  void aTenantPathThatLosesItsKeyShowsNoRowOfAnotherTenant(String namesake) {
    var intent = "{`resource`: `book`, `select`: [`id`]}";
    served.rows("ann", intent);
    alter(
        "alter table shelves drop constraint shelves_pkey;"
            + namesake
            + "insert into shelves values (2, 'north', 1)");

    assertThat(served.ask("ann", intent).text()).contains("schema_changed");
  }

  @Test
  void anUpsertIsRefusedOnceItsUniqueIndexIsGone() {
    var upsert =
        "`operation`: `upsert`, `resource`: `tag`, `on`: [`code`], `values`: {`id`: 1, `code`: `x`}";
    assertThat(write(upsert)).contains("\"ok\"");
    alter("alter table \"it's\" drop constraint \"it's_code_key\"");

    assertThat(write(upsert)).contains("\"invalid\"", "unique");
  }

  @Test
  void aWriteStartsAgainOnTheNewType() {
    var update =
        "`operation`: `update`, `resource`: `book`, `where`: {`id`: 1}, `set`: {`rank`: {`add`: 1}}";
    write(update);
    alter("alter table books alter rank type bigint using rank * 1000000000::bigint");

    assertThat(write(update)).contains("\"rank\":11000000001");
  }

  @Test
  void aCreateIsNotRoundedToItsColumnsNewType() {
    var create =
        "`operation`: `create`, `resource`: `book`, `select`: false, `values`: {`id`: %d, `shelfId`: 1, `code`: `%1$d`, `rank`: 1, `price`: 1, `weight`: 1.25}";
    assertThat(write(create.formatted(7))).contains("\"ok\"");
    alter("alter table books alter weight type int");

    assertThat(write(create.formatted(8))).contains("bad_value");
  }

  /** To a transaction that began before it was rewritten, a table looks empty. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "`resource`: `book`, `where`: {`id`: 1}, `set`: {`rank`: 11} | OK",
        "`resource`: `shelf`, `where`: {`expr`: `count(books) == 0`}, `set`: {`floor`: 0} | NOT_FOUND"
      })
  void aWriteDoesNotBelieveATableThatIsRewrittenUnderIt(String update, Status expected) {
    var rewriteOnceItHasBegun =
        """
        do $$ begin
          if exists (select from pg_locks where relation = '"it''s"'::regclass and mode = 'RowExclusiveLock')
              and not exists (select from pg_attribute where attname = 'filler') then
            alter table books add filler float default random();
          end if;
        end $$
        """;
    var engine =
        Engine.builder(served.model(), served.provider())
            .authority(
                caller -> {
                  alter(rewriteOnceItHasBegun);
                  return Optional.of(caller);
                })
            .build();
    var batch =
        "{`operation`: `batch`, `idempotencyKey`: `%s`, `steps`: [{`operation`: `create`, `resource`: `tag`, `values`: {`id`: 1, `code`: `x`}}, {`operation`: `update`, %s}]}"
            .formatted(UUID.randomUUID(), update);

    var answer = new Served(URL, served.model(), served.provider(), engine).ask("ann", batch);

    assertThat(answer.status()).as(answer.text()).isEqualTo(expected);
    alter("select filler from books");
  }

  @Test
  void aChangeThatFailsNoStatementIsNoticedToo() throws InterruptedException {
    var dryRun =
        "{`operation`: `update`, `resource`: `book`, `where`: {`id`: 1}, `set`: {`weight`: 1.25}, `dryRun`: true}";
    assertThat(served.ask("ann", dryRun).text()).contains("\"ok\"");
    alter("alter table books alter weight type numeric(6,1)");

    untilItSays("bad_value", dryRun);
  }

  @Test
  void aDroppedTableStopsOnlyItsOwnEntity() {
    served.rows("ann", "{`resource`: `tag`}");
    alter("drop table \"it's\"");

    assertThat(served.ask("ann", "{`resource`: `tag`}").text()).contains("schema_changed");
    assertThat(write("`operation`: `create`, `resource`: `shelf`, `values`: {`id`: 9, `floor`: 2}"))
        .contains("\"ok\"");
  }

  private static void alter(String sql) {
    SERVER.execute(URL, sql);
  }

  private String write(String members) {
    return served
        .ask("ann", "{" + members + ", `idempotencyKey`: `" + UUID.randomUUID() + "`}")
        .text();
  }

  private void untilItSays(String text, String intent) throws InterruptedException {
    for (int i = 0; i < 600 && !served.ask("ann", intent).text().contains(text); i++) {
      Thread.sleep(50);
    }
    assertThat(served.ask("ann", intent).text()).contains(text);
  }

  private static List<Object> ids(List<Object> rows) {
    return rows.stream().map(row -> Json.asObject(row).get("id")).toList();
  }
}
