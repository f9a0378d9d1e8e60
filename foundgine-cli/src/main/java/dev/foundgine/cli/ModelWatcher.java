package dev.foundgine.cli;

import dev.foundgine.cli.telemetry.Reloads;
import dev.foundgine.model.Model;
import dev.foundgine.model.ModelException;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.connection.DatabaseException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Reads a model file, and again whenever it changes. It polls, because the system's notices miss a
 * swapped symbolic link and a mounted volume.
 */
final class ModelWatcher implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);

  /** How many polls a file has to stand still for if it looks cut short, or after a failure. */
  private static final int POLLS_IF_CUT_SHORT = 20;

  private static final int POLLS_TO_RETRY = 10;

  /** A reading of the file. Its stamp is empty while the file cannot be read. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Version(Map<String, Object> stamp, byte[] content, ModelFile.Checked checked) {
    Model model() {
      return checked.orThrow();
    }
  }

  private final Path file;
  private final PrintWriter err;
  private Version served;
  private Version latest;
  private String lastFailure = "";
  private volatile Reloads reloads = Reloads.NONE;
  private volatile boolean closed;

  /**
   * Reads the file, and prints its warnings.
   *
   * @throws ModelException if it has an error
   */
  ModelWatcher(Path file, PrintWriter err) {
    this.file = file;
    this.err = err;
    this.served = read();
    this.latest = served;
    model();
    served.checked().faults().forEach(err::println);
  }

  /** The model that was adopted last. */
  Model model() {
    return served.model();
  }

  /** Gives each later version of the file to {@code adopt}, which throws to refuse it. */
  void watch(Consumer<Model> adopt) {
    Thread.ofPlatform().name("model-watcher").daemon().start(() -> poll(adopt));
  }

  Reloads reloads() {
    return reloads;
  }

  @Override
  public void close() {
    closed = true;
  }

  private void poll(Consumer<Model> adopt) {
    var handled = served.stamp();
    while (!closed) {
      var stamp = stamp();
      // Half of a file may be a model too, so it has to stand still first.
      if (standsStill(stamp, 1) && !stamp.equals(handled)) {
        boolean done;
        do {
          done = reload(stamp, adopt);
        } while (!done && standsStill(stamp, POLLS_TO_RETRY));
        handled = done ? stamp : null;
      }
    }
  }

  /** False if the file has changed meanwhile, or the database may do better later. */
  private boolean reload(Map<String, Object> stamp, Consumer<Model> adopt) {
    try {
      boolean inPlace = Objects.equals(stamp.get("fileKey"), latest.stamp().get("fileKey"));
      var version = read();
      latest = version;
      if (!stamp.equals(stamp())
          || (inPlace && looksCutShort(version) && !standsStill(stamp, POLLS_IF_CUT_SHORT))) {
        return false;
      }
      adopt.accept(version.model());
      served = version;
      reloads = reloads.andAdopted();
      lastFailure = "";
      version.checked().faults().forEach(err::println);
      err.println("Reloaded " + file + ".");
      return true;
    } catch (RuntimeException | VirtualMachineError | LinkageError e) {
      // Whatever it is, this thread has to outlive it, or no revocation would take effect again.
      var failure = stamp + Failures.describe(e);
      if (!closed && !failure.equals(lastFailure)) {
        reloads = reloads.andRefused();
        err.println(Failures.describe(e));
        err.println(
            "Did not reload " + file + ": the last good model, with its tokens, is still served.");
      }
      lastFailure = failure;
      return !(e instanceof DatabaseException);
    }
  }

  /**
   * A writer that stalls leaves a file that ends within a line, or that is the start of the one
   * served. That may grant more than either, as when it ends just before a row rule.
   */
  private boolean looksCutShort(Version version) {
    var content = version.content();
    var model = version.checked().model();
    return model != null
        && (content.length == 0
            || content[content.length - 1] != '\n'
            || (Arrays.mismatch(content, served.content()) == content.length
                && !model.version().equals(model().version())));
  }

  private boolean standsStill(Map<String, Object> stamp, int polls) {
    try {
      for (int poll = 0; poll < polls; poll++) {
        Thread.sleep(POLL);
        if (closed || !stamp.equals(stamp())) {
          return false;
        }
      }
      return true;
    } catch (InterruptedException e) {
      closed = true;
      return false;
    }
  }

  private Version read() {
    var stamp = stamp();
    var checked = ModelFile.check(file);
    try {
      // A pipe can be read only once.
      return new Version(stamp, stamp.isEmpty() ? new byte[0] : Files.readAllBytes(file), checked);
    } catch (IOException e) {
      return new Version(stamp, new byte[0], checked);
    }
  }

  /** A copy can keep a file's size and time, but not its {@code ctime}. */
  private Map<String, Object> stamp() {
    boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
    try {
      var stamp =
          Files.readAttributes(
              file, (unix ? "unix:ctime," : "") + "lastModifiedTime,size,fileKey,isRegularFile");
      return Boolean.TRUE.equals(stamp.get("isRegularFile")) ? stamp : Map.of();
    } catch (IOException e) {
      return Map.of();
    }
  }
}
