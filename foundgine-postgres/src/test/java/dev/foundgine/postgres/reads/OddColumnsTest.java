package dev.foundgine.postgres.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Columns of the database's own types, met with each other, and values that they refuse. */
class OddColumnsTest {
  private static final String SCHEMA =
      """
      create schema ext; create extension citext schema ext; create extension ltree schema ext;
      create extension hstore schema ext;
      create table sites (code char(4) primary key);
      create table hosts (
        id int primary key, site varchar(9) references sites, mail ext.citext, alias ext.citext,
        tags ext.citext[], path ext.ltree, ip inet, net cidr, span numrange, fee money, log json,
        wait interval, day date, a text collate "C", b text collate "POSIX", notes ext.hstore);
      insert into sites values ('AB');
      insert into hosts values
        (1, 'AB  ', 'a', 'A', '{a,A,C}', 'x.y', '10.0.0.1', '10.0.0.1', '[9,20)', 9, '"\\u0000"', null, '2026-01-01', 'a', 'b'),
        (2, 'AB', 'B', 'c', '{c}', 'x', '9.0.0.1', '10.0.0.0/8', '[10.0,20)', 1000.5, null, null, null, null, null),
        (3, null, null, null, null, null, null, null, null, null, '1', null, null, null, null);
      create table paths (path ext.ltree, n int, note text, primary key (path, n));
      insert into paths values ('a', 1, ''), ('a', 2, ''), ('b', 1, ''), ('b', 2, '');
      create table branches (steps int[] primary key, n int);
      insert into branches values ('{1,2}', 1);
      create view logs as select id, log from hosts;
      create view broken as select id, ip, ('10.9.9.' || id)::int as number from hosts;
      """;
  private static final String MODEL =
      """
      version: 1
      entities:
        Site:
          table: sites
          key: code
          fields: {code: text}
          relationships: {hosts: {many: Host, join: {code: site}}}
        Host:
          table: hosts
          key: id
          fields:
            {id: int, site: text, mail: text, alias: text, tags: "text[]", path: text, ip: text, net: text,
             span: text, fee: decimal, price: {type: text, column: fee}, log: json, wait: interval, day: date,
             a: text, b: text, notes: text, never: {type: date, is: "addMonths(day, 2000000000)"}}
          relationships: {namesakes: {many: Host, join: {id: id}}}
        Path: {table: paths, key: [path, n], fields: {path: text, n: int, note: text}}
        Branch: {table: branches, key: steps, fields: {steps: "int[]", n: int}}
        Log: {table: logs, fields: {id: int, log: json}}
        Broken: {table: broken, key: id, fields: {id: int, ip: text, number: int}}
      roles:
        admin: {unrestricted: true}
        guest:
          read:
            Host: {fields: [id, log], where: "!namesakes.exists(other, other.day != null)"}
            Broken: {fields: [id, ip], where: "number > 0"}
      actors: {me: {role: admin}, guest: {role: guest}}
      """;
  private static final Served SERVED = Served.of(SCHEMA, MODEL);

