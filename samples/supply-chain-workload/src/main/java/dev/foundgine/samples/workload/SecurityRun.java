package dev.foundgine.samples.workload;

import java.net.URI;
import java.net.http.HttpClient;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Runs each security case over each transport, and checks the database after it. */
public record SecurityRun(URI mcp, String databaseUrl) {

  public List<Report.SecurityResult> all(Consumer<Report.SecurityResult> progress) {
    var results = new ArrayList<Report.SecurityResult>();
    try (var database = new Database(databaseUrl);
        var http =
            HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()) {
      for (var each : SecurityCases.all()) {
        for (var transport : Door.Transport.values()) {
          results.add(run(each, new Door(http, mcp, transport), database));
          progress.accept(results.getLast());
        }
      }
    }
    return results;
  }

  private static Report.SecurityResult run(SecurityCases.Case each, Door door, Database database) {
    var before = database.books();
    long start = System.nanoTime();
    String problem = Breach.in(() -> each.run().accept(door));
    long nanos = System.nanoTime() - start;
    if (problem == null) {
      problem = Breach.in(() -> requireUnharmed(before, database.books(), each.ships()));
    }
    String transport = door.transport == Door.Transport.MCP ? "MCP" : "GraphQL";
    return new Report.SecurityResult(
        each.name(), transport, door.requests, Report.millis(nanos), problem == null, problem);
  }

  private static void requireUnharmed(Books before, Books after, int ships) {
    Breach.unlessEqual(
        "The number of shipments", before.shipments().size() + ships, after.shipments().size());
    after.shipments().keySet().retainAll(before.shipments().keySet());
    after.requireSameAs(before);
  }
}
