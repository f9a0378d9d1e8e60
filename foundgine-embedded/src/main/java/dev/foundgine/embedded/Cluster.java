package dev.foundgine.embedded;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One PostgreSQL data folder and the processes that work on it. Not thread-safe. */
final class Cluster {
  /** PostgreSQL refuses to run as root, so root runs it as "nobody". */
  private static final int NOBODY = 65534;

  /**
   * Cleans up when its input ends, which it does however the JVM dies. Its arguments are two
   * folders to remove and then the prefix for commands; its input is the path of {@code pg_ctl}.
   */
  private static final String JANITOR =
      """
      trap '' INT TERM HUP QUIT
      folder=$1 draft=$2
      shift 2
      if read -r pg_ctl; then
        read -r nothing
        "$@" "$pg_ctl" stop --mode=immediate
      fi
      rm -rf "$folder" "$draft"
      """;

  private final Path folder;
  private final Path data;
  private final Path log;
  private final boolean asRoot;
  private final Path programs;
  private final Process janitor;
  private @Nullable Process server;

  /** Reserves a temporary folder, which lasts until {@link #destroy} or the end of the JVM. */
  Cluster() throws IOException {
    folder = Files.createTempDirectory("foundgine-postgres-").toAbsolutePath();
    data = folder.resolve("data");
    log = folder.resolve("log");
    asRoot = Files.getAttribute(folder, "unix:uid").equals(0);
    var installation = new Installation(folder, asRoot);
    var command = new ArrayList<>(List.of("/bin/sh", "-c", JANITOR, "sh"));
    command.addAll(List.of(folder.toString(), installation.draft().toString()));
    command.addAll(prefix());
    janitor = process(command).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    try {
      programs = installation.programs();
      janitor.outputWriter().append(programs.resolve("pg_ctl") + "\n").flush();
    } catch (IOException | RuntimeException e) {
      destroy();
      throw e;
    }
  }

  void initialize(String superuser, String password) throws IOException {
    Path passwordFile = Files.writeString(folder.resolve("password"), password);
    handOver(passwordFile, "r--------");
    prepareFolder();
    run(
        command(
            "initdb",
            "--username=" + superuser,
            "--pwfile=" + passwordFile,
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            // Text sorts alike on every machine, and still has Unicode's letter case.
            "--locale=C",
            "--lc-ctype=" + (Installation.MAC ? "en_US.UTF-8" : "C.UTF-8"),
            "--no-sync"));
    Files.delete(passwordFile);
  }

  /** Becomes a standby, from the files of a server that is stopped. */
  void copy(Cluster original) throws IOException {
    prepareFolder();
    run(List.of("cp", "-Rp", original.data + "/.", data.toString()));
    handOver(Files.createFile(data.resolve("standby.signal")), "rw-------");
  }

  /** Starts the server, and returns once it accepts connections. */
  void start(Map<String, String> settings) throws IOException {
    var command = command("postgres");
    settings.forEach((name, value) -> command.add("--" + name + "=" + value));
    Process started = process(command).start();
    server = started;
    while (!isReady()) {
      if (!started.isAlive()) {
        throw failure();
      }
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
  }

  /** Shuts the server down in one of {@code pg_ctl}'s modes, if it is running. */
  void stop(String mode) throws IOException {
    if (server != null && server.isAlive()) {
      run(command("pg_ctl", "stop", "--mode=" + mode, "--no-wait"));
      server.onExit().join();
    }
  }

  /** Ends the server and removes the folder. */
  void destroy() throws IOException {
    janitor.getOutputStream().close();
    janitor.onExit().join();
  }

  /** The server reports its state on the eighth line of its lock file. */
  private boolean isReady() throws IOException {
    try {
      List<String> lines = Files.readAllLines(data.resolve("postmaster.pid"));
      return lines.size() >= 8 && lines.get(7).startsWith("ready");
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  private void prepareFolder() throws IOException {
    handOver(Files.createDirectory(data), "rwx------");
    handOver(Files.createFile(log), "rw-------");
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
  }

  private void handOver(Path path, String permissions) throws IOException {
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
    if (asRoot) {
      Files.setAttribute(path, "unix:uid", NOBODY);
    }
  }

  private List<String> prefix() {
    return asRoot
        ? List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups")
        : List.of();
  }

  private List<String> command(String program, String... arguments) {
    var command = new ArrayList<>(prefix());
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    return command;
  }

  private ProcessBuilder process(List<String> command) {
    var process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    // The user's own PGHOST, PGOPTIONS and the like are meant for another server.
    process.environment().keySet().removeIf(name -> name.startsWith("PG"));
    process.environment().putAll(Map.of("PGDATA", data.toString(), "LC_ALL", "C", "TZ", "UTC"));
    return process;
  }

  private void run(List<String> command) throws IOException {
    if (process(command).start().onExit().join().exitValue() != 0) {
      throw failure();
    }
  }

  private IOException failure() throws IOException {
    return new IOException(Files.readString(log).strip());
  }
}
