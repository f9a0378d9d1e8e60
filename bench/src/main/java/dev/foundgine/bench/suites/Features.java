package dev.foundgine.bench.suites;

import dev.foundgine.bench.harness.BenchException;
import dev.foundgine.bench.harness.Choice;
import dev.foundgine.bench.harness.Dataset;
import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.Door.Kind;
import dev.foundgine.bench.harness.HandWritten;
import dev.foundgine.bench.harness.Page;
import dev.foundgine.bench.harness.Postgres;
import dev.foundgine.bench.harness.Samples;
import dev.foundgine.bench.harness.Schedule;
import dev.foundgine.bench.harness.Service;
import dev.foundgine.bench.harness.Table;
import dev.foundgine.bench.harness.Workload;
import dev.foundgine.bench.harness.Workspace;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Each read feature through HTTP and MCP, beside its hand-written SQL, one request at a time. */
public final class Features {
  private final Postgres postgres;
  private final Dataset shop;
  private final Schedule schedule;
  private final Door http;
  private final Door mcp;
  private final Table table =
      new Table(
          2,
          "feature",
          "plans",
          "rows",
          "SQL ms",
          "HTTP ms",
          "MCP ms",
          "in DB: ours",
          "in DB: SQL",
          "ratio",
          "ratio to auto");

  private Features(Postgres postgres, Dataset shop, Service foundgine, Schedule schedule) {
    this.postgres = postgres;
    this.shop = shop;
    this.schedule = schedule;
    this.http = new Door(Kind.FOUNDGINE_HTTP, foundgine);
    this.mcp = new Door(Kind.FOUNDGINE_MCP, foundgine);
  }

  public static void run(Schedule schedule, List<Double> scales, Choice choice) throws Exception {
    var workloads = Workload.load("features.yaml", choice);
    var timed =
        Map.of(
            "shared_preload_libraries",
            "pg_stat_statements",
            "pg_stat_statements.track_planning",
            "on");
    var report = new StringBuilder();
    try (var postgres = new Postgres(timed)) {
      for (double scale : scales) {
        var shop = Dataset.shop(postgres, scale);
        postgres.execute(shop.url(), "create extension pg_stat_statements");
        try (var foundgine = Service.foundgine("features", shop)) {
          var table = new Features(postgres, shop, foundgine, schedule).run(workloads);
          var text =
              "\nScale %s, on %s.\n\n%s".formatted(Table.plain(scale), postgres.machine(), table);
          System.out.print(text);
          report.append(text);
        }
      }
    }
    if (choice.isAll()) {
      Page.save("features.md", report.toString(), schedule);
    }
  }

  /** A feature that fails does not hide the others' figures, but it fails the run. */
  private Table run(List<Workload> workloads) throws IOException, SQLException {
    try (var connection = postgres.connect(shop.url());
        var statistics = postgres.connect(shop.url())) {
      try (var role = connection.createStatement()) {
        role.execute("set role " + Stopwatch.BY_HAND);
      }
      var stopwatch = new Stopwatch(statistics);
      var rowCounts = new LinkedHashMap<Feature, Integer>();
      var failed = new ArrayList<String>();
      for (var workload : workloads) {
        try (var sql = new HandWritten(connection, workload.text("sql"))) {
          var feature = Feature.of(workload, shop.tenant(), http);
          rowCounts.put(feature, feature.compare(sql, List.of(http, mcp)));
        } catch (BenchException e) {
          failed.add(workload.name() + ": " + e.getMessage());
        }
      }
      Workspace.progress(rowCounts.size() + " features return the rows of their SQL.");
      for (var feature : rowCounts.keySet()) {
        var share = schedule.warmUp().dividedBy(2L * rowCounts.size());
        stopwatch.time(share, feature.through(http));
        stopwatch.time(share, feature.through(mcp));
      }
      for (var entry : rowCounts.entrySet()) {
        measure(entry.getKey(), entry.getValue(), connection, stopwatch);
      }
      if (!failed.isEmpty()) {
        throw new BenchException("\n" + table + "\nNot timed:\n" + String.join("\n", failed));
      }
      return table;
    }
  }

  private void measure(Feature feature, int rows, Connection connection, Stopwatch stopwatch)
      throws IOException, SQLException {
    var overHttp = new Samples();
    var overMcp = new Samples();
    var direct = new Samples();
    var ours = new Samples();
    var samePlans = new Samples();
    var toAuto = new Samples();
    boolean replans = false;
    try (var sql = new HandWritten(connection, feature.workload().text("sql"))) {
      // The driver prepares a statement after five runs, and PostgreSQL settles its plan after five
      // more.
      sql.setPlanCacheMode("auto");
      for (int run = 0; run < 11; run++) {
        feature.through(sql).run(run);
      }
      for (int round = 0; round < schedule.rounds(); round++) {
        var timing = stopwatch.time(schedule.slice(), feature.through(http));
        overHttp.add(timing.millis());
        replans = timing.plans() > 0.9;
        overMcp.add(stopwatch.time(schedule.slice(), feature.through(mcp)).millis());
        var both = feature.through(http).inTurnWith(feature.through(sql));
        sql.setPlanCacheMode(replans ? "force_custom_plan" : "force_generic_plan");
        timing = stopwatch.time(schedule.slice(), both);
        ours.add(timing.ours());
        samePlans.add(timing.byHand());
        sql.setPlanCacheMode("auto");
        direct.add(stopwatch.time(schedule.slice(), feature.through(sql)).millis());
        timing = stopwatch.time(schedule.slice(), both);
        toAuto.add(timing.ours() / timing.byHand());
      }
    }
    table.add(
        feature.workload().name(),
        replans ? "custom" : "generic",
        Table.figure(rows, 0),
        Table.figure(direct.median(), 3),
        Table.figure(overHttp.median(), 3),
        Table.figure(overMcp.median(), 3),
        Table.figure(ours.median(), 3),
        Table.figure(samePlans.median(), 3),
        Table.ratio(ours.median(), samePlans.median()),
        Table.ratio(toAuto.median(), 1));
  }
}
