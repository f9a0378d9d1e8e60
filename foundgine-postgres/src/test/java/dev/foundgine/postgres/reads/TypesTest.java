package dev.foundgine.postgres.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.engine.Channel;
import dev.foundgine.syntax.Json;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every type, exactly: out, back in as a filter, and as the position of a cursor. */
class TypesTest {
  /** A field's model type, its column's type, and its values in order: as SQL, then as JSON. */
  private record Kind(String type, String column, List<String> values) {
    Kind(String type, String column, String... values) {
      this(type, column, List.of(values));
    }

    String sql(int row) {
      return 2 * row < values.size() ? "'" + values.get(2 * row) + "'" : "null";
    }

    String json(int row) {
      return 2 * row < values.size() ? Served.json(values.get(2 * row + 1)) : "null";
    }
  }

  private static final int ROWS = 7;
  private static final List<Kind> KINDS =
      List.of(
          new Kind("int", "smallint", "-32768", "-32768", "0", "0", "0", "0"),
          new Kind(
              "long",
              "bigint",
              "-9223372036854775808",
              "`-9223372036854775808`",
              "9007199254740992",
              "9007199254740992",
              "9007199254740993",
              "`9007199254740993`"),
          new Kind(
              "decimal",
              "numeric",
              "-Infinity",
              "`-Infinity`",
              "0.10",
              "0.10",
              "123456789012.345",
              "123456789012.345",
              "12345678901234567.89",
              "`12345678901234567.89`",
              "NaN",
              "`NaN`"),
          new Kind(
              "decimal", "real", "0.15", "0.15", "1234.567", "1234.567", "1234.5671", "1234.5671"),
          new Kind(
              "float",
              "float8",
              "0.1",
              "0.1",
              "0.30000000000000004",
              "0.30000000000000004",
              "Infinity",
              "`Infinity`",
              "NaN",
              "`NaN`"),
          new Kind("float", "real", "0.1", "0.1", "0.2", "0.2"),
          new Kind("bool", "bool", "f", "false", "t", "true", "t", "true"),
          new Kind(
              "date",
              "date",
              "-infinity",
              "`-infinity`",
              "0044-03-15 BC",
              "`-0043-03-15`",
              "1582-10-10",
              "`1582-10-10`",
              "12000-01-01",
              "`+12000-01-01`",
              "infinity",
              "`infinity`"),
          new Kind(
              "time",
              "time",
              "00:00",
              "`00:00:00`",
              "12:00:00.000001",
              "`12:00:00.000001`",
              "24:00",
              "`24:00:00`"),
          new Kind(
              "timestamp",
              "timestamp",
              "-infinity",
              "`-infinity`",
              "1999-12-31 23:59:59.999999",
              "`1999-12-31T23:59:59.999999`",
              "2025-03-09 02:30:00.123456",
              "`2025-03-09T02:30:00.123456`",
              "2025-03-09 02:30:00.123457",
              "`2025-03-09T02:30:00.123457`",
              "infinity",
              "`infinity`"),
          new Kind(
              "instant",
              "timestamptz",
              "-infinity",
              "`-infinity`",
              "1800-01-01 00:00Z",
              "`1800-01-01T00:00:00Z`",
              "2025-03-09 02:30:00.123456+09",
              "`2025-03-08T17:30:00.123456Z`",
              "infinity",
              "`infinity`"),
          new Kind(
              "interval",
              "interval",
              "-1 day 2 hours",
              "`P-1DT2H`",
              "25 hours 0.000001 seconds",
              "`PT25H0.000001S`",
              "1 year 2 months",
              "`P1Y2M`"),
          new Kind(
              "uuid",
              "uuid",
              "00000000-0000-0000-0000-00000000000a",
              "`00000000-0000-0000-0000-00000000000a`",
              "f0000000-0000-0000-0000-000000000000",
              "`f0000000-0000-0000-0000-000000000000`"),
          new Kind("bytes", "bytea", "", "``", "\\x00ff", "`AP8=`"),
          new Kind("text", "text collate \"C\"", "", "``", "\"\\", "`\\`\\\\`", "é😀", "`é😀`"),
          new Kind("text", "char(3)", "A", "`A  `", "EUR", "`EUR`"),
          new Kind("text", "ops.\"Stage\"", "new", "`new`", "doing", "`doing`", "done", "`done`"),
          new Kind("text", "ops.step", "new", "`new`", "done", "`done`"),
          new Kind("text", "ops.citext", "a", "`a`", "B", "`B`", "c", "`c`"),
          new Kind("text", "inet", "9.0.0.1", "`9.0.0.1`", "10.0.0.0/8", "`10.0.0.0/8`"),
          new Kind("text", "tstzrange", "empty", "`empty`"),
          new Kind("int", "ops.positive", "1", "1", "2", "2"),
          new Kind(
              "json",
              "jsonb",
              "{\"n\": 12345678901234567890.10}",
              "{`n`: 12345678901234567890.10}",
              "\"text\"",
              "`text`"),
          new Kind("json", "json", "{\"b\":1,\"a\":2}", "{`b`:1,`a`:2}"),
          new Kind(
              "uuid[]",
              "uuid[]",
              "{}",
              "[]",
              "{00000000-0000-0000-0000-00000000000a}",
              "[`00000000-0000-0000-0000-00000000000a`]"),
          new Kind(
              "long[]", "bigint[]", "{1,NULL,9007199254740993}", "[1,null,`9007199254740993`]"),
          new Kind("decimal[]", "real[]", "{0.15,NaN}", "[0.15,`NaN`]"),
          new Kind("text[]", "varchar(9)[]", "{\"a,b\",\"NULL\",NULL}", "[`a,b`,`NULL`,null]"),
          new Kind("text[]", "ops.\"Stage\"[]", "{new,done}", "[`new`,`done`]"),
          new Kind(
              "date[]", "date[]", "{\"0044-03-15 BC\",infinity}", "[`-0043-03-15`,`infinity`]"),
          new Kind(
              "instant[]",
              "timestamptz[]",
              "{\"1800-01-01 00:00Z\",\"2025-03-09 02:30+09\"}",
              "[`1800-01-01T00:00:00Z`,`2025-03-08T17:30:00Z`]"),
          new Kind("interval[]", "interval[]", "{1 day}", "[`P1D`]"),
          new Kind("bytes[]", "bytea[]", "{\"\\\\x00ff\"}", "[`AP8=`]"),
          new Kind("decimal", "money", "-5", "-5.00", "9", "9.00", "1000.5", "1000.50"),
          new Kind("text", "oid", "9", "`9`", "10", "`10`"),
          new Kind(
              "text",
              "int4range",
              "empty",
              "`empty`",
              "[9,20)",
              "`[9,20)`",
              "[10,20)",
              "`[10,20)`"),
          new Kind("text", "timetz", "09:00+02", "`09:00:00+02`", "08:00Z", "`08:00:00+00`"),
          new Kind("text", "ops.ltree", "a.b", "`a.b`", "a.b.c", "`a.b.c`", "a_b", "`a_b`"),
          new Kind("text", "ops.seg", "1.23456789", "`1.23457`", "1.23456799", "`1.23457`"),
          new Kind("text[]", "ops.step[]", "{new}", "[`new`]", "{doing}", "[`doing`]"),
          new Kind("text[]", "ops.citext[]", "{a}", "[`a`]", "{B}", "[`B`]"),
          new Kind(
              "text[]", "inet[]", "{9.0.0.1}", "[`9.0.0.1`]", "{10.0.0.0/8}", "[`10.0.0.0/8`]"),
          new Kind("text[]", "char(2)[]", "{a}", "[`a `]"),
          new Kind(
              "timestamp",
              "timestamp",
              "294276-12-31 23:59:59.999998",
              "`+294276-12-31T23:59:59.999998`",
              "infinity",
              "`infinity`"),
          new Kind(
              "instant",
              "timestamptz",
              "294276-12-31 23:59:59Z",
              "`+294276-12-31T23:59:59Z`",
              "infinity",
              "`infinity`"),
          new Kind("float[]", "float8[]", "{-0,NaN}", "[-0.0,`NaN`]"),
          new Kind("date", "date", "4714-11-24 BC", "`-4713-11-24`"));