  @AfterAll
  static void close() {
    SERVED.close();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '~',
      textBlock =
          """
      `expr`:`mail == alias` | [{id=1}, {id=3}]
      `expr`:`'A' in tags` | [{id=1}]
      `expr`:`alias in tags` | [{id=1}, {id=2}]
      `tags`:{`contains`:`C`} | [{id=1}, {id=2}]
      `expr`:`ip == net` | [{id=1}, {id=3}]
      `expr`:`ip < net` | [{id=2}]
      `path`:{`gt`:`x`} | [{id=1}]
      `span`:`[10,20)` | [{id=2}]
      `span`:{`contains`:9.5} | [{id=1}]
      `expr`:`span.contains('20')` | []
      `expr`:`span.contains(text(id * 5))` | [{id=2}]
      `expr`:`indexOf(a, b) == -1 && splitPart(b, a, 1) == 'b'` | [{id=1}]
      `fee`:{`gt`:9.001} | [{id=2}]
      `price`:{`gt`:`10`} | [{id=2}]
      `log`:null | [{id=2}]
      `log`:{`ne`:null} | [{id=1}, {id=3}]
      """)
  void filtersAsSqlDoes(String where, String rows) {
    assertThat(
            SERVED
                .rows("me", "{`resource`:`host`,`select`:[`id`],`where`:{" + where + "}}")
                .toString())
        .isEqualTo(rows);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '~',
      textBlock =
          """
      `host`,`aggregate`:{`m`:`max(mail)`,`p`:`max(path)`,`s`:`min(span)`,`f`:`sum(fee)`} | [{`m`:`B`,`p`:`x.y`,`s`:`[9,20)`,`f`:1009.50}]
      `host`,`groupBy`:[{`t`:`unnest(tags)`}],`aggregate`:{`n`:`count()`},`having`:{`t`:`A`} | [{`t`:`a`,`n`:1}]
      `site`,`groupBy`:[{`ip`:`hosts.ip`}] | [{`ip`:`9.0.0.1`},{`ip`:`10.0.0.1`}]
      `site`,`select`:[`hosts.id`] | [{`hosts`:[{`id`:1},{`id`:2}]}]
      `site`,`where`:{`code`:{`startsWith`:`AB  `,`endsWith`:`B`}} | [{`code`:`AB  `}]
      `log`,`limit`:1 | [{`id`:1,`log`:`\\u0000`}]
      """)
  void readsAsSqlDoes(String intent, String data) {
    assertThat(SERVED.ask("me", "{`resource`:" + intent + "}").text())
        .contains(Served.json("`data`:" + data));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '~',
      textBlock =
          """
      `where`:{`ip`:`nowhere`} | bad_value | where.ip | 10.0.0.1
      `where`:{`ip`:`10.0.0.1`,`net`:[`10.0.0.0/8`,`x`]} | bad_value | where.net | 10.0.0.1
      `where`:{`ip`:`10.0.0.1`,`span`:`[2,1)`,`path`:`a`} | bad_value | where.span | lower end first
      `where`:{`log`:{`contains`:1}} | evaluation_failed | where.log | cannot store or compare
      `where`:{`path`:{`lt`:`a b`}} | bad_value | where.path.lt | with dots
      `where`:{`expr`:`span == '[2,1)'`} | bad_value | where.expr | lower end first
      `where`:{`expr`:`day == 'soon'`} | bad_value | where.expr | Write a date
      `where`:{`span`:{`contains`:`many`}} | bad_value | where.span.contains | number
      `where`:{`wait`:`P9999999999Y`} | bad_value | where.wait | million years
      `where`:{`expr`:`now() < '+294276-12-31T23:00:00-02:00'`} | bad_value | where.expr | Write an instant
      `where`:{`tags`:[[`a`]]} | bad_value | where.tags | several dimensions
      `select`:[`id`,`never`] | evaluation_failed | select[1] | past the calendar
      `select`:[`id`],`orderBy`:[`id`,`addDays(day, 2147000000)`] | evaluation_failed | orderBy[1] | past the calendar
      `where`:{`expr`:`a < b`} | wrong_type | where.expr | lower(
      """)
  void aRefusalSaysWhereAndWhatToSend(String clauses, String code, String path, String help) {
    assertThat(SERVED.ask("me", "{`resource`:`host`," + clauses + "}").text())
        .contains(Served.json("`code`:`%s`,`path`:`%s`".formatted(code, path)), help);
  }

  @Test
  void aBadValueAmongSeveralRowsIsNamedByItsField() {
    var rows = "[{`id`:8,`ip`:`::1`,`net`:`10.0.0.0/8`},{`id`:9,`ip`:`::2`,`net`:`10.0.0.1/8`}]";

    assertThat(
            SERVED
                .ask(
                    "me",
                    "{`operation`:`create`,`dryRun`:true,`resource`:`host`,`values`:" + rows + "}")
                .text())
        .contains(Served.json("`code`:`bad_value`,`path`:`values.net`"), "10.0.0.0/8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "`select`:[`id`],`where`:{`log`:{`eq`:1}}",
        "`groupBy`:[`id`,`log`],`aggregate`:{`n`:`count()`},`having`:{`log`:{`eq`:1}}",
        "`select`:[`id`,`log`],`window`:{`r`:{`rank`:`id`,`per`:[`log`]}},`having`:{`r`:1,`log`:{`eq`:1}}"
      })
  void aHiddenDocumentThatJsonbCannotHoldFailsNoCondition(String clauses) {
    assertThat(SERVED.rows("guest", "{`resource`:`host`," + clauses + "}").toString())
        .startsWith("[{id=3");
  }

