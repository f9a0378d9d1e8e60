package dev.foundgine.cli;

import dev.foundgine.model.Model;
import dev.foundgine.model.ModelException;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.connection.DatabaseException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a model file, and again whenever it changes. It polls, because the system's notices miss a
 * swapped symbolic link and a mounted volume.
 */
final class ModelWatcher implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration RETRY = Duration.ofSeconds(1);

  private record Stamp(FileTime modified, long size, @Nullable Object identity) {}

  private final Path file;
  private final PrintWriter err;
  private Optional<Stamp> read = Optional.empty();
  private String lastFailure = "";
  private volatile boolean closed;

  ModelWatcher(Path file, PrintWriter err) {
    this.file = file;
    this.err = err;
  }

  /**
   * Reads the file, and prints its warnings.
   *
   * @throws ModelException if it has an error
   */
  Model load() {
    read = stamp();
    var checked = ModelFile.check(file);
    if (checked.model() == null) {
      throw new ModelException(checked.faults());
    }
    checked.faults().forEach(err::println);
    return checked.model();
  }

  /** Gives each later version of the file to {@code adopt}, which throws to refuse it. */
  void watch(Consumer<Model> adopt) {
    Thread.ofPlatform().name("model-watcher").daemon().start(() -> poll(adopt));
  }

  @Override
  public void close() {
    closed = true;
  }

  private void poll(Consumer<Model> adopt) {
    var seen = read;
    boolean retry = false;
    try {
      while (!closed) {
        var now = stamp();
        // Half of a file may be a model too, so it has to stand still first.
        if (now.equals(seen) && (retry || !now.equals(read))) {
          retry = !reload(now, adopt);
        }
        seen = now;
        Thread.sleep(retry ? RETRY : POLL);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** False if the same file may do better later. */
  private boolean reload(Optional<Stamp> settled, Consumer<Model> adopt) {
    try {
      var model = load();
      if (!stamp().equals(settled)) {
        return false;
      }
      adopt.accept(model);
      err.println("Reloaded " + file + ".");
      lastFailure = "";
      return true;
    } catch (RuntimeException e) {
      var failure = read + Failures.describe(e);
      if (!closed && !failure.equals(lastFailure)) {
        err.println(Failures.describe(e));
        err.println(
            "Did not reload " + file + ": the last good model, with its tokens, is still served.");
      }
      lastFailure = failure;
      return !(e instanceof DatabaseException);
    }
  }

  /** Empty while the file cannot be read, which loading it then reports. */
  private Optional<Stamp> stamp() {
    try {
      var attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return attributes.isRegularFile()
          ? Optional.of(
              new Stamp(attributes.lastModifiedTime(), attributes.size(), attributes.fileKey()))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