  private static final Served SERVED = Served.of(schema(), model());

  private static String schema() {
    var columns =
        IntStream.range(0, KINDS.size()).mapToObj(i -> "f" + i + " " + KINDS.get(i).column());
    var rows =
        IntStream.range(0, ROWS)
            .mapToObj(
                row ->
                    KINDS.stream()
                        .map(kind -> kind.sql(row))
                        .collect(Collectors.joining(", ", "(" + row + ", ", ")")));
    return """
        create schema ops; create extension citext schema ops;
        create extension ltree schema ops; create extension seg schema ops;
        create type ops."Stage" as enum ('new', 'doing', 'done');
        create domain ops.step as ops."Stage"; create domain ops.positive as int check (value > 0);
        create table things (id int primary key, %s); insert into things values %s;
        create index on things (f0); create index on things (f9); create index on things (f16);
        do $$ begin execute format('alter database %%1$I set timezone = ''Asia/Tokyo''; alter database %%1$I set datestyle = ''German'';
          alter database %%1$I set extra_float_digits = 0; alter database %%1$I set intervalstyle = ''sql_standard''', current_database()); end $$;
        """
        .formatted(
            columns.collect(Collectors.joining(", ")), rows.collect(Collectors.joining(", ")));
  }

  private static String model() {
    var fields =
        IntStream.range(0, KINDS.size())
            .mapToObj(i -> "f" + i + ": '" + KINDS.get(i).type() + "'")
            .collect(Collectors.joining(", "));
    return """
        version: 1
        timeZone: America/New_York
        entities:
          Thing:
            table: things
            key: id
            fields: {id: int, %s}
            relationships: {self: {one: Thing, join: {id: id}}, twins: {many: Thing, join: {f18: f18}}}
        roles: {reader: {read: {Thing: all}}}
        actors: {me: {role: reader}}
        """
        .formatted(fields);
  }

