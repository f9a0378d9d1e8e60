package dev.foundgine.postgres.picks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.postgres.reads.Recorded;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Set FOUNDGINE_PG_HOME to a PostgreSQL that has an extension, or its test is skipped. */
@ExtendWith(Databases.class)
class OptionalEnginesTest {
  private static final String PG_SEARCH = "FOUNDGINE_POSTGRES_PGSEARCH";
  private static final String AGE_GRAPH = "FOUNDGINE_POSTGRES_AGE_GRAPH";

  private static final String TABLES =
      """
      create table firms (id int primary key, name text, listed bool);
      create table parts (id int primary key, listed bool);
      create table offers (firm_id int, part_id int, primary key (firm_id, part_id));
      insert into firms values
        (1, 'red fox', true), (2, 'red hen', true), (3, 'blue owl', true), (4, 'grey owl', true),
        (5, 'fox fox', false);
      insert into parts values (1, true), (2, true), (3, false);
      insert into offers values (1, 1), (1, 2), (1, 3), (2, 1), (3, 1), (3, 2), (4, 3), (5, 1);
      """;

  private static final String GRAPH =
      """
      create extension age; load 'age'; set search_path = ag_catalog, public;
      select create_graph('trade');
      select * from cypher('trade', $$
        CREATE (a:Firm {id: 1}), (b:Firm {id: 2}), (c:Firm {id: 3}), (d:Firm {id: 4}), (e:Firm {id: 5}),
          (x:Part), (y:Part), (z:Part),
          (a)-[:parts]->(x), (a)-[:parts]->(y), (a)-[:parts]->(z), (b)-[:parts]->(x),
          (c)-[:parts]->(x), (c)-[:parts]->(y), (d)-[:parts]->(z), (e)-[:parts]->(x)
      $$) as (nothing agtype);
      """;

  private static final String MODEL =
      """
      version: 1
      entities:
        Firm:
          table: firms
          key: [id]
          label: name
          fields: {id: int, name: text, listed: bool}
          relationships:
            offers: {many: Offer, join: {id: firmId}}
            parts: {through: [offers, part]}
        Part: {table: parts, key: [id], fields: {id: int, listed: bool}}
        Offer:
          table: offers
          key: [firmId, partId]
          fields: {firmId: int, partId: int}
          relationships:
            part: {one: Part, join: {partId: id}}
      roles:
        reader:
          read: {Firm: {fields: all, where: listed}, Part: {fields: all, where: listed}, Offer: all}
      actors:
        reader: {role: reader}
      """;

  private static final Map<String, ?> SIMILAR = Map.of("similarTo", 1, "via", "parts");
  private static final Map<String, ?> WORDY =
      Map.of("name", "a quick red or perhaps crimson jumping fox");

  @Test
  void apacheAgeShortlistsAndOnlyVisibleRowsScore() throws SQLException {
    assumeTrue(isAvailable("age"), "Apache AGE is not installed");
    var engine =
        served(EmbeddedDatabase.shared().createDatabase(TABLES + GRAPH), AGE_GRAPH, "trade");

    var picked = Picked.by(engine.served(), "reader", "firm", SIMILAR);

    assertThat(picked.each("id")).as("%s", picked).containsExactly("3", "2");
    assertThat(picked.each("score")).containsExactly("2", "1");
    assertThat(engine.statements().toString()).contains("\"trade\".\"parts\"");
  }

  @Test
  void pgSearchFindsAndOnlyVisibleRowsScore() throws SQLException {
    assumeTrue(isAvailable("pg_search"), "pg_search is not installed");
    try (var server = EmbeddedDatabase.start(Map.of("shared_preload_libraries", "pg_search"))) {
      var url = server.createDatabase(TABLES + "create extension pg_search cascade;");
      server.execute(url, "create index on firms using bm25 (id, name) with (key_field = 'id')");
      var engine = served(url, PG_SEARCH, "1");

      var picked = Picked.by(engine.served(), "reader", "firm", WORDY);

      assertThat(picked.each("id")).as("%s", picked).containsExactly("1", "2");
      assertThat(picked.rows())
          .isEqualTo(Picked.by(Databases.on(url, MODEL), "reader", "firm", WORDY).rows());
      assertThat(engine.statements().toString()).contains("|||");
    }
  }

  @Test
  void plainSqlStandsInForAnEngineThatIsAskedForButMissing() {
    var url = EmbeddedDatabase.shared().createDatabase(TABLES);

    assertThat(Picked.by(served(url, PG_SEARCH, "1").served(), "reader", "firm", WORDY).each("id"))
        .containsExactly("1", "2");
    assertThat(
            Picked.by(served(url, AGE_GRAPH, "trade").served(), "reader", "firm", SIMILAR)
                .each("id"))
        .containsExactly("3", "2");
  }

  private static Recorded served(String url, String setting, String value) {
    System.setProperty(setting, value);
    try {
      return Recorded.of(Databases.on(url, MODEL));
    } finally {
      System.clearProperty(setting);
    }
  }

  private static boolean isAvailable(String extension) throws SQLException {
    var server = EmbeddedDatabase.shared();
    try (var connection = server.connect(server.createDatabase("select 1"));
        var query =
            connection.prepareStatement("select from pg_available_extensions where name = ?")) {
      query.setString(1, extension);
      return query.executeQuery().next();
    }
  }
}
