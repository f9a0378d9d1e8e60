package dev.foundgine.bench.targets;

import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.Door.Kind;
import dev.foundgine.bench.harness.Service;
import dev.foundgine.bench.harness.Tenant;
import dev.foundgine.bench.harness.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads beside MCP Toolbox, PostGraphile and pgbench. */
record Peers(Rig rig) {
  static final List<String> HEADLINE = List.of("point", "nested");

  static Workload read(String name) throws IOException {
    return Workload.named("headline.yaml", name);
  }

  List<Line> headline(String name) throws Exception {
    var read = read(name);
    var http = rig.shopDoor(Kind.FOUNDGINE_HTTP);
    var standings =
        rig.race(
            read,
            rig.shop().tenant(),
            List.of(rig.shopToolbox(), rig.shopDoor(Kind.FOUNDGINE_MCP), http),
            OwnStatement.floor(rig, read));
    var toolbox = standings.get(0);
    var mcp = standings.get(1);
    return List.of(
        Line.toPeer(name + " read, MCP", mcp, toolbox, Target.atLeast(2, "×")),
        Line.millis(
            name + " read, MCP, p99", mcp.p99(), toolbox.title(), toolbox.p99(), Target.LOWER),
        Line.toPeer(
            name + " read, HTTP", standings.get(2), standings.get(3), Target.atLeast(0.6, "×")));
  }

  List<Line> graphql() throws Exception {
    var lines = new ArrayList<Line>();
    try (var postgraphile = Service.postgraphile(rig.shop())) {
      var doors =
          List.of(new Door(Kind.POSTGRAPHILE, postgraphile), rig.shopDoor(Kind.FOUNDGINE_GRAPHQL));
      for (var read : Workload.load("graphql.yaml", HEADLINE)) {
        var standings = rig.race(read, rig.shop().tenant(), doors);
        lines.add(
            Line.toPeer(
                read.name() + " read, GraphQL",
                standings.get(1),
                standings.get(0),
                Target.atLeast(5, "×")));
      }
    }
    return lines;
  }

  List<Line> onShop(String name, String work) throws Exception {
    return ahead(
        work, read(name), rig.shop().tenant(), rig.shopToolbox(), rig.shopDoor(Kind.FOUNDGINE_MCP));
  }

  List<Line> pick() throws Exception {
    var agent = new Tenant("tenant-7", "demo-agent-42", 0, 1, 1);
    return ahead(
        "the walkthrough's pick and read",
        Workload.named("sample.yaml", "pick"),
        agent,
        rig.sampleToolbox(),
        rig.sampleDoor("sample"));
  }

  private List<Line> ahead(String work, Workload read, Tenant tenant, Door toolbox, Door ours)
      throws IOException {
    var standings = rig.race(read, tenant, List.of(toolbox, ours));
    return List.of(Line.toPeer(work + ", MCP", standings.get(1), standings.get(0), Target.AHEAD));
  }
}
