package dev.foundgine.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the things that a {@link Race} compares.
 *
 * @param compiling its server, if that compiles its code while it runs
 * @param work names the code that the load runs through on that server
 */
public record Side(String title, @Nullable Service compiling, String work, Load load) {
  public static final int CONNECTIONS = 32;

  private static final int REQUESTS = 10_000;

  public interface Load {
    Round run(long seconds) throws IOException;
  }

  /** Only successes count toward {@code rate}, which is for a second. */
  public record Round(double rate, double p99Millis, long failures) {}

  /** In {@code body}, "@key" becomes a text that no other request has. */
  public record Request(String token, String body) {}

  /** A workload, with random keys of each tenant in equal parts. */
  public static Side of(Door door, Workload workload, Tenant... tenants) throws IOException {
    var requests = new ArrayList<Request>();
    for (var tenant : tenants) {
      for (var values : workload.draws(REQUESTS / tenants.length, tenant)) {
        requests.add(new Request(tenant.token(), door.body(workload, values)));
      }
    }
    return of(door, door.uri().getPath(), workload.name(), requests, workload.text("marker"));
  }

  public static Side of(Door door, String path, String work, List<Request> requests, String marker)
      throws IOException {
    var file = Files.createTempFile(Workspace.WORK, "requests-", ".tsv");
    file.toFile().deleteOnExit();
    Files.write(
        file, requests.stream().map(request -> request.token() + "\t" + request.body()).toList());
    return new Side(
        door.title(),
        door.kind() == Door.Kind.TOOLBOX_MCP ? null : door.service(),
        path + " " + work,
        new Wrk(door.service().base().resolve(path), file, marker));
  }

  /** The load generators take nothing finer. */
  public static long wholeSeconds(Duration duration) {
    return Math.max(1, duration.toSeconds());
  }

  public Side titled(String other) {
    return new Side(other, compiling, work, load);
  }
}
