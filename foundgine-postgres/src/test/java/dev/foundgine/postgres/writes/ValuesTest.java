package dev.foundgine.postgres.writes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Status;
import dev.foundgine.postgres.reads.Served;
import dev.foundgine.syntax.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value of every type is stored exactly, by every way of writing it. */
class ValuesTest {
  private static final Ward WARD = new Ward();
  private static final AtomicInteger IDS = new AtomicInteger();

  @AfterAll
  static void close() {
    WARD.served.close();
  }

  /** The database itself compares what is stored with a literal. */
  @ParameterizedTest(name = "{0} {1}")
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '~',
      textBlock =
          """
      small | -32768 | -32768
      big | `9223372036854775807` | 9223372036854775807
      exact | `12345678901234567890.123456789` | 12345678901234567890.123456789
      exact | `NaN` | 'NaN'::numeric
      approximate | 0.30000000000000004 | 0.30000000000000004::float8
      approximate | `-Infinity` | '-Infinity'::float8
      widened | 0.30000000000000004 | 0.30000000000000004
      flag | false | false
      day | `0001-01-01` | date '0001-01-01'
      day | `1582-10-10` | date '1582-10-10'
      day | `infinity` | date 'infinity'
      clock | `23:59:59.999999` | time '23:59:59.999999'
      local | `2025-03-09T02:30:00.123456` | timestamp '2025-03-09 02:30:00.123456'
      local | `1969-12-31T23:59:59.000001` | timestamp '1969-12-31 23:59:59.000001'
      moment | `1999-12-31T23:59:59.999999Z` | timestamptz '1999-12-31 23:59:59.999999Z'
      moment | `-infinity` | timestamptz '-infinity'
      span | `P1Y2M3DT4H5M6.000007S` | interval 'P1Y2M3DT4H5M6.000007S'
      uid | `f0000000-0000-4000-8000-00000000000b` | 'f0000000-0000-4000-8000-00000000000b'
      doc | {`n`:[12345678901234567890.5]} | '{"n":[12345678901234567890.5]}'::jsonb
      doc | `{}` | '"{}"'::jsonb
      doc | [1,null] | '[1,null]'::jsonb
      plain | {`n`:9007199254740993} | '{"n": 9007199254740993}'
      blob | `AFz/` | decode('005cff', 'hex')
      words | ` NULL {雪,😀} ` | ' NULL {雪,😀} '
      words | `` | ''
      stage | `done` | 'done'
      short | `abcd` | 'abcd'
      bits | `101` | '101'
      uids | [`f0000000-0000-4000-8000-00000000000b`,null] | '{f0000000-0000-4000-8000-00000000000b,NULL}'
      exacts | [`12345678901234567890.5`,1] | '{12345678901234567890.5,1}'
      days | [] | '{}'
      stages | [`done`,`new`] | '{done,new}'
      blobs | [`AFz/`] | array[decode('005cff', 'hex')]
      docs | [{`a`:1},`x`] | array['{"a":1}', '"x"']::jsonb[]
      """)
  void isStoredAndReadBackExactly(String field, String value, String literal) {
    int id = IDS.addAndGet(15);
    var row = "{`id`:%d,`" + field + "`:" + value + "}";
    var create = "{`operation`:`create`,`resource`:`kind`,`select`:[`" + field + "`],`values`:%s}";
    WARD.execute("insert into kinds select generate_series(%d, %d)".formatted(id + 3, id + 14));

    var answers =
        List.of(
            WARD.write("admin", create.formatted(row.formatted(id))),
            WARD.write(
                "admin",
                create.formatted("[" + row.formatted(id + 1) + "," + row.formatted(id + 2) + "]")),
            WARD.write(
                "admin", create.replace("create", "upsert").formatted(row.formatted(id + 3))),
            WARD.write(
                "admin",
                create
                    .replace("create", "upsert")
                    .formatted(
                        IntStream.rangeClosed(id + 4, id + 14).mapToObj(row::formatted).toList())));

    assertThat(answers)
        .allSatisfy(
            answer -> {
              assertThat(answer.status()).as(answer.text()).isEqualTo(Status.OK);
              assertThat(Json.asArray(answer.toMap().get("data")))
                  .containsOnly(Map.of(field, Json.parse(Served.json(value))));
            });
    assertThat(
            WARD.value(
                "select count(*) from kinds where id >= %d and %s::text = (%s)::text"
                    .formatted(id, field, literal)))
        .isEqualTo("15");
  }

  @Test
  void anUpsertOfAThousandRowsTakesAFewStatements() {
    var statements = new AtomicInteger();
    var engine =
        WARD.engine(
            caller -> {
              statements.incrementAndGet();
              return Optional.of(caller);
            });
    var upsert =
        IntStream.rangeClosed(1, 1000)
            .mapToObj(id -> "{`id`:" + id + ",`place`:" + id + ",`uses`:1}")
            .collect(
                Collectors.joining(",", "{`operation`:`upsert`,`resource`:`bed`,`values`:[", "]}"));

    var answer = Fixture.send(engine, WARD.served.caller("admin"), "thousand", upsert).join();

    assertThat(answer.text()).contains("\"affected\":1000");
    assertThat(WARD.value("select sum(uses) from beds")).isEqualTo("1000");
    assertThat(statements.getAndSet(0)).isLessThan(10);

    Fixture.send(
            engine, WARD.served.caller("admin"), "again", upsert.replace("`uses`:1", "`uses`:2"))
        .join();

    assertThat(WARD.value("select sum(uses) from beds where place = id")).isEqualTo("2000");
    assertThat(statements.get()).isLessThan(10);
  }
}
