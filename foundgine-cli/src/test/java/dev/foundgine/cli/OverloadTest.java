package dev.foundgine.cli;

import static dev.foundgine.cli.Strained.EXECUTE;
import static dev.foundgine.cli.Strained.QUICK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Shedding and fairness. It prints times for {@code bench/overload}, and asserts none. */
class OverloadTest {
  private static final int SECONDS = Integer.getInteger("overload.seconds", 3);
  private static final int SHAPES = Integer.getInteger("overload.shapes", 640);
  private static final int FLOODERS = 8;
  private static final int BYSTANDER = FLOODERS;

  /** Fifteen connections, at five naps a second each. */
  private static final int CAPACITY = 75;

  private static final String NAP = "{\"resource\": \"nap\"}";

  private static Strained server;

  private record Timed(Strained.Reply reply, double millis) {}

  @BeforeAll
  static void start() throws IOException {
    var compilers =
        Boolean.getBoolean("overload.figures") ? "-XX:TieredStopAtLevel=4" : Launched.QUICK_START;
    server = new Strained("", compilers);
  }

  @AfterEach
  void recovers() throws IOException {
    server.assertHealthy();
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
  }

  @Test
  void shedsTenTimesItsCapacityAndServesAnotherActor() throws IOException {
    var calm =
        IntStream.range(0, 100 * SECONDS).mapToObj(i -> timed(BYSTANDER, QUICK).join()).toList();
    var flood = new ArrayList<CompletableFuture<Timed>>();
    var other = new ArrayList<CompletableFuture<Timed>>();
    int rate = 10 * CAPACITY;
    long start = System.nanoTime();
    for (int i = 0; i < rate * SECONDS; i++) {
      LockSupport.parkNanos(start + TimeUnit.SECONDS.toNanos(i) / rate - System.nanoTime());
      flood.add(timed(i % FLOODERS, NAP));
      if (i % 50 == 0 && (other.isEmpty() || other.getLast().isDone())) {
        other.add(timed(BYSTANDER, QUICK));
      }
    }
    var all = flood.stream().map(CompletableFuture::join).toList();
    var beside = other.stream().map(CompletableFuture::join).toList();
    var shed = ending(all, "overloaded", "concurrentRequests");

    System.out.printf("overload: offered: %d in %d s%n", all.size(), SECONDS);
    print("served", ending(all, "ok"));
    print("shed", shed);
    print("timed out", ending(all, "timeout"));
    print("another actor, before", calm);
    print("another actor, meanwhile", beside);
    System.out.printf("overload: peak resident size: %d MB%n", server.megabytes("VmHWM"));
    assertThat(ending(all, "ok", "overloaded", "concurrentRequests", "timeout")).hasSameSizeAs(all);
    assertThat(ending(all, "ok")).isNotEmpty();
    assertThat(shed).isNotEmpty().allMatch(each -> each.reply().saysWhenToRetry());
    assertThat(beside).extracting(each -> each.reply().outcome()).containsOnly("ok");
    assertThat(server.ask(0, NAP).outcome()).isEqualTo("ok");
  }

  @Test
  void blockedReadsLeaveRoomForOthers() throws SQLException, InterruptedException {
    assertOthersPass("LOCK gates", 14, i -> "{\"resource\": \"gate\"}");
  }

  @Test
  void blockedWritesLeaveRoomForOthers() throws SQLException, InterruptedException {
    assertOthersPass("SELECT FROM notes WHERE id = 1 FOR UPDATE", 1, i -> update(1));
  }

  private static void assertOthersPass(String lock, int sessions, IntFunction<String> blocked)
      throws SQLException, InterruptedException {
    assertThat(server.ask(BYSTANDER, update(2)).outcome()).isEqualTo("ok");
    List<CompletableFuture<Timed>> stuck;
    try (var locker = EmbeddedDatabase.shared().connect(Strained.URL)) {
      locker.createStatement().execute("BEGIN; " + lock);
      stuck = IntStream.range(0, 40).mapToObj(i -> timed(0, blocked.apply(i))).toList();
      Strained.awaitBlocked(sessions);

      assertThat(server.ask(BYSTANDER, QUICK).outcome()).isEqualTo("ok");
      assertThat(server.ask(BYSTANDER, update(2)).outcome()).isEqualTo("ok");
      assertThat(stuck).anyMatch(each -> !each.isDone());
    }
    assertThat(ending(stuck.stream().map(CompletableFuture::join).toList(), "ok")).isNotEmpty();
  }

  @Test
  void keepsOnlySoManyOfEndlessShapes() throws IOException {
    int atOnce = 32;
    var sizes = new ArrayList<Long>();
    for (int done = 0; done < SHAPES; done += atOnce) {
      var replies =
          IntStream.range(done, done + atOnce)
              .mapToObj(
                  i ->
                      timed(
                          0,
                          """
                          {"resource": "item", "select": ["name", {"c%d": "id + %d"}], "where": {"id": %s}}"""
                              .formatted(i, i, i % 2 == 0 ? "1" : "{\"lt\": 3}")))
              .toList();
      assertThat(replies).extracting(each -> each.join().reply().outcome()).containsOnly("ok");
      if ((done + atOnce) * 10L / SHAPES > sizes.size()) {
        sizes.add(server.megabytes("VmRSS"));
      }
    }
    System.out.printf("overload: resident MB after each tenth of %d shapes: %s%n", SHAPES, sizes);
  }

  private static String update(int id) {
    return Strained.write(
        """
        "operation": "update", "resource": "note", "where": {"id": %d}, "set": {"body": "new"}"""
            .formatted(id));
  }

  private static CompletableFuture<Timed> timed(int actor, String intent) {
    long start = System.nanoTime();
    return server
        .post(actor, EXECUTE, intent)
        .thenApply(reply -> new Timed(reply, (System.nanoTime() - start) / 1e6));
  }

  private static List<Timed> ending(List<Timed> all, String... outcomes) {
    return all.stream().filter(each -> List.of(outcomes).contains(each.reply().outcome())).toList();
  }

  private static void print(String name, List<Timed> some) {
    var millis = some.stream().mapToDouble(Timed::millis).sorted().toArray();
    System.out.printf(
        "overload: %s: %d%s%n",
        name,
        millis.length,
        millis.length == 0
            ? ""
            : ", median %.1f ms, p99 %.1f ms"
                .formatted(millis[millis.length / 2], millis[millis.length * 99 / 100]));
  }
}
