package dev.foundgine.bench.targets;

import dev.foundgine.bench.harness.BenchException;
import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.Door.Kind;
import dev.foundgine.bench.harness.Rows;
import java.util.List;
import java.util.Random;

/** The bytes that an agent has to read. */
record Tokens(Rig rig) {

  List<Line> run() throws Exception {
    // The sample's admin may write, and so is offered every built-in tool.
    var listed =
        Rows.JSON
            .readTree(rig.sampleDoor("sample").send("/mcp", Door.LIST_TOOLS))
            .at("/result/tools");
    var builtIn =
        listed
            .valueStream()
            .filter(tool -> tool.path("name").asString().startsWith("foundgine_"))
            .toList();
    var read = Peers.read("point");
    var door = rig.shopDoor(Kind.FOUNDGINE_MCP);
    var evidence =
        door.ask(door.body(read, read.draw(new Random(1), rig.shop().tenant())))
            .required("evidence");
    if (builtIn.isEmpty()) {
      throw new BenchException("The server lists no built-in tool.");
    }
    return List.of(
        Line.alone(
            "the list of " + builtIn.size() + " built-in tools",
            bytes(builtIn),
            " bytes",
            Target.under(6_000, " bytes")),
        Line.alone(
            "evidence for a plain read", bytes(evidence), " bytes", Target.under(300, " bytes")));
  }

  private static int bytes(Object json) {
    return Rows.JSON.writeValueAsBytes(json).length;
  }
}
