package dev.foundgine.postgres.reads;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The parts of JSON documents, as values. */
class DocumentsTest {
  /** PostgreSQL stores the other tenant's {@code raw} and {@code size}, but cannot convert them. */
  private static final Served SERVED =
      Served.of(
          """
          create table events (id int primary key, site text, doc jsonb, raw json, size numeric, secret jsonb);
          insert into events (id, site, doc) values
            (1, 'a', '{"plan": "pro", "seats": 12345678901234567.89, "tags": ["x", "y"], "it''s,{": true}'),
            (2, 'a', '{"plan": "pro", "seats": 2, "a.b": 1, "a": {"b": 2, "c": 3}}'), (3, 'a', '{"plan": null, "seats": "many"}'),
            (4, 'a', '{"seats": [7]}'), (5, 'a', '3'), (6, 'a', null);
          update events set raw = doc, size = id;
          insert into events values (7, 'b', '{"plan": "pro"}', '{"plan": "\\u0000", "seats": 1e999999}', 1e400);
          """,
          """
          version: 1
          entities:
            Event:
              table: events
              key: id
              tenant: site
              fields:
                {id: int, site: text, doc: json, raw: json, size: float, secret: {type: json, sensitive: true},
                 plan: {type: text, is: "jsonText(doc, 'plan')"}}
          roles:
            reader: {read: {Event: all}}
            auditor:
              allTenants: true
              read: {Event: {fields: all, where: "lower(upper(lower(upper(site)))) == 'a'"}}
          actors: {me: {role: reader, tenant: a}, auditor: {role: auditor}}
          """);

  @ParameterizedTest
  @ValueSource(strings = {"`raw`:3", "`raw`:{`contains`:3}", "`size`:{`gt`:4.5,`lt`:5.5}"})
  void aHiddenValueFailsNoFilter(String test) {
    // PostgreSQL would try the cheaper condition first.
    assertThat(
            SERVED.rows("auditor", "{`resource`:`event`,`select`:[`id`],`where`:{" + test + "}}"))
        .hasToString("[{id=5}]");
  }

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
          `groupBy`:[`plan`],`aggregate`:{`n`:`sum(jsonNumber(doc, 'seats'))`} | [{`plan`:`pro`,`n`:`12345678901234569.89`},{`plan`:null,`n`:0}]
          `select`:[{`t`:`jsonText(doc, 'tags', '1')`},{`all`:`jsonText(doc, 'tags')`}],`limit`:1 | [{`t`:`y`,`all`:`[\\`x\\`, \\`y\\`]`}]
          `select`:[`id`],`where`:{`expr`:`jsonText(doc, \\`it's,{\\`) == 'true'`} | [{`id`:1}]
          `select`:[`id`],`where`:{`expr`:`jsonNumber(doc) == 3`} | [{`id`:5}]
          `select`:[`id`],`orderBy`:[`jsonNumber(doc, 'seats')`],`limit`:3 | [{`id`:2},{`id`:1},{`id`:3}]
          `select`:[`id`],`where`:{`expr`:`jsonText(raw, 'plan') == 'pro'`} | [{`id`:1},{`id`:2}]
          `select`:[`id`],`where`:{`expr`:`jsonNumber(raw, 'seats') < 9`} | [{`id`:2}]
          `select`:[`id`],`where`:{`raw`:{`contains`:{`seats`:2}}} | [{`id`:2}]
          `select`:[`id`],`where`:{`raw`:3} | [{`id`:5}]
          `select`:[{`own`:`jsonNumber(doc, 'a.b')`},{`path`:`jsonText(doc, 'a.c')`}],`where`:{`id`:2} | [{`own`:1,`path`:`3`}]
          `where`:{`expr`:`jsonText(secret, 'k') == 'x'`} | `status`:`denied`
          `where`:{`doc.plan`:`pro`} | jsonText(doc, 'key', 'inner')
          `select`:[`jsonText(site, 'k')`] | It takes (json, key?, …).
          """)
  void answers(String clauses, String answer) {
    assertThat(SERVED.ask("me", "{`resource`:`event`," + clauses + "}").text())
        .contains(Served.json(answer));
  }
}
