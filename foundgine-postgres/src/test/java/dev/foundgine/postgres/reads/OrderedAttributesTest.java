package dev.foundgine.postgres.reads;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A rule puts a caller's attribute in its column's own order, and not in the alphabet's. */
class OrderedAttributesTest {
  private static final Served SERVED =
      Served.of(
          """
          create type level as enum ('public', 'internal', 'secret');
          create table papers (id int primary key, level level, ip inet);
          insert into papers values (1, 'public', '9.0.0.1'), (2, 'internal', '10.0.0.1'), (3, 'secret', '11.0.0.1');
          """,
          """
          version: 1
          entities: {Paper: {table: papers, key: id, fields: {id: int, level: text, ip: text}}}
          roles:
            cleared: {read: {Paper: {fields: all, where: "level <= caller.most"}}}
            negated: {read: {Paper: {fields: all, where: "!(caller.most < level)"}}}
            exact: {read: {Paper: {fields: all, where: "caller.most == 'all' || level == caller.most"}}}
            network: {read: {Paper: {fields: all, where: "ip <= caller.most"}}}
          actors:
            visitor: {role: cleared, attributes: {most: public}}
            staff: {role: negated, attributes: {most: internal}}
            misspelled: {role: cleared, attributes: {most: top}}
            misspelledNegated: {role: negated, attributes: {most: top}}
            unset: {role: negated}
            everyLevel: {role: exact, attributes: {most: all}}
            host: {role: network, attributes: {most: 10.0.0.1}}
            nowhere: {role: network, attributes: {most: nowhere}}
          """);
  private static final String PAPERS = "{`resource`:`paper`,`select`:[`id`]}";

  @AfterAll
  static void close() {
    SERVED.close();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = " | ",
      textBlock =
          """
          visitor | [{id=1}]
          staff | [{id=1}, {id=2}]
          misspelled | []
          misspelledNegated | []
          unset | []
          everyLevel | [{id=1}, {id=2}, {id=3}]
          host | [{id=1}, {id=2}]
          """)
  void seesTheRowsUpToItsAttribute(String actor, String rows) {
    assertThat(SERVED.rows(actor, PAPERS).toString()).isEqualTo(rows);
  }

  @Test
  void anAttributeThatOnlyTheDatabaseCanRefuseFailsTheRequest() {
    assertThat(SERVED.ask("nowhere", PAPERS).text())
        .contains("evaluation_failed")
        .doesNotContain("data");
  }
}
