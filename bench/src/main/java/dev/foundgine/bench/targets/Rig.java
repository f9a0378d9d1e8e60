package dev.foundgine.bench.targets;

import dev.foundgine.bench.harness.Dataset;
import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.Door.Kind;
import dev.foundgine.bench.harness.Postgres;
import dev.foundgine.bench.harness.Race;
import dev.foundgine.bench.harness.Schedule;
import dev.foundgine.bench.harness.Service;
import dev.foundgine.bench.harness.Side;
import dev.foundgine.bench.harness.Tenant;
import dev.foundgine.bench.harness.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** The databases and servers that parts share. Each starts when a part first asks for it. */
final class Rig implements AutoCloseable {
  static final int COMPARED = 20;

  private final Postgres postgres;
  private final Schedule schedule;
  private final double scale;
  private final Race race = new Race();
  private final Map<String, Dataset> datasets = new HashMap<>();
  private final Map<String, Service> ours = new LinkedHashMap<>();
  private final Map<String, Service> peers = new HashMap<>();
  private boolean hasSavedClasses;

  Rig(Postgres postgres, Schedule schedule, double scale) {
    this.postgres = postgres;
    this.schedule = schedule;
    this.scale = scale;
  }

  Postgres postgres() {
    return postgres;
  }

  Schedule schedule() {
    return schedule;
  }

  double scale() {
    return scale;
  }

  Race race() {
    return race;
  }

  Dataset shop() throws Exception {
    return once(datasets, "shop", () -> Dataset.shop(postgres, scale));
  }

  Dataset sample() throws Exception {
    return once(datasets, "sample", () -> Dataset.sample(postgres));
  }

  /** A door of the shop's server. */
  Door shopDoor(Kind kind) throws Exception {
    return new Door(kind, foundgine("shop", shop()));
  }

  Door sampleDoor(String server) throws Exception {
    return new Door(
        Kind.FOUNDGINE_MCP,
        foundgine(server, sample(), Dataset.SAMPLE_PLUGINS),
        sample().tenant().token());
  }

  Door shopToolbox() throws Exception {
    return new Door(
        Kind.TOOLBOX_MCP, once(peers, "shop", () -> Service.toolbox(shop(), "toolbox.yaml")));
  }

  Door sampleToolbox() throws Exception {
    return new Door(
        Kind.TOOLBOX_MCP,
        once(peers, "sample", () -> Service.toolbox(sample(), "sample-toolbox.yaml")));
  }

  /** It runs until the end, so that its peak memory can be read. */
  Service foundgine(String name, Dataset dataset, String... options) throws Exception {
    saveClasses();
    return once(ours, name, () -> Service.foundgine(name, dataset, options));
  }

  /** A build's first server records its classes, and so is unlike any later one. */
  void saveClasses() throws Exception {
    if (!hasSavedClasses) {
      Service.foundgine("first", shop()).close();
      hasSavedClasses = true;
    }
  }

  List<Service> ourServers() {
    return List.copyOf(ours.values());
  }

  /** Proves that the doors return the same rows in the same order, and then races them. */
  List<Race.Standing> race(Workload workload, Tenant tenant, List<Door> doors, Side... more)
      throws IOException {
    compare(workload, tenant, doors);
    var sides = new ArrayList<Side>();
    for (var door : doors) {
      sides.add(Side.of(door, workload, tenant));
    }
    sides.addAll(List.of(more));
    return race.run(schedule, sides);
  }

  static void compare(Workload workload, Tenant tenant, List<Door> doors) throws IOException {
    for (var values : workload.draws(COMPARED, tenant)) {
      var expected = doors.getFirst().as(tenant.token()).rows(workload, values);
      for (var door : doors.subList(1, doors.size())) {
        door.as(tenant.token()).rows(workload, values).require(expected, door.title());
      }
    }
  }

  private static <T> T once(Map<String, T> made, String name, Callable<T> maker) throws Exception {
    var thing = made.get(name);
    if (thing == null) {
      thing = maker.call();
      made.put(name, thing);
    }
    return thing;
  }

  @Override
  public void close() {
    ours.values().forEach(Service::close);
    peers.values().forEach(Service::close);
  }
}
