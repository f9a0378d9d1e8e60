package dev.foundgine.postgres.picks;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.postgres.reads.Served;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Members and their skills, drawn from a seed, with all that makes a pick hard: ids that repeat
 * between tenants, a composite key, namesakes, ties, a row rule, and masked and computed labels.
 */
record Guild(Served served, Random random) {
  static final List<String> ACTORS = List.of("local", "auditor");
  static final List<String> RESOURCES = List.of("member", "person", "alias");
  static final int CHAPTERS = 2;
  static final int NUMBERS = 12;

  private static final List<String> WORDS =
      List.of(
          "Ann", "Anne", "Berg", "Bérg", "Castellanos", "Dunn", "O'Dunn", "Eriksson", "van Eyck");

  private static final String SCHEMA =
      """
      create table members (
        tenant text, chapter int, number int, given text, family text, nickname text,
        listed bool not null, open bool not null, points int, primary key (tenant, chapter, number));
      create table skills (tenant text, id int, public bool not null, primary key (tenant, id));
      create table badges (
        id serial primary key, tenant text, chapter int, number int, skill_id int, worth int);
      """;

  private static final String MEMBER =
      """
        %s:
          table: members
          key: [chapter, number]
          tenant: tenant
          label: %s
          summary: [points]
          fields:
            tenant: text
            chapter: int
            number: int
            given: text
            family: text
            nickname: text
            listed: bool
            open: bool
            points: int
            fullName: {type: text, is: "given + ' ' + family"}
          relationships:
            badges: {many: Badge, join: {chapter: chapter, number: number}}
            skills: {through: [badges, skill]}
          rankings:
            top: {by: points desc, margin: 0.2}
            proven: {by: "sum(badges.worth) desc", margin: 0.2}
      """;

  private static final String MODEL =
      "version: 1\nentities:\n"
          + MEMBER.formatted("Member", "family")
          + MEMBER.formatted("Person", "fullName")
          + MEMBER.formatted("Alias", "nickname")
          + """
            Skill:
              table: skills
              key: [id]
              tenant: tenant
              fields: {tenant: text, id: int, public: bool}
            Badge:
              table: badges
              key: [id]
              tenant: tenant
              fields: {id: int, tenant: text, chapter: int, number: int, skillId: int, worth: int}
              relationships:
                skill: {one: Skill, join: {skillId: id}}
          roles:
            local:
              read:
                Member: {fields: [all, {nickname: {when: open}}], where: listed}
                Person: {fields: [all, {nickname: {when: open}}], where: listed}
                Alias: {fields: [all, {nickname: {when: open}}], where: listed}
                Skill: {fields: all, where: public}
                Badge: {fields: all, where: "worth < 100"}
            auditor:
              allTenants: true
              read:
                Member: {fields: [all, {nickname: {when: open}}], where: listed}
                Person: {fields: [all, {nickname: {when: open}}], where: listed}
                Alias: {fields: [all, {nickname: {when: open}}], where: listed}
                Skill: {fields: all, where: public}
                Badge: {fields: all, where: "worth < 100"}
          actors:
            local: {role: local, tenant: a}
            auditor: {role: auditor}
          """;

  static Guild of(long seed, boolean trigrams) {
    var guild =
        new Guild(
            Databases.of((trigrams ? Directory.WITH_TRIGRAMS : "") + SCHEMA, MODEL),
            new Random(seed));
    guild.execute(
        guild.members("a", 0, true)
            + guild.members("b", 0, true)
            + "insert into skills select t, i, i < 6 from unnest('{a,b}'::text[]) t, generate_series(0, 8) i;"
            + guild.badges("a", 0, 0)
            + guild.badges("b", 0, 0));
    return guild;
  }

  void execute(String sql) {
    EmbeddedDatabase.shared().execute(served.url(), sql);
  }

  /** Members whose numbers start at {@code from}. */
  String members(String tenant, int from, boolean listed) {
    return IntStream.range(0, CHAPTERS * NUMBERS)
        .mapToObj(
            i ->
                "('%s', %d, %d, %s, %s, %s, %b, %b, nullif(%d, 0))"
                    .formatted(
                        tenant,
                        i / NUMBERS,
                        from + i % NUMBERS,
                        Served.literal(words(1)),
                        Served.literal(words(1 + random.nextInt(3))),
                        Served.literal(words(1 + random.nextInt(2))),
                        listed,
                        random.nextBoolean(),
                        random.nextInt(30)))
        .collect(Collectors.joining(", ", "insert into members values ", ";"));
  }

  /** Badges of the members whose numbers start at {@code from}. */
  String badges(String tenant, int from, int leastWorth) {
    return IntStream.range(0, 50)
        .mapToObj(
            i ->
                "('%s', %d, %d, %d, %d)"
                    .formatted(
                        tenant,
                        random.nextInt(CHAPTERS),
                        from + random.nextInt(NUMBERS),
                        random.nextInt(9),
                        leastWorth + random.nextInt(10)))
        .collect(
            Collectors.joining(
                ", ",
                "insert into badges (tenant, chapter, number, skill_id, worth) values ",
                ";"));
  }

  /** A pick of any kind. */
  Map<String, Object> anyPick() {
    var name = words(1 + random.nextInt(2));
    int cut = random.nextInt(name.length());
    var pick =
        new HashMap<String, Object>(
            switch (random.nextInt(7)) {
              case 0 -> Map.of("name", name);
              case 1 -> Map.of("name", name.substring(0, cut) + name.substring(cut + 1));
              case 2 -> Map.of("name", name.substring(0, Math.min(2, cut + 1)));
              case 3 ->
                  Map.of("name", "that fellow who is possibly known simply by the word " + name);
              case 4 -> Map.of("rank", "top");
              case 5 -> Map.of("rank", "proven");
              default -> Map.of("similarTo", anyKey(), "via", "skills");
            });
    if (random.nextInt(3) == 0) {
      pick.put("where", Map.of("chapter", random.nextInt(CHAPTERS)));
    }
    return pick;
  }

  <T> T anyOf(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  private Map<String, Object> anyKey() {
    var key =
        new HashMap<String, Object>(
            Map.of("chapter", random.nextInt(CHAPTERS), "number", random.nextInt(NUMBERS + 2)));
    if (random.nextInt(3) > 0) {
      key.put("tenant", "a");
    }
    return key;
  }

  private String words(int count) {
    return Stream.generate(() -> anyOf(WORDS)).limit(count).collect(Collectors.joining(" "));
  }
}
