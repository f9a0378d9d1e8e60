package dev.foundgine.postgres.reads;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.engine.Channel;
import dev.foundgine.model.Limit;
import dev.foundgine.syntax.Json;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PagingAndLimitsTest {
  private static final String SCHEMA =
      """
      create table items (id int primary key, parity int, body text);
      create index on items (parity);
      insert into items select i, nullif(i % 3, 2), repeat('é', 400) from generate_series(1, 200) i;
      create view parities as select parity from items;
      create table documents (id int primary key, body text);
      insert into documents values (1, repeat('x', 3000000)), (2, 'short');
      insert into documents select i, repeat('y', 6000000) from generate_series(3, 5) i;
      create view slow as select 1 as id from pg_sleep(5);
      """;
  private static final String MODEL =
      """
      version: 1
      entities:
        Item:
          table: items
          key: id
          fields: {id: int, parity: int, body: text}
          relationships:
            peers: {many: Item, join: {parity: parity}}
            self: {one: Item, join: {id: id}}
        Parity: {table: parities, fields: {parity: int}}
        Document: {table: documents, key: id, fields: {id: int, body: text}}
        Slow: {table: slow, fields: {id: int}}
      roles:
        reader: {read: {Item: all, Parity: all, Document: all, Slow: all}}
        keyless: {read: {Item: [parity]}}
      actors: {me: {role: reader}, you: {role: reader}, keyless: {role: keyless}}
      """;
  private static final Served SERVED = Served.of(SCHEMA, MODEL);

  @AfterAll
  static void close() {
    SERVED.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          me      | `resource`:`item`,`select`:[`id`],`orderBy`:[`parity`]
          me      | `resource`:`item`,`select`:[`id`],`orderBy`:[`parity desc`]
          me      | `resource`:`item`,`select`:[`id`],`orderBy`:[`parity desc`,`id`]
          me      | `resource`:`item`,`select`:[`id`,`self.id`],`orderBy`:[`self.parity`,`id % 7 desc`]
          me      | `resource`:`item`,`select`:[`id`],`orderBy`:[`count(peers) desc`]
          me      | `resource`:`item`,`select`:[`id`],`window`:{`r`:{`rank`:`parity`}},`orderBy`:[`r desc`]
          me      | `resource`:`item`,`groupBy`:[`id`],`aggregate`:{`p`:`max(parity)`},`orderBy`:[`p`]
          me      | `resource`:`parity`
          keyless | `resource`:`item`,`orderBy`:[`parity desc`]
          """)
  void sevenAPageGiveEveryRowOnceInTheUnpagedOrder(String actor, String query) {
    assertThat(SERVED.allPages(actor, "{" + query + ",`limit`:7}", Channel.HTTP))
        .hasSize(200)
        .isEqualTo(SERVED.rows(actor, "{" + query + ",`limit`:200}"));
  }

  @Test
  void aCursorServesOnlyItsQueryAndCallerOnAnyInstance() {
    var query = "{`resource`:`item`,`select`:[`id`],`where`:{`id`:{`gt`:%d}},`limit`:1,`after`:%s}";
    var cursor =
        Json.text(
            Json.asObject(SERVED.ask("me", query.formatted(5, null)).toMap().get("page"))
                .get("next"));
    var other = Served.on(SERVED.url(), MODEL);

    assertThat(other.rows("me", query.formatted(5, cursor))).containsExactly(Map.of("id", 7));
    assertThat(
            List.of(
                SERVED.ask("you", query.formatted(5, cursor)),
                SERVED.ask("me", query.formatted(4, cursor)),
                SERVED.ask("me", query.formatted(5, "`X" + cursor.substring(2)))))
        .allSatisfy(answer -> assertThat(answer.text()).contains("bad_cursor"));
    other.close();
  }

  @Test
  void overMcpAPageEndsEarlyAndOneHugeRowSaysWhatIsTooLarge() {
    var first = mcp("{`resource`:`item`,`limit`:200}");

    assertThat(first.text().length()).isBetween(39_000, 40_000);
    assertThat(SERVED.allPages("me", "{`resource`:`item`,`limit`:200}", Channel.MCP))
        .isEqualTo(SERVED.rows("me", "{`resource`:`item`,`limit`:200}"));
    assertThat(mcp("{`resource`:`document`,`where`:{`id`:1}}").text())
        .contains("mcpCharacters", "'body'", "substring")
        .hasSizeLessThan(1000);
  }

  @Test
  void aLongValueComesBackWholeUntilTheAnswerIsTooLarge() {
    assertThat(
            Json.asObject(
                    SERVED.rows("me", "{`resource`:`document`,`where`:{`id`:{`lt`:3}}}").getFirst())
                .get("body"))
        .asString()
        .hasSize(3_000_000);
    assertThat(SERVED.ask("me", "{`resource`:`document`}").text())
        .contains("answerBytes", "body")
        .hasSizeLessThan(1000);
  }

  @Test
  void nestedRowsAndValuesPastTheirShareComeBackWhole() {
    var tight = Served.on(SERVED.url(), MODEL + "limits: {answerBytes: 5000}");
    var manyRows = "{`resource`:`item`,`where`:{`id`:1},`select`:[{`peers`:{`select`:[`id`]}}]}";
    var longValue = "{`resource`:`item`,`where`:{`id`:1},`select`:[`id`,`self.body`]}";
    var longOnTop = "{`resource`:`item`,`where`:{`id`:1},`select`:[`body`,`self.id`]}";

    for (var intent : List.of(manyRows, manyRows, longValue, longValue, longOnTop)) {
      assertThat(tight.rows("me", intent)).isEqualTo(SERVED.rows("me", intent));
    }
    tight.close();
  }

  @Test
  void everyCopyOfANestedRowCounts() {
    var answer =
        SERVED.ask("me", "{`resource`:`item`,`select`:[{`peers`:{`select`:[`id`],`recurse`:8}}]}");

    assertThat(answer.text()).contains("limit_exceeded", "totalRows");
  }

  @Test
  void eachLimitAdmitsItsValueAndRefusesOneMore() {
    Map<String, IntFunction<String>> intents =
        Map.of(
            "maxRows", n -> "`limit`:" + n,
            "listValues", n -> "`where`:{`id`:" + Collections.nCopies(n, 1) + "}",
            "filterNodes", n -> "`where`:{`or`:" + Collections.nCopies(n - 1, "{`id`:1}") + "}",
            "depth", n -> "`where`:{`" + "self.".repeat(n) + "id`:1}",
            "picks", n -> "`where`:{`or`:" + Collections.nCopies(n, "{`pick`:{`key`:1}}") + "}");
    for (var limit :
        List.of(Limit.MAX_ROWS, Limit.LIST_VALUES, Limit.FILTER_NODES, Limit.DEPTH, Limit.PICKS)) {
      IntFunction<Answer> ask =
          n ->
              SERVED.ask(
                  "me",
                  "{`resource`:`item`,`select`:[`id`]," + intents.get(limit.key()).apply(n) + "}");
      assertThat(ask.apply(limit.defaultValue()).status()).as(limit.key()).isEqualTo(Status.OK);
      assertThat(ask.apply(limit.defaultValue() + 1).text())
          .contains("limit_exceeded", "\"code\":\"" + limit.key());
    }
  }

  @Test
  void hugeAndDeepRequestsAreRefusedWithoutFailing() {
    Stream.of(
            "`where`:{`body`:`" + "x".repeat(1 << 20) + "`}",
            "`where`:" + "{`not`:".repeat(5000) + "{}" + "}".repeat(5000),
            "`where`:{`expr`:`" + "id+".repeat(30_000) + "1>0`}",
            "`where`:{`expr`:`" + "(".repeat(30_000) + "true" + ")".repeat(30_000) + "`}",
            "`where`:{`expr`:`" + "id>0||".repeat(15_000) + "true`}",
            "`select`:" + IntStream.range(0, 5000).mapToObj(i -> "{`a" + i + "`:`id`}").toList())
        .forEach(
            clause ->
                assertThat(SERVED.ask("me", "{`resource`:`item`," + clause + "}").status())
                    .isIn(Status.INVALID, Status.LIMIT_EXCEEDED));
  }

  @Test
  void anActorIsHeldToItsTimeAndItsShare() {
    var strict =
        Served.on(
            SERVED.url(),
            MODEL + "limits: {timeout: 1500ms, concurrentRequests: 1, requestsPerSecond: 2}");
    var slow =
        strict
            .engine()
            .execute(strict.caller("me"), Map.of("resource", "slow"), Channel.HTTP)
            .toCompletableFuture();

    assertThat(strict.ask("me", "{`resource`:`parity`}").text()).contains("concurrentRequests");
    assertThat(IntStream.range(0, 50).mapToObj(i -> strict.ask("you", "{}").text()))
        .anyMatch(text -> text.contains("requestsPerSecond"));
    assertThat(slow.join().text()).contains("\"code\":\"timeout\"");
    strict.close();
  }

  private static Answer mcp(String intent) {
    return SERVED
        .engine()
        .execute(SERVED.caller("me"), Served.json(intent).getBytes(UTF_8), Channel.MCP)
        .toCompletableFuture()
        .join();
  }
}
