package dev.foundgine.bench.targets;

import dev.foundgine.bench.harness.BenchException;
import dev.foundgine.bench.harness.Dataset;
import dev.foundgine.bench.harness.Programs;
import dev.foundgine.bench.harness.Samples;
import dev.foundgine.bench.harness.Service;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;

/** How soon {@code serve} is ready and {@code query} has answered, beside a bare Vert.x server. */
record Start(Rig rig) {

  List<Line> run() throws Exception {
    var bare = new Samples();
    var serve = new Samples();
    var query = new Samples();
    var shop = rig.shop();
    // A command's first run saves the classes that later ones start from.
    rig.saveClasses();
    untilAnswered(shop);
    for (int round = 0; round < rig.schedule().finer().rounds(); round++) {
      bare.add(untilReady(Service::bareVertx));
      serve.add(untilReady(() -> Service.foundgine("start", shop)));
      query.add(untilAnswered(shop));
    }
    var target = Target.atMost(3, "×");
    return List.of(
        Line.millis("`serve` is ready", serve, "bare Vert.x", bare, target),
        Line.millis("`query` has answered", query, "bare Vert.x", bare, target));
  }

  private static double untilReady(Callable<Service> starter) throws Exception {
    long began = System.nanoTime();
    var service = starter.call();
    double millis = Samples.millisSince(began);
    service.close();
    return millis;
  }

  private static double untilAnswered(Dataset shop) throws IOException {
    var read = Peers.read("point");
    var intent = read.json("intent", read.draw(new Random(1), shop.tenant()));
    long began = System.nanoTime();
    var output = Programs.query(shop, intent);
    if (!output.contains(read.text("marker"))) {
      throw new BenchException("query answered:\n" + output);
    }
    return Samples.millisSince(began);
  }
}