  @AfterAll
  static void close() {
    SERVED.close();
  }

  @TestFactory
  Stream<DynamicTest> comesBackFiltersAndPages() {
    return IntStream.range(0, KINDS.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    KINDS.get(i).type() + " on " + KINDS.get(i).column(),
                    () -> {
                      var kind = KINDS.get(i);
                      var field = "f" + i;
                      var rows =
                          IntStream.range(0, ROWS)
                              .mapToObj(row -> "{\"" + field + "\":" + kind.json(row) + "}")
                              .toList();
                      assertThat(ask("`select`:[`" + field + "`]"))
                          .contains(rows.stream().collect(Collectors.joining(",", "[", "]")));
                      assertThat(ask("`select`:[`self." + field + "`]"))
                          .contains(
                              rows.stream()
                                  .map(row -> "{\"self\":" + row + "}")
                                  .collect(Collectors.joining(",", "[", "]")));
                      for (int row = 0; 2 * row < kind.values().size(); row++) {
                        assertThat(
                                ask(
                                    "`select`:[`id`],`where`:{`%s`:{`eq`:%s}}"
                                        .formatted(field, kind.json(row))))
                            .contains("{\"id\":" + row + "}")
                            .doesNotContain("{\"id\":6}");
                        assertThat(
                                ask(
                                    "`select`:[`id`],`where`:{`%s`:{`in`:[%s]}}"
                                        .formatted(field, kind.json(row))))
                            .contains("{\"id\":" + row + "}")
                            .doesNotContain("{\"id\":6}");
                      }
                      if (!kind.type().equals("json")) {
                        assertThat(ids("`orderBy`:`" + field + "`,`limit`:1"))
                            .containsExactly(0, 1, 2, 3, 4, 5, 6);
                        assertThat(ids("`orderBy`:`" + field + " desc`,`limit`:1"))
                            .isEqualTo(ids("`orderBy`:`" + field + " desc`"))
                            .hasSize(ROWS);
                      }
                    }));
  }

  @ParameterizedTest
  @ValueSource(strings = {"America/New_York", "Asia/Tokyo"})
  void theJvmsZoneChangesNothingAndTheModelsDecidesADay(String zone) {
    var usual = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    try {
      assertThat(
              ask(
                  "`select`:[`f9`,`f10`,{`day`:`trunc(f10, 'day')`,`hour`:`hour(f10)`}],`where`:{`f10`:`2025-03-08T12:30:00.123456`}"))
          .contains(
              Served.json(
                  "[{`f9`:`2025-03-09T02:30:00.123456`,`f10`:`2025-03-08T17:30:00.123456Z`,`day`:`2025-03-08T05:00:00Z`,`hour`:12}]"));
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  @Test
  void aColumnComparesAsItsOwnTypeDoes() {
    assertThat(ids("`where`:{`f16`:{`lt`:`done`}}")).containsExactly(0, 1);
    assertThat(ids("`where`:{`f18`:`b`}")).containsExactly(1);
    assertThat(ids("`where`:{`f15`:`A`}")).containsExactly(0);
    assertThat(ids("`where`:{`f24`:{`contains`:`00000000-0000-0000-0000-00000000000A`}}"))
        .containsExactly(1);
    assertThat(ask("`where`:{`f16`:`nope`}")).contains("invalid", "new, doing, done");
    assertThat(ask("`where`:{`f19`:`nowhere`}")).contains("invalid").doesNotContain("inet");
    assertThat(ask("`where`:{`f9`:`2025-03-09T02:30:00.1234567`}"))
        .contains("invalid", "microsecond");
    assertThat(ask("`select`:[`twins.id`],`limit`:1"))
        .contains(Served.json("[{`twins`:[{`id`:0}]}]"));
    assertThat(ask("`aggregate`:{`a`:`max(f16)`,`b`:`min(f12)`,`c`:`sum(f1)`}"))
        .contains(
            Served.json(
                "[{`a`:`done`,`b`:`00000000-0000-0000-0000-00000000000a`,`c`:`-9205357638345293823`}]"));
  }

  private static String ask(String clauses) {
    return SERVED.ask("me", "{`resource`:`thing`," + clauses + "}").text();
  }

  private static List<Object> ids(String clauses) {
    return SERVED
        .allPages("me", "{`resource`:`thing`,`select`:[`id`]," + clauses + "}", Channel.HTTP)
        .stream()
        .map(row -> Json.asObject(row).get("id"))
        .toList();
  }
}
