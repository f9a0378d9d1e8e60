package dev.foundgine.postgres.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.model.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
  private static final Catalog CATALOG =
      Catalogs.after(
          """
          CREATE SCHEMA ops;
          CREATE EXTENSION citext SCHEMA ops;
          CREATE TYPE ops."Stage" AS ENUM ('new', 'done');
          ALTER TYPE ops."Stage" ADD VALUE 'busy' BEFORE 'done';
          CREATE TYPE ops.date AS (day int);
          CREATE DOMAIN code AS char(3);
          CREATE DOMAIN currency AS code;
          CREATE DOMAIN scores AS smallint[];
          CREATE TABLE typed (stage ops."Stage", stages ops."Stage"[], currency currency,
            currencies currency[], scores scores, price numeric(12, 2), ratio real, big bigint,
            mail ops.citext, at timestamptz, day ops.date, net inet, id oid, vector int2vector);
          CREATE TABLE "a ""b" (a int PRIMARY KEY, b int, c int, d int, e text, f int, g int,
            UNIQUE (b, c), UNIQUE (f) INCLUDE (g));
          CREATE UNIQUE INDEX ON "a ""b" (d) WHERE d > 0;
          CREATE UNIQUE INDEX ON "a ""b" (g, lower(e));
          CREATE TABLE ops.typed (id int PRIMARY KEY);
          CREATE TABLE ops.heir () INHERITS (ops.typed);
          CREATE TABLE event (id int, a int) PARTITION BY LIST (id);
          CREATE TABLE event_1 PARTITION OF event (PRIMARY KEY (a), FOREIGN KEY (a) REFERENCES "a ""b")
            FOR VALUES IN (1);
          CREATE TABLE event_2 PARTITION OF event (PRIMARY KEY (a), FOREIGN KEY (a) REFERENCES "a ""b")
            DEFAULT;
          """);

  private static Table table(String spelling) {
    return CATALOG.table(TableName.parse(spelling).orElseThrow()).orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "stage, Stage, 0, text",
    "stages, Stage, 0, text[]",
    "currency, bpchar, 3, text",
    "currencies, bpchar, 3, text[]",
    "scores, int2, 0, int[]",
    "price, numeric, 12, decimal",
    "ratio, float4, 0, decimal",
    "big, int8, 0, long",
    "mail, citext, 0, text",
    "at, timestamptz, 0, instant",
    "day, ops.date, 0, text",
    "net, inet, 0, text",
    "id, oid, 0, text",
    "vector, int2vector, 0, text"
  })
  void seesThroughDomainsAndArrays(String name, String type, int length, String natural) {
    var column = table("typed").column(name).orElseThrow();

    assertThat(column.type()).isEqualTo(type);
    assertThat(column.length()).isEqualTo(length);
    assertThat(ColumnTypes.natural(column)).hasToString(natural);
  }

  @Test
  void knowsEnumsAndExtensionsOffTheSearchPath() {
    var stage = table("typed").column("stages").orElseThrow();

    assertThat(stage.labels()).containsExactly("new", "busy", "done");
    assertThat(stage.typeSql()).isEqualTo("\"ops\".\"Stage\"");
    assertThat(CATALOG.extensions()).containsEntry("citext", "ops");
  }

  @Test
  void followsTheSearchPath() {
    assertThat(table("typed").sql()).isEqualTo("\"public\".\"typed\"");
    assertThat(table("ops.typed").sql()).isEqualTo("\"ops\".\"typed\"");
    assertThat(CATALOG.table(new TableName(null, "heir"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"a, true", "a d, true", "b, false", "c b, true", "d, false", "f, true", "g, false"})
  void onlyWholeUniqueIndexesMakeColumnsUnique(String columns, boolean unique) {
    assertThat(table("\"a \"\"b\"").isUniqueWithin(Set.of(columns.split(" ")))).isEqualTo(unique);
  }

  @Test
  void aKeyDoesNotHoldAcrossHeirsOrPartitions() {
    assertThat(table("ops.typed").isUniqueWithin(Set.of("id"))).isFalse();
    assertThat(table("event").isUniqueWithin(Set.of("a"))).isFalse();
  }

  @Test
  void aPartitionedTableHasItsPartitionsForeignKeysAndIndexes() {
    assertThat(table("event").foreignKeys())
        .containsExactly(
            new Table.ForeignKey(List.of("a"), new TableName("public", "a \"b"), List.of("a")));
    assertThat(table("event").indexes()).map(Table.Index::columns).containsExactly(List.of("a"));
  }

  @Test
  void findsACollationThatFoldsCaseOnlyWhenTheDefaultDoesNot() throws SQLException {
    var server = EmbeddedDatabase.shared();
    var url = server.createDatabase("");
    server.execute(url, "CREATE DATABASE ascii_only TEMPLATE template0 LC_CTYPE 'C'");
    url = url.replaceFirst("\\w+$", "ascii_only");

    var clause = Catalogs.at(url).foldCollation();

    assertThat(CATALOG.foldCollation()).isEmpty();
    try (var connection = server.connect(url);
        var rows = connection.createStatement().executeQuery("SELECT lower('ÄЖ'" + clause + ")")) {
      rows.next();
      assertThat(rows.getString(1)).isEqualTo("äж");
    }
  }
}
