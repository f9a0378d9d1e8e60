package dev.foundgine.bench.targets;

import dev.foundgine.bench.harness.BenchException;
import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.Side;
import dev.foundgine.bench.harness.Workload;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A one-row update, beside Toolbox's bare one and beside one that is replay-safe too. */
record Write(Rig rig) {

  List<Line> run() throws Exception {
    var tenant = rig.sample().tenant();
    var bare = Workload.named("sample.yaml", "update");
    var once = Workload.named("sample.yaml", "update-once");
    var toolbox = rig.sampleToolbox();
    // A write shares little code with a read, so it has a server, and a whole warm-up, of its own.
    var ours = rig.sampleDoor("write");

    var row = bare.draw(new Random(1), tenant);
    long stock = stock(toolbox, bare, row, "");
    for (var door : List.of(toolbox, ours)) {
      stock++;
      long first = stock(door, once, row, "proof");
      long replayed = stock(door, once, row, "proof");
      if (first != stock || replayed != stock) {
        throw new BenchException(door.title() + " does not add one, and only once, for a key.");
      }
    }

    // At a tenth of a read's rate, its code takes longer to get hot.
    var foundgine = Side.of(ours, once, tenant);
    rig.race().warmUp(foundgine, rig.schedule().warmUp().multipliedBy(2));
    var standings =
        rig.race()
            .run(
                rig.schedule(),
                List.of(
                    foundgine,
                    Side.of(toolbox, once, tenant).titled("Toolbox with a receipt"),
                    Side.of(toolbox, bare, tenant).titled("Toolbox's bare UPDATE")));
    return standings.stream()
        .skip(1)
        .map(peer -> Line.toPeer("a write, MCP", standings.getFirst(), peer, Target.AHEAD))
        .toList();
  }

  private static long stock(Door door, Workload write, Map<String, Object> row, String key)
      throws IOException {
    return door.ask(door.body(write, row).replace("@key", key))
        .at("/data/0/quantityOnHand")
        .asLong();
  }
}
