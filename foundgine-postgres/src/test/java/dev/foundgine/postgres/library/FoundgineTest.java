package dev.foundgine.postgres.library;

import static dev.foundgine.client.Where.all;
import static dev.foundgine.client.Where.and;
import static dev.foundgine.client.Where.between;
import static dev.foundgine.client.Where.contains;
import static dev.foundgine.client.Where.eq;
import static dev.foundgine.client.Where.expr;
import static dev.foundgine.client.Where.gt;
import static dev.foundgine.client.Where.gte;
import static dev.foundgine.client.Where.has;
import static dev.foundgine.client.Where.in;
import static dev.foundgine.client.Where.is;
import static dev.foundgine.client.Where.keyed;
import static dev.foundgine.client.Where.lt;
import static dev.foundgine.client.Where.lte;
import static dev.foundgine.client.Where.named;
import static dev.foundgine.client.Where.ne;
import static dev.foundgine.client.Where.none;
import static dev.foundgine.client.Where.not;
import static dev.foundgine.client.Where.notIn;
import static dev.foundgine.client.Where.or;
import static dev.foundgine.client.Where.ranked;
import static dev.foundgine.client.Where.some;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.builder.ModelBuilder;
import dev.foundgine.builder.RoleBuilder;
import dev.foundgine.client.Intent;
import dev.foundgine.client.Records;
import dev.foundgine.client.Where;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Limit;
import dev.foundgine.model.ModelException;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.connection.Logins;
import dev.foundgine.syntax.Json;
import java.math.BigDecimal;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FoundgineTest {
  enum Mood {
    CALM,
    VERY_CROSS
  }

  record Thing(
      int id,
      String name,
      long big,
      BigDecimal price,
      double weight,
      boolean sold,
      LocalDate day,
      LocalTime at,
      LocalDateTime made,
      Instant seen,
      Duration lasts,
      UUID code,
      Mood mood,
      List<String> tags,
      Map<String, Object> extra) {}

  record Id(int id) {}

  record Box(int id, String name, List<Id> items) {}

  private static final Caller ANN = new Caller("ann", "owner", null);
  private static String url;
  private static Foundgine foundgine;
  private static Session ann;

  private static ModelBuilder model() {
    return new ModelBuilder()
        .entity(
            "Thing",
            "things",
            thing ->
                thing
                    .key("id")
                    .field("id", Type.INT)
                    .field("name", Type.TEXT)
                    .field("big", Type.LONG)
                    .field("price", Type.DECIMAL)
                    .field("weight", Type.FLOAT)
                    .field("sold", Type.BOOL)
                    .field("day", Type.DATE)
                    .field("at", Type.TIME)
                    .field("made", Type.TIMESTAMP)
                    .field("seen", Type.INSTANT)
                    .field("lasts", Type.INTERVAL)
                    .field("code", Type.UUID)
                    .field("mood", Type.TEXT)
                    .field("tags", Type.TEXT.asArray())
                    .field("extra", Type.JSON))
        .entity(
            "Box",
            "boxes",
            box ->
                box.key("id")
                    .label("name")
                    .field("id", Type.INT)
                    .field("name", Type.TEXT)
                    .many("items", "Item", "id", "boxId")
                    .predicate("first", "id == 1")
                    .ranking("fullest", "size(items) desc"))
        .entity(
            "Item",
            "items",
            item ->
                item.key("id")
                    .field("id", Type.INT)
                    .field("boxId", Type.INT)
                    .one("box", "Box", "boxId", "id"))
        .role("owner", RoleBuilder::unrestricted)
        .role(
            "packer",
            role ->
                role.read("Box").write("Box", box -> box.update("name").approval("true", "owner")))
        .capability(
            "box",
            Intent.query("box").select("id").where(eq("id", "$id")),
            it -> it.argument("id", Type.INT))
        .limit(Limit.MAX_ROWS, 3);
  }

  @BeforeAll
  static void open() {
    url =
        EmbeddedDatabase.shared()
            .createDatabase(
                """
                create table things (id int primary key, name text, big bigint, price numeric,
                  weight float8, sold bool, day date, at time, made timestamp, seen timestamptz,
                  lasts interval, code uuid, mood text, tags text[], extra jsonb);
                create table boxes (id int primary key, name text);
                create table items (id int primary key, box_id int references boxes);
                insert into boxes values (1, 'Red'), (2, 'Green'), (3, null);
                insert into items select n, case when n < 7 then 1 else 2 end from generate_series(1, 7) n;
                """);
    foundgine = Foundgine.open(Logins.forEngine(url, model().build()), model().build());
    ann = foundgine.as(ANN);
  }

  @AfterAll
  static void close() {
    foundgine.close();
  }

  @Test
  void aRecordComesBackAsItWasWritten() {
    var thing =
        new Thing(
            1,
            "it's \"ü\"",
            Long.MAX_VALUE,
            new BigDecimal("12345678901234567.89"),
            0.1,
            true,
            LocalDate.of(2026, 2, 28),
            LocalTime.of(9, 30),
            LocalDateTime.of(2026, 2, 28, 9, 30),
            Instant.parse("2026-02-28T09:30:00.000001Z"),
            Duration.ofMillis(-90_061_500),
            new UUID(1, 2),
            Mood.VERY_CROSS,
            List.of("a,b", ""),
            Map.of("k", List.of(1)));

    assertThat(ann.list(Intent.create("thing", thing).idempotencyKey("whole"), Thing.class))
        .containsExactly(thing);
    assertThat(
            ann.list(
                Intent.query("thing").where(eq("seen", thing.seen()), eq("mood", thing.mood())),
                Thing.class))
        .containsExactly(thing);
  }

  static Stream<Arguments> filters() {
    return Stream.of(
        Arguments.of(eq("name", null), List.of(3)),
        Arguments.of(ne("name", "Red"), List.of(2, 3)),
        Arguments.of(or(lt("id", 2), gte("id", 3)), List.of(1, 3)),
        Arguments.of(and(gt("id", 1), lte("id", 2)), List.of(2)),
        Arguments.of(in("id", List.of()), List.of()),
        Arguments.of(notIn("id", Set.of(1)), List.of(2, 3)),
        Arguments.of(between("id", 2, 3), List.of(2, 3)),
        Arguments.of(contains("name", "ee"), List.of(2)),
        Arguments.of(not(is("first")), List.of(2, 3)),
        Arguments.of(expr("id * 2 == 4"), List.of(2)),
        Arguments.of(some("items", has("box", eq("name", "Green"))), List.of(2)),
        Arguments.of(none("items", eq("id", 7)), List.of(1, 3)),
        Arguments.of(all("items", gt("id", 1)), List.of(2, 3)),
        Arguments.of(named("green"), List.of(2)),
        Arguments.of(keyed(3), List.of(3)),
        Arguments.of(ranked("fullest"), List.of(1)),
        Arguments.of(ranked("fullest", gt("id", 1)), List.of(2)));
  }

  @ParameterizedTest
  @MethodSource
  void filters(Where filter, List<Integer> ids) {
    assertThat(ann.list(Intent.query("box").where(filter).orderBy("id"), Id.class))
        .map(Id::id)
        .isEqualTo(ids);
  }

  @Test
  void listFollowsPagesUnlessItHasALimit() {
    var items = Intent.query("item").orderBy("id");

    assertThat(ann.list(items, Id.class)).map(Id::id).containsExactly(1, 2, 3, 4, 5, 6, 7);
    assertThat(ann.list(items.limit(2), Id.class)).hasSize(2);
    var next = ann.page(items.limit(2), Id.class).next();
    assertThat(ann.page(items.limit(2).after(next), Id.class).rows())
        .map(Id::id)
        .containsExactly(3, 4);
  }

  @Test
  void nestsAndTotals() {
    record Total(String boxName, long n) {}

    assertThat(ann.list(Intent.query("box").where(eq("id", 2)), Box.class))
        .containsExactly(new Box(2, "Green", List.of(new Id(7))));
    assertThat(
            ann.list(
                Intent.query("item")
                    .groupBy("box.name")
                    .aggregate("n", "count()")
                    .having(gt("n", 1)),
                Total.class))
        .containsExactly(new Total("Red", 6));
  }

  @Test
  void aBatchPassesValuesOn() {
    var answer =
        ann.execute(
            Intent.batch(
                    Intent.create("box").value("id", 9).named("b"),
                    Intent.create("item")
                        .value("id", 99)
                        .value("boxId", Intent.from("b", "id"))
                        .select("boxId")
                        .named("i"))
                .idempotencyKey("batch")
                .dryRun());

    assertThat(answer.text()).contains("\"status\":\"ok\"", "\"boxId\":9");
  }

  @Test
  void anotherActorDecidesAnApproval() {
    var packer = foundgine.as(new Caller("pat", "packer", null));
    var write = Intent.update("box").where(eq("id", 1)).set("name", "Red").idempotencyKey("rename");
    var id = (String) Json.asObject(packer.execute(write).toMap().get("approval")).get("id");

    assertThat(ann.approvals().text()).contains(id);
    assertThat(packer.approve(id).status()).isEqualTo(Status.DENIED);
    assertThat(ann.approve(id).status()).isEqualTo(Status.OK);
    assertThat(packer.execute(write).status()).isEqualTo(Status.OK);
  }

  @Test
  void aRefusalIsAnAnswerOrAnException() {
    var stranger = foundgine.as(new Caller("sam", "no such role", null));

    assertThat(stranger.execute(Intent.query("box")).status()).isEqualTo(Status.DENIED);
    assertThat(ann.execute("{").status()).isEqualTo(Status.INVALID);
    assertThatThrownBy(() -> ann.list(Intent.query("bax"), Id.class))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("Did you mean");
  }

  @Test
  void whatFollowsAFutureMayBlock() {
    var answer =
        ann.pageAsync(Intent.query("item").orderBy("id").limit(1), Id.class)
            .thenApply(page -> ann.invoke("box", page.rows().getFirst()));

    assertThat(Records.rows(answer.join(), Id.class)).containsExactly(new Id(1));
  }

  @Test
  void cancellingOrInterruptingEndsTheStatement() throws Exception {
    try (var holder = EmbeddedDatabase.shared().connect(url)) {
      holder.setAutoCommit(false);
      holder.createStatement().execute("lock table things");

      var future = ann.executeAsync(Intent.query("thing"));
      awaitWaiting(holder, 1);
      future.cancel(true);
      awaitWaiting(holder, 0);

      var failure = new AtomicReference<Throwable>();
      var thread =
          Thread.ofVirtual()
              .uncaughtExceptionHandler((ended, thrown) -> failure.set(thrown))
              .start(() -> ann.execute(Intent.query("thing")));
      awaitWaiting(holder, 1);
      thread.interrupt();
      thread.join();
      awaitWaiting(holder, 0);
      assertThat(failure.get()).isInstanceOf(CancellationException.class);
    }
  }

  @Test
  void aModelThatDoesNotFitLeavesTheOldOneInForce() {
    var unfit = model().entity("Lid", "lids", lid -> lid.key("id").field("id", Type.INT)).build();
    var guest = new Caller("gus", "guest", null);
    var other = Foundgine.open(url, model().build());
    try (other) {
      assertThatThrownBy(() -> other.replace(unfit))
          .isInstanceOf(ModelException.class)
          .hasMessageContainingAll("FoundgineTest.java:", "lids");
      assertThat(other.as(ANN).list(Intent.query("box"), Id.class)).hasSize(3);

      other.replace(model().role("guest", role -> role.read("Box")).build());
      assertThat(other.as(guest).list(Intent.query("box"), Id.class)).hasSize(3);
    }

    other.close();
    assertThatThrownBy(() -> other.as(ANN).capabilities()).hasMessageContaining("closed");
  }

  /** Fails well before the statement's own timeout could end it. */
  private static void awaitWaiting(Connection connection, int statements) throws Exception {
    for (int look = 0; look < 300; look++) {
      try (var locks =
          connection
              .createStatement()
              .executeQuery(
                  "select count(*) from pg_locks where relation = 'things'::regclass and not granted")) {
        if (locks.next() && locks.getInt(1) == statements) {
          return;
        }
      }
      Thread.sleep(20);
    }
    throw new AssertionError("Expected " + statements + " waiting statements.");
  }
}
