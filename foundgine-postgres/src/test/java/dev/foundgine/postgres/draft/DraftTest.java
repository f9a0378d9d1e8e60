package dev.foundgine.postgres.draft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.model.Member;
import dev.foundgine.postgres.catalog.Catalogs;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.postgres.connection.Connections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DraftTest {
  @Test
  void namesBothEndsOfEachForeignKey() {
    var drafted =
        Drafted.from(
            """
            CREATE TABLE ports (id int PRIMARY KEY, code text UNIQUE);
            CREATE TABLE trip (id int PRIMARY KEY, src int REFERENCES ports, dst int REFERENCES ports);
            CREATE TABLE emp (id int PRIMARY KEY, boss int REFERENCES emp,
              port_code text REFERENCES ports (code), "HomePortID" int REFERENCES ports);
            CREATE TABLE badge (id int PRIMARY KEY REFERENCES emp);
            CREATE TABLE leg (trip_id int REFERENCES trip, n int, PRIMARY KEY (trip_id, n));
            CREATE TABLE log_entry (trip_id int, n int, FOREIGN KEY (trip_id, n) REFERENCES leg);
            """);

    assertThat(drafted.relationships("Trip"))
        .containsExactly(
            "srcPort one Ports src=id", "dstPort one Ports dst=id", "legs many Leg id=tripId");
    assertThat(drafted.relationships("Ports"))
        .containsExactly(
            "emps many Emp code=portCode",
            "empsByHomePort many Emp id=homePortId",
            "tripsBySrc many Trip id=src",
            "tripsByDst many Trip id=dst");
    assertThat(drafted.relationships("Emp"))
        .containsExactly(
            "bossEmp one Emp boss=id",
            "port one Ports portCode=code",
            "homePort one Ports homePortId=id",
            "badge one Badge id=id",
            "emps many Emp id=boss");
    assertThat(drafted.relationships("Leg"))
        .containsExactly("trip one Trip tripId=id", "logEntries many LogEntry tripId=tripId,n=n");
    assertThat(drafted.relationships("LogEntry")).containsExactly("leg one Leg tripId=tripId,n=n");
  }

  @Test
  void crossesOnlyPureLinkTables() {
    var drafted =
        Drafted.from(
            """
            CREATE TABLE song (id int PRIMARY KEY);
            CREATE TABLE category (id int PRIMARY KEY);
            CREATE TABLE filing (song_id int REFERENCES song, category_id int REFERENCES category,
              added timestamptz, PRIMARY KEY (song_id, category_id));
            CREATE TABLE chart (song_id int REFERENCES song, category_id int REFERENCES category,
              place int, PRIMARY KEY (song_id, category_id));
            """);

    assertThat(drafted.relationships("Song"))
        .filteredOn(relationship -> relationship.contains("through"))
        .containsExactly("categories through filings.category");
    assertThat(drafted.relationships("Category")).contains("songs through filings.song");
  }

  @Test
  void namesRelationshipsWhereWordsRunTogetherOrRepeat() {
    var drafted =
        Drafted.from(
            """
            CREATE TABLE person (personid int PRIMARY KEY);
            CREATE TABLE ticket_state (id int PRIMARY KEY);
            CREATE TABLE menus (id int PRIMARY KEY);
            CREATE TABLE alias (ownerid int REFERENCES person, state int REFERENCES ticket_state,
              menuid int REFERENCES menus);
            """);

    assertThat(drafted.relationships("Alias"))
        .map(relationship -> relationship.substring(0, relationship.indexOf(' ')))
        .containsExactly("owner", "ticketState", "menu");
    assertThat(drafted.relationships("Person"))
        .containsExactly("aliases many Alias personid=ownerid");
  }

  @Test
  void givesNoneOfSeveralCrossingsTheShortName() {
    var drafted =
        Drafted.from(
            """
            CREATE TABLE song (id int PRIMARY KEY);
            CREATE TABLE fan (id int PRIMARY KEY);
            CREATE TABLE ban (song_id int REFERENCES song, fan_id int REFERENCES fan);
            CREATE TABLE vote (song_id int REFERENCES song, fan_id int REFERENCES fan);
            """);

    assertThat(drafted.relationships("Fan"))
        .filteredOn(relationship -> relationship.contains("through"))
        .containsExactly("songsViaBans through bans.song", "songsViaVotes through votes.song");
  }

  @Test
  void givesTheGrantsThatAUserWhoMayReadNothingNeeds() {
    var url =
        EmbeddedDatabase.shared()
            .createDatabase("CREATE SCHEMA \"Sales\"; CREATE TABLE \"Sales\".deal (id int);");
    var catalog = Catalogs.at(Connections.asNewUser(url));

    assertThatThrownBy(() -> Draft.of(catalog, List.of(), null))
        .hasMessageEndingWith(
            "GRANT USAGE ON SCHEMA \"Sales\" TO \"%1$s\"; GRANT SELECT ON ALL TABLES IN SCHEMA \"Sales\" TO \"%1$s\";",
            catalog.user());
  }

  @Test
  void keepsAwkwardNamesApart() {
    var drafted =
        Drafted.from(
            """
            CREATE TABLE "Order" ("Id" int PRIMARY KEY, "group" text, "Ship To" text, "shipTo" text,
              ship_to text, "in" int, "2nd" int, "%" int, größe int, 名前 text, line_1 text);
            CREATE TABLE "order" ("Id" int PRIMARY KEY, caller_id int REFERENCES "Order");
            """);

    assertThat(drafted.entity("Order").table().name()).isEqualTo("order");
    assertThat(drafted.relationships("Order"))
        .containsExactly("callerOrder one Order2 callerId=id");
    assertThat(drafted.fields("Order2"))
        .containsExactly(
            "id Id",
            "group group",
            "shipTo2 Ship To",
            "shipTo3 shipTo",
            "shipTo ship_to",
            "inValue in",
            "_2nd 2nd",
            "column %",
            "größe größe",
            "名前 名前",
            "line1 line_1");
  }

  @Test
  void anyNamesAndCommentsComeBackUnchanged() {
    var random = new Random(7);
    var pieces =
        "a|A|_| |-|'|\"|\\|\n|\r|\t|#|: |{|[|,|*|!|$1|%s|.|1|null|in|_id|İ|ß|ǆ|é|e\u0301|名|🙂|𐐀|\u0085|\u2028|\u001b"
            .split("\\|", -1);
    var names =
        Stream.generate(
                () ->
                    random
                        .ints(1 + random.nextInt(3), 0, pieces.length)
                        .mapToObj(i -> pieces[i])
                        .collect(Collectors.joining()))
            .distinct()
            .limit(300)
            .toList();
    var script = new StringBuilder();
    for (int i = 0; i < names.size(); i += 3) {
      script.append(
          """
          CREATE TYPE enum%5$d AS ENUM ($x$%6$s $x$, '');
          CREATE TABLE %1$s (%2$s int PRIMARY KEY, %3$s int REFERENCES %4$s, stage enum%5$d);
          COMMENT ON TABLE %1$s IS $x$<%6$s>$x$;
          CREATE TABLE %2$s ();
          """
              .formatted(
                  Table.quote(names.get(i)),
                  Table.quote(names.get(i + 1)),
                  Table.quote(names.get(i + 2)),
                  Table.quote(names.get(random.nextInt(i / 3 + 1) * 3)),
                  i,
                  names.get(i)));
    }

    var entities = Drafted.from(script.toString()).model().entities().all();

    assertThat(entities)
        .hasSize(100)
        .allSatisfy(
            entity -> {
              var name = entity.table().name();
              assertThat(entity.declaration().description()).isEqualTo("<" + name + ">");
              assertThat(entity.stored("stage").vocabulary().values())
                  .containsExactly(name + " ", "");
            });
  }

  @Test
  void tellsSchemasApart() {
    var catalog =
        Catalogs.after(
            """
            CREATE SCHEMA a; CREATE SCHEMA b;
            CREATE TABLE a.org (id int PRIMARY KEY);
            CREATE TABLE b.org (id int PRIMARY KEY);
            CREATE TABLE b.site (org_id int REFERENCES b.org, payer_id int REFERENCES a.org, n int);
            """);

    var all = Drafted.from(catalog, null);
    var onlyB = Drafted.from(catalog, null, "B");

    assertThat(all.relationships("Site"))
        .containsExactly("org one BOrg orgId=id", "payer one AOrg payerId=id");
    assertThat(onlyB.draft().entities()).containsExactly("Org", "Site");
    assertThat(onlyB.draft().skipped())
        .containsExactly("the foreign key b.site (payer_id): a.org is not in the draft.");
    assertThatThrownBy(() -> Draft.of(catalog, List.of("sales"), null))
        .isInstanceOf(DraftException.class)
        .hasMessageContaining("Use one of: a, b.");
  }

  @Test
  void draftsEveryKindOfTableAndSaysWhatItLeftOut() {
    var url =
        EmbeddedDatabase.shared()
            .createDatabase(
                """
                CREATE TABLE shop (id int PRIMARY KEY, code text UNIQUE);
                CREATE TABLE sale (day date, shop_id int) PARTITION BY LIST (day);
                CREATE TABLE sale_rest PARTITION OF sale (FOREIGN KEY (shop_id) REFERENCES shop) DEFAULT;
                CREATE TABLE till (maybe int UNIQUE, serial int NOT NULL UNIQUE);
                CREATE TABLE old_shop () INHERITS (shop);
                CREATE VIEW open_shop AS SELECT id FROM shop;
                CREATE MATERIALIZED VIEW total AS SELECT id FROM shop;
                CREATE UNIQUE INDEX ON total (id);
                CREATE MATERIALIZED VIEW later AS SELECT 1 AS n WITH NO DATA;
                GRANT SELECT ON ALL TABLES IN SCHEMA public TO public;
                CREATE TABLE payroll (id int);
                CREATE TABLE clerk (id int PRIMARY KEY, name text, pay int);
                GRANT SELECT (name) ON clerk TO public;
                """);

    var drafted = Drafted.from(Catalogs.at(Connections.asNewUser(url)), null);

    assertThat(drafted.model().entities().all())
        .map(entity -> entity + " " + entity.key().stream().map(Member::name).toList())
        .containsExactly(
            "Clerk []",
            "OldShop []",
            "OpenShop []",
            "Sale []",
            "Shop [id]",
            "Till [serial]",
            "Total [id]");
    assertThat(drafted.relationships("Sale")).containsExactly("shop one Shop shopId=id");
    assertThat(drafted.draft().skipped())
        .map(line -> line.replaceAll("u\\p{XDigit}{32}", "guest"))
        .containsExactly(
            "public.sale_rest: a partition is read through its table.",
            "public.later: the materialized view is not populated; REFRESH it first.",
            "public.payroll: guest has no SELECT privilege.",
            "public.clerk (id, pay): guest has no SELECT privilege.");
  }

  @Test
  void saysWhichTextsAreRanges() {
    var drafted = Drafted.from("CREATE TABLE stays (nights daterange, note text)");

    assertThat(drafted.model().entities().all().iterator().next().members(Member.Stored.class))
        .map(field -> field.declaration().description())
        .containsExactly("A daterange, which 'contains' the values within it.", null);
  }

  @Test
  void guessesLabels() {
    var drafted =
        Drafted.from(
            """
            CREATE TABLE account (password text, company text);
            CREATE TABLE cities (city text, code text);
            CREATE TABLE crm_teams (team_name text, code text);
            CREATE TABLE products (product_name text, title text);
            CREATE TABLE reset_codes (code text);
            CREATE TABLE staff (title text, first_name text, last_name text);
            CREATE TABLE users (email text, login text);
            """);

    assertThat(drafted.model().entities().all())
        .map(entity -> entity.label().map(Member::name).orElse("none"))
        .containsExactly("none", "city", "teamName", "productName", "none", "fullName", "login");
    assertThat(drafted.model().actors()).isEmpty();
  }

  @Test
  void draftsFiveHundredTables() {
    var script =
        IntStream.range(0, 500)
            .mapToObj(
                i ->
                    "CREATE TABLE t%d (id int PRIMARY KEY, up_id int REFERENCES t%d);"
                        .formatted(i, i / 2))
            .collect(Collectors.joining());

    var drafted = Drafted.from(script);

    assertThat(drafted.draft().entities()).hasSize(500);
    assertThat(drafted.relationships("T7"))
        .containsExactly("up one T3 upId=id", "t14 many T14 id=upId", "t15 many T15 id=upId");
  }
}
