package dev.foundgine.bench.targets;

import dev.foundgine.bench.harness.Dataset;
import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.Door.Kind;
import dev.foundgine.bench.harness.HandWritten;
import dev.foundgine.bench.harness.ManyEntities;
import dev.foundgine.bench.harness.Side;
import dev.foundgine.bench.harness.Tenant;
import dev.foundgine.bench.harness.Workload;
import dev.foundgine.bench.harness.Workspace;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** The headline reads over MCP in a larger setting, beside the base case. */
record Growth(Rig rig) {
  private static final Target CLOSE = Target.atLeast(0.8, "×");

  /** Who asks in the larger setting. The requests of several tenants are interleaved. */
  private record Case(String title, List<Tenant> tenants) {
    Case(String title, Tenant... tenants) {
      this(title, List.of(tenants));
    }
  }

  List<Line> data() throws Exception {
    var shop = Dataset.shop(rig.postgres(), 10 * rig.scale());
    return race("data", shop, List.of(new Case("10× the data", shop.tenant())));
  }

  List<Line> entities() throws Exception {
    var more = ManyEntities.FIVE_HUNDRED;
    var model = Workspace.yaml(Dataset.SHOP_MODEL);
    for (var entity : more.entities().properties()) {
      model
          .withObject("/entities")
          .set(entity.getKey(), ((ObjectNode) entity.getValue()).put("tenant", "shared"));
      model.withObject("/roles/analyst/read").put(entity.getKey(), "all");
    }
    var url = rig.postgres().create(Dataset.shopSql(rig.scale()) + more.sql());
    var shop = new Dataset(url, Workspace.saveModel("entities", model), rig.shop().tenant());
    return race("entities", shop, List.of(new Case(more.size() + " more entities", shop.tenant())));
  }

  List<Line> tenants() throws Exception {
    var large = new Tenant("large", "large", 1, 2, 10);
    var small = new Tenant("small", "small", 0, 200, 0.075);
    var url = rig.postgres().create(Dataset.shopSql(0) + Workspace.read("tenants.sql"));
    return race(
        "tenants",
        new Dataset(url, Dataset.SHOP_MODEL, large),
        List.of(
            new Case("10,000 tenants: the large one", large),
            new Case("10,000 tenants: a small one", small),
            new Case("10,000 tenants: both, interleaved", large, small)));
  }

  private List<Line> race(String name, Dataset larger, List<Case> cases) throws Exception {
    // Not the shop's usual server, whose code is compiled for more kinds of work than this one's.
    var base = new Door(Kind.FOUNDGINE_MCP, rig.foundgine("base", rig.shop()));
    var door = new Door(Kind.FOUNDGINE_MCP, rig.foundgine(name, larger));
    var lines = new ArrayList<Line>();
    for (var read : Workload.load("headline.yaml", Peers.HEADLINE)) {
      var sides =
          new ArrayList<>(List.of(Side.of(base, read, rig.shop().tenant()).titled("base case")));
      compare(base, read, rig.shop().tenant(), rig.shop());
      for (var each : cases) {
        for (var tenant : each.tenants()) {
          compare(door.as(tenant.token()), read, tenant, larger);
        }
        sides.add(Side.of(door, read, each.tenants().toArray(Tenant[]::new)).titled(each.title()));
      }
      var standings = rig.race().run(rig.schedule().finer(), sides);
      for (var standing : standings.subList(1, standings.size())) {
        lines.add(
            Line.toBase(
                read.name() + " read, " + standing.title(), standing, standings.getFirst(), CLOSE));
      }
    }
    return lines;
  }

  /** Toolbox's SQL fixes the tenant, so the rows are proved by the same read's feature instead. */
  private void compare(Door door, Workload read, Tenant tenant, Dataset dataset)
      throws IOException, SQLException {
    try (var connection = rig.postgres().connect(dataset.url());
        var sql =
            new HandWritten(connection, Workload.named("features.yaml", read.name()).text("sql"))) {
      for (var values : read.draws(Rig.COMPARED, tenant)) {
        door.rows(read, values).require(sql.rows(values), door.title());
      }
    }
  }
}
