package dev.foundgine.postgres.picks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.postgres.connection.Connections;
import dev.foundgine.postgres.reads.Recorded;
import dev.foundgine.postgres.reads.Served;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(Databases.class)
class IndexAdviceTest {
  private static final String TABLE =
      """
      create table "Firms" (
        tenant text, id int, name varchar(80) collate "POSIX", town text, sales numeric,
        primary key (id));
      insert into "Firms" select 'a', i, md5(i::text), 'Oslo', i * i from generate_series(1, 8000) i;
      insert into "Firms" values ('a', 0, 'Acme Industrial', 'Riga', null);
      """;

  private static final String MODEL =
      """
      version: 1
      entities:
        Firm:
          table: '"Firms"'
          key: [id]
          tenant: %s
          label: %s
          fields:
            tenant: text
            id: int
            name: text
            town: text
            sales: decimal
            title: {type: text, is: "name + \\" o' \\" + town"}
          rankings: {top: {by: sales desc}}
      roles:
        reader: {read: {Firm: all}}
      actors:
        reader: {role: reader, tenant: a}
      """;

  @Test
  void aUserWhoCannotReachTheTrigramsIsToldHow() {
    var owners =
        EmbeddedDatabase.shared()
            .createDatabase(
                Directory.WITH_TRIGRAMS
                    + Directory.schema(List.of("Acme"))
                    + "grant select on firms to public");
    var url = Connections.asNewUser(owners);
    var advice = adviceFor(Databases.on(url, Directory.MODEL));

    EmbeddedDatabase.shared().execute(owners, advice);

    assertThat(advice).contains("GRANT USAGE ON SCHEMA \"My Tools\"");
    assertThat(adviceFor(Databases.on(url, Directory.MODEL))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"false, tenant, name", "true, tenant, name", "true, shared, title"})
  void picksUseEveryIndexThatIsAdvised(boolean trigrams, String tenant, String label)
      throws SQLException {
    var model = MODEL.formatted(tenant, label);
    var before = Databases.of((trigrams ? Directory.WITH_TRIGRAMS : "") + TABLE, model);
    EmbeddedDatabase.shared().execute(before.url(), adviceFor(before));
    // Makes a table that is quick to fill cost as much to read as a large one.
    EmbeddedDatabase.shared()
        .execute(
            before.url(),
            "alter database " + before.url().replaceAll(".*/", "") + " set seq_page_cost = 20");
    var after = Recorded.of(Databases.on(before.url(), model));

    assertThat(adviceFor(after.served())).isEmpty();
    assertThat(plansOf(after, Map.of("name", "Acme Industial Riga")))
        .satisfies(plans -> assertThat(plans.get(0)).contains("Firms_name_"))
        .satisfies(plans -> assertThat(plans.get(1)).contains("Firms_trigrams_"))
        .satisfies(plans -> assertThat(plans.getLast()).contains("Firms_name_"));
    assertThat(plansOf(after, Map.of("name", "quokka wombat")))
        .satisfies(plans -> assertThat(plans.get(2)).contains("Firms_words_"))
        .satisfies(plans -> assertThat(plans.get(4)).contains("Firms_words_"));
    assertThat(plansOf(after, Map.of("rank", "top")).getFirst()).contains("Firms_rank_");
  }

  @Test
  void anIndexThatIsThereIsNotAdvised() {
    var served =
        Databases.of(
            TABLE
                + "create extension pg_trgm; create index on \"Firms\" using gist (name gist_trgm_ops);",
            MODEL.formatted("tenant", "name"));

    assertThat(adviceFor(served)).contains("Firms_name_").doesNotContain("trgm");
    assertThat(served.provider().warnings()).isEmpty();
  }

  @Test
  void noIndexIsAdvisedThatCouldNotBeCreatedOrUsed() {
    var guarded = Databases.of(TABLE, MODEL.formatted("tenant", "title"));
    var view =
        Databases.of(
            TABLE + "create view firms as table \"Firms\";",
            MODEL.formatted("tenant", "name").replace("'\"Firms\"'", "firms"));

    assertThat(adviceFor(guarded)).contains("Firms_rank_").doesNotContain("USING");
    assertThat(adviceFor(view)).isEmpty();
  }

  private static String adviceFor(Served served) {
    return served.provider().indexAdvice(served.model());
  }

  private static List<String> plansOf(Recorded engine, Map<String, ?> pick) throws SQLException {
    Picked.by(engine.served(), "reader", "firm", pick);
    return engine.plans();
  }
}
