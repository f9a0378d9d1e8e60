package dev.foundgine.bench.targets;

import dev.foundgine.bench.harness.BenchException;
import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.Door.Kind;
import dev.foundgine.bench.harness.Rows;
import dev.foundgine.bench.harness.Samples;
import dev.foundgine.bench.harness.Schedule;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/** The round trip of a shape's first request, beside that of its later ones, one at a time. */
final class NewShapes {
  /** Few enough that every cache, the database's included, keeps them all. */
  private static final int BATCH = 20;

  /** Before it counts as cached, a statement has to be prepared on each connection that runs it. */
  private static final int REPEATS = 5;

  private final Door door;
  private final Shapes shapes;
  private long next;

  private NewShapes(Door door, Shapes shapes) {
    this.door = door;
    this.shapes = shapes;
  }

  static List<Line> run(Rig rig) throws Exception {
    var door = rig.shopDoor(Kind.FOUNDGINE_HTTP);
    var tenant = rig.shop().tenant();
    var schedule = rig.schedule();
    var point = new NewShapes(door, Shapes.ofPoint(tenant));
    var nested = new NewShapes(door, Shapes.ofNested(tenant));
    point.warmUp(schedule.warmUp());
    nested.warmUp(schedule.warmUp().dividedBy(2));
    return List.of(point.measure("point", schedule), nested.measure("nested", schedule));
  }

  private void warmUp(Duration duration) throws IOException {
    for (var end = Instant.now().plus(duration); Instant.now().isBefore(end); ) {
      var batch = batch();
      send(batch, new Samples());
      send(batch, new Samples());
    }
  }

  private Line measure(String read, Schedule schedule) throws IOException {
    var fresh = new Samples();
    var cached = new Samples();
    var end = Instant.now().plus(schedule.slice());
    for (int round = 0; round < schedule.rounds() || Instant.now().isBefore(end); round++) {
      var batch = batch();
      var first = send(batch, fresh);
      for (int repeat = 0; repeat < REPEATS; repeat++) {
        send(batch, new Samples());
      }
      requireSame(first, send(batch, cached));
    }
    return Line.millis(
        read + " read of a new shape", fresh, "cached", cached, Target.atMost(3, "×"));
  }

  private List<String> batch() {
    return Stream.generate(() -> shapes.intent(next++)).limit(BATCH).toList();
  }

  private List<byte[]> send(List<String> intents, Samples millis) throws IOException {
    var answers = new ArrayList<byte[]>();
    for (var intent : intents) {
      long start = System.nanoTime();
      answers.add(door.post(intent));
      millis.add(Samples.millisSince(start));
    }
    return answers;
  }

  /** Also proves that the shapes had plans of their own. */
  private static void requireSame(List<byte[]> first, List<byte[]> later) {
    var plans = new HashSet<String>();
    for (int index = 0; index < BATCH; index++) {
      var answer = Rows.JSON.readTree(first.get(index));
      var data = answer.path("data");
      if (data.isEmpty() || !data.equals(Rows.JSON.readTree(later.get(index)).path("data"))) {
        throw new BenchException("A new shape returned no rows, or other rows than it did later.");
      }
      plans.add(answer.at("/evidence/planFingerprint").asString());
    }
    if (plans.size() < BATCH) {
      throw new BenchException("Two shapes that should differ have one plan.");
    }
  }
}