  @Test
  void aValueThatAHiddenFieldsFailureQuotesIsAnsweredAsAnyOther() {
    var intent = "{`resource`:`broken`,`where`:{`ip`:{`ne`:`%s`}}}";

    assertThat(SERVED.ask("guest", intent.formatted("10.9.9.1")).text())
        .contains(Served.json("`code`:`evaluation_failed`,`path`:``"))
        .isEqualTo(SERVED.ask("guest", intent.formatted("10.8.8.8")).text());
  }

  @Test
  void aFieldThatIsLeftOutIsNeverBlamed() {
    var intent = "{`resource`:`host`,`select`:[`never`,{`x`:`addDays(today(), id * 2000000000)`}]}";

    assertThat(SERVED.ask("guest", intent).text())
        .contains(Served.json("`code`:`evaluation_failed`,`path`:`select[1]"))
        .doesNotContain("select[0]");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '~',
      textBlock =
          """
      `path`,`where`:{`or`:[{`path`:`a`,`n`:1},{`path`:`b`,`n`:2}]},`set`:{`note`:`x`},`expect`:2 | `status`:`ok`
      `branch`,`where`:{`n`:1},`set`:{`n`:2} | `code`:`read_only_resource`
      `host`,`where`:{`id`:3},`set`:{`fee`:1.25},`select`:[`fee`] | `fee`:1.25
      `host`,`where`:{`id`:3},`set`:{`fee`:1.255} | at most 2 decimal places
      `host`,`where`:{`id`:3},`set`:{`path`:`a b`} | `code`:`bad_value`,`path`:`set.path`
      `host`,`where`:{`id`:3},`set`:{`notes`:`a=`} | `code`:`bad_value`,`path`:`set.notes`
      `host`,`where`:{`id`:3},`set`:{`path`:`a`,`ip`:`x`,`span`:`[1,2)`} | `code`:`bad_value`,`path`:`set.ip`
      `host`,`where`:{`id`:3},`set`:{`path`:`a`,`wait`:`P9999999999Y`} | `code`:`bad_value`,`path`:`set.wait`
      `host`,`where`:{`id`:3},`set`:{`path`:`a`,`log`:`\\u0000`} | `code`:`bad_value`,`path`:`set.log`
      `host`,`where`:{`id`:3},`set`:{`span`:`1-2`} | lower end first
      `host`,`where`:{`id`:3,`ip`:`x`},`set`:{`day`:null} | `code`:`bad_value`,`path`:`where.ip`
      """)
  void writesThemToo(String intent, String answer) {
    var write =
        "{`operation`:`update`,`dryRun`:true,`idempotencyKey`:`k`,`resource`:" + intent + "}";
    assertThat(SERVED.ask("me", write).text()).contains(Served.json(answer));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "LATIN1, ' CAFE NOEL', bad_value",
    "WIN1252, 'café noël', bad_value",
    "SQL_ASCII, 'CAFé NOëL', ok"
  })
  void picksByNameInAnyEncoding(String encoding, String name, String foreignLetter) {
    var server = EmbeddedDatabase.shared();
    var other = server.createDatabase("select");
    var database = "encoded_" + encoding.toLowerCase(Locale.ROOT);
    server.execute(
        other,
        "create database %s encoding '%s' locale 'C' template template0"
            .formatted(database, encoding));
    var url = other.replaceFirst("/db\\d+", "/" + database);
    server.execute(
        url,
        "create table shops (id int primary key, name text); insert into shops values (1, 'Café Noël'), (2, 'Corner Books')");
    var served =
        Served.on(
            url,
            """
        version: 1
        entities: {Shop: {table: shops, key: id, label: name, fields: {id: int, name: text}}}
        roles: {reader: {read: {Shop: all}}}
        actors: {me: {role: reader}}
        """);
    try {
      var pick = "{`resource`:`shop`,`where`:{`pick`:{`name`:`%s`}}}";
      assertThat(served.rows("me", pick.formatted(name)).toString())
          .isEqualTo("[{id=1, name=Café Noël}]");
      assertThat(served.ask("me", pick.formatted("cornr books")).text())
          .contains("approximate_match", "Corner Books");
      assertThat(served.ask("me", pick.formatted("zzz")).text()).contains("not_found");
      assertThat(served.ask("me", "{`resource`:`shop`,`where`:{`id`:1,`name`:`Łódź`}}").text())
          .contains(
              Served.json(
                  foreignLetter.equals("ok")
                      ? "`data`:[]"
                      : "`code`:`bad_value`,`path`:`where.name`"));
    } finally {
      served.close();
    }
  }
}
