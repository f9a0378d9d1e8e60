package dev.foundgine.embedded;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.tukaani.xz.XZInputStream;

/** Finds PostgreSQL's programs: those that the user names, or else the bundled ones. */
final class Installation {
  static final boolean MAC = System.getProperty("os.name").startsWith("Mac");
  private static final String HOME_VARIABLE = "FOUNDGINE_PG_HOME";

  private Installation() {}

  /**
   * The folder that holds {@code initdb}, {@code postgres} and {@code pg_ctl}.
   *
   * @param scratch where to unpack the bundled programs if the user has no writable cache
   */
  static Path programs(Path scratch, boolean asRoot) throws IOException {
    String named = System.getenv(HOME_VARIABLE);
    if (named == null || named.isEmpty()) {
      return bundled(scratch, asRoot).resolve("bin");
    }
    Path programs = Path.of(named, "bin").toAbsolutePath();
    if (!Files.isExecutable(programs.resolve("initdb"))) {
      throw new EmbeddedDatabaseException(
          "%s is %s, which has no bin/initdb. Name a PostgreSQL installation, or unset it."
              .formatted(HOME_VARIABLE, named));
    }
    return programs;
  }

  private static Path bundled(Path scratch, boolean asRoot) throws IOException {
    URL archive = archive();
    String name = "postgresql-" + checksum(archive);
    Path cache = cache(asRoot);
    if (Files.isDirectory(cache.resolve(name))) {
      return cache.resolve(name);
    }
    Path home = (prepare(cache) ? cache : scratch).resolve(name);
    Path draft = Files.createTempDirectory(home.getParent(), "unpacking-");
    try {
      unpack(archive, draft);
      openToAll(draft);
      Files.move(draft, home);
    } catch (IOException e) {
      delete(draft);
      // Another process may have unpacked the same archive meanwhile.
      if (!Files.isDirectory(home)) {
        throw e;
      }
    }
    return home;
  }

  private static URL archive() {
    String processor = System.getProperty("os.arch").equals("aarch64") ? "arm_64" : "x86_64";
    URL archive =
        Installation.class.getResource(
            "/postgres-%s-%s.txz".formatted(MAC ? "darwin" : "linux", processor));
    if (archive == null) {
      throw new EmbeddedDatabaseException(
          "No PostgreSQL is bundled for this platform. Install one, and name it in %s."
              .formatted(HOME_VARIABLE));
    }
    return archive;
  }

  private static String checksum(URL archive) throws IOException {
    try (var bytes = new CheckedInputStream(archive.openStream(), new CRC32())) {
      bytes.transferTo(OutputStream.nullOutputStream());
      return Long.toHexString(bytes.getChecksum().getValue());
    }
  }

  /** Root runs the programs as another user, who cannot enter root's home. */
  private static Path cache(boolean asRoot) {
    return asRoot
        ? Path.of("/var/cache/foundgine")
        : Path.of(System.getProperty("user.home"), ".cache", "foundgine");
  }

  /** Creates the cache if need be, and says whether it can be written. */
  private static boolean prepare(Path cache) {
    // A user without a home has "?" for one.
    if (!cache.isAbsolute()) {
      return false;
    }
    try {
      openToAll(Files.createDirectories(cache));
      return Files.isWritable(cache);
    } catch (IOException e) {
      return false;
    }
  }

  private static void unpack(URL archive, Path folder) throws IOException {
    Process tar =
        new ProcessBuilder("tar", "--no-same-owner", "-xpf", "-")
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (var from = new XZInputStream(new BufferedInputStream(archive.openStream()));
        var to = tar.getOutputStream()) {
      from.transferTo(to);
    }
    if (tar.onExit().join().exitValue() != 0) {
      throw new IOException("tar could not unpack it into " + folder);
    }
  }

  private static void openToAll(Path folder) throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  private static void delete(Path folder) throws IOException {
    try (var paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
