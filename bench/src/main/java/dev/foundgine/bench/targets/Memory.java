package dev.foundgine.bench.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.bench.harness.BenchException;
import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.Door.Kind;
import dev.foundgine.bench.harness.Programs;
import dev.foundgine.bench.harness.Samples;
import dev.foundgine.bench.harness.Service;
import dev.foundgine.bench.harness.Side;
import dev.foundgine.bench.harness.Table;
import dev.foundgine.bench.harness.Workload;
import dev.foundgine.bench.harness.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The heap and the resident size of Foundgine's servers. */
record Memory(Rig rig) {
  private static final Target RESIDENT = Target.atMost(300, " MB");
  private static final Pattern HEAP = Pattern.compile("-XX:MaxHeapSize=(\\d+)");

  /** The JDK keeps five idle connections to a server, so more senders would reconnect. */
  private static final int SENDERS = 4;

  private static final double SHAPES_A_SECOND = 1_000_000 / 600.0;
  private static final int SPANS = 5;

  /** The worst of every server that the run has loaded, the shop's with all of its reads. */
  List<Line> peaks() throws Exception {
    long failures = 0;
    for (var read : Workload.load("headline.yaml", List.of())) {
      var side = Side.of(rig.shopDoor(Kind.FOUNDGINE_MCP), read, rig.shop().tenant());
      failures += side.load().run(Side.wholeSeconds(rig.schedule().finer().slice())).failures();
    }
    var heap = new Samples();
    var resident = new Samples();
    for (var server : rig.ourServers()) {
      resident.add(server.megabytes("VmHWM"));
      Workspace.progress(
          "The server '%s' peaked at %.0f MB.".formatted(server.name(), server.megabytes("VmHWM")));
      heap.add(heapLimit(server));
    }
    return List.of(
        Line.alone(
                "the heap that every workload ran in", heap.max(), " MB", Target.atMost(256, " MB"))
            .failing(failures),
        Line.alone("peak resident size of any server", resident.max(), " MB", RESIDENT));
  }

  private static double heapLimit(Service server) throws IOException {
    var flags =
        Programs.output(
            new ProcessBuilder(
                Programs.ofJdk("jcmd"), Long.toString(server.process().pid()), "VM.flags"));
    var limit = HEAP.matcher(flags);
    if (!limit.find()) {
      throw new BenchException("jcmd gave no heap limit:\n" + flags);
    }
    return Long.parseLong(limit.group(1)) / (double) (1 << 20);
  }

  /** Sends a new shape in every request, as fast as a fresh server answers. */
  List<Line> soak(Duration duration) throws Exception {
    rig.saveClasses();
    var shapes = Shapes.ofPoint(rig.shop().tenant());
    var sent = new AtomicLong();
    var failures = new AtomicLong();
    var spans = Stream.generate(Samples::new).limit(SPANS).toList();
    try (var server = Service.foundgine("soak", rig.shop());
        var senders = Executors.newFixedThreadPool(SENDERS)) {
      var door = new Door(Kind.FOUNDGINE_HTTP, server);
      var end = Instant.now().plus(duration);
      for (int sender = 0; sender < SENDERS; sender++) {
        senders.execute(
            () -> {
              while (Instant.now().isBefore(end) && server.process().isAlive()) {
                if (!hasRow(door, shapes.intent(sent.getAndIncrement()))) {
                  failures.incrementAndGet();
                }
              }
            });
      }
      for (var span : spans) {
        for (int sample = 0; sample < 20; sample++) {
          Thread.sleep(duration.dividedBy(20L * SPANS));
          span.add(server.megabytes("VmRSS"));
        }
        Workspace.progress("%,d shapes, %.0f MB.".formatted(sent.get(), span.median()));
      }

      var work = duration.toSeconds() + " s of new shapes: ";
      // The first fifth is for the heap, the caches and the compiled code to fill.
      double early = spans.get(1).median();
      double late = spans.getLast().median();
      return List.of(
          Line.alone(
                  work + "shapes answered",
                  (double) (sent.get() - failures.get()),
                  "",
                  Target.atLeast((double) Math.round(duration.toSeconds() * SHAPES_A_SECOND), ""))
              .failing(failures.get()),
          Line.alone(work + "peak resident size", server.megabytes("VmHWM"), " MB", RESIDENT),
          new Line(
              work + "last fifth",
              Table.figure(late, 0) + " MB",
              Table.figure(early, 0) + " MB, second fifth",
              late / early,
              Target.atMost(1.05, "×"),
              "",
              0));
    }
  }

  private static boolean hasRow(Door door, String intent) {
    try {
      return new String(door.post(intent), UTF_8).contains("\"rowCount\":1");
    } catch (IOException | BenchException failure) {
      return false;
    }
  }
}
