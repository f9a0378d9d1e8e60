package dev.foundgine.bench.targets;

import dev.foundgine.bench.harness.BenchException;
import dev.foundgine.bench.harness.Choice;
import dev.foundgine.bench.harness.Page;
import dev.foundgine.bench.harness.Postgres;
import dev.foundgine.bench.harness.Rows;
import dev.foundgine.bench.harness.Samples;
import dev.foundgine.bench.harness.Schedule;
import dev.foundgine.bench.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;

/** {@code bench/run targets}: every target, in parts that also run alone. */
public final class Targets {
  private final Rig rig;
  private final Map<String, Callable<List<Line>>> parts = new LinkedHashMap<>();

  private Targets(Rig rig, Duration soak) {
    this.rig = rig;
    var peers = new Peers(rig);
    parts.put("point", () -> peers.headline("point"));
    parts.put("nested", () -> peers.headline("nested"));
    parts.put("graphql", peers::graphql);
    parts.put("page", () -> peers.onShop("page", "a filtered page"));
    parts.put("aggregate", () -> peers.onShop("aggregate", "an aggregate"));
    parts.put("pick", peers::pick);
    parts.put("write", new Write(rig)::run);
    parts.put("jwt", new Jwt(rig)::run);
    parts.put("shapes", () -> NewShapes.run(rig));
    parts.put("data", new Growth(rig)::data);
    parts.put("entities", new Growth(rig)::entities);
    parts.put("tenants", new Growth(rig)::tenants);
    parts.put("start", new Start(rig)::run);
    parts.put("tokens", new Tokens(rig)::run);
    parts.put("memory", new Memory(rig)::peaks);
    parts.put("soak", () -> new Memory(rig).soak(soak));
  }

  /** A missed target is a finding. A part that breaks, or a request that fails, fails the run. */
  public static void run(Schedule schedule, double scale, Choice choice, Duration soak)
      throws Exception {
    try (var postgres = new Postgres(Map.of());
        var rig = new Rig(postgres, schedule, scale)) {
      new Targets(rig, soak).run(choice);
    }
  }

  private void run(Choice choice) throws IOException, SQLException {
    var chosen = choice.among(List.copyOf(parts.keySet()));
    var machine = "Measured on " + rig.postgres().machine() + ".\n\n";
    var lines = new ArrayList<Line>();
    var broken = new ArrayList<String>();
    for (var name : chosen) {
      Workspace.progress("Part '" + name + "'.");
      long began = System.nanoTime();
      try {
        var found = Objects.requireNonNull(parts.get(name)).call();
        System.out.printf(
            "%n%s, in %.0f s:%n%n%s", name, Samples.millisSince(began) / 1e3, Line.table(found));
        lines.addAll(found);
        save(name, found, machine);
        if (found.stream().anyMatch(line -> line.failures() > 0)) {
          broken.add(name + ": some requests failed.");
        }
      } catch (Exception e) {
        broken.add(name + ": " + (e instanceof BenchException ? e.getMessage() : e));
        Workspace.progress(broken.getLast());
      }
    }
    if (chosen.size() > 1) {
      System.out.print("\n" + machine + Line.table(lines));
    }
    Workspace.progress(
        "The chart is "
            + Files.writeString(Workspace.WORK.resolve("targets.svg"), Chart.of(lines))
            + ".");
    if (!broken.isEmpty()) {
      throw new BenchException("Not every part ran cleanly.\n" + String.join("\n", broken));
    }
  }

  /** What is saved for the page is the latest run of each part. */
  private void save(String part, List<Line> lines, String machine) throws IOException {
    var schedule = rig.schedule();
    Page.save(part + ".json", Rows.JSON.writeValueAsString(lines), schedule);
    var latest = new ArrayList<Line>();
    for (var name : parts.keySet()) {
      var file = Page.SAVED.resolve(name + ".json");
      if (Files.exists(file)) {
        latest.addAll(List.of(Rows.JSON.readValue(file, Line[].class)));
      }
    }
    var chart = "![Foundgine's rate as a multiple of each peer's](targets.svg)\n\n";
    Page.save("targets.md", chart + machine + Line.table(latest), schedule);
    Page.save("targets.svg", Chart.of(latest), schedule);
  }
}
