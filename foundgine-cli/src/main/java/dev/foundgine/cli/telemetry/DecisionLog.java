package dev.foundgine.cli.telemetry;

import dev.foundgine.observation.Observation;
import dev.foundgine.syntax.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/**
 * One line of JSON for each request, written by a thread of its own. A request never waits for it:
 * when the queue is full a line is lost, and the log says how many were.
 */
public final class DecisionLog implements AutoCloseable {
  static final int MOST_QUEUED = 16_384;
  private static final int LINES_PER_WRITE = 256;
  private static final Duration PAUSE = Duration.ofMillis(50);
  private static final Duration LONGEST_CLOSE = Duration.ofSeconds(5);

  /** ASCII only, so that no reader finds a line break or a change of direction in a name. */
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  /** Takes whole lines. */
  @FunctionalInterface
  public interface Sink {
    void write(byte[] lines) throws IOException;

    /** Opens the file anew each time, so that it can be moved, deleted or truncated at will. */
    static Sink appendingTo(Path file) {
      return lines -> {
        try (var out =
            Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
          out.write(lines);
        }
      };
    }
  }

  private record Entry(Observation observation, @Nullable String trace) {}

  private final Sink sink;
  private final Consumer<String> warn;
  private final BlockingQueue<Entry> queue = new ArrayBlockingQueue<>(MOST_QUEUED);
  private final AtomicLong lost = new AtomicLong();
  private final Thread writer;
  private volatile boolean closed;
  private long lostOnRecord;
  private boolean failing;

  public DecisionLog(Sink sink, Consumer<String> warn) {
    this.sink = sink;
    this.warn = warn;
    this.writer = Thread.ofPlatform().name("decision-log").daemon().start(this::keepWriting);
  }

  void add(Observation observation, @Nullable String trace) {
    if (!queue.offer(new Entry(observation, trace))) {
      lost.incrementAndGet();
    }
  }

  long lost() {
    return lost.get();
  }

  @Override
  public void close() {
    closed = true;
    LockSupport.unpark(writer);
    try {
      writer.join(LONGEST_CLOSE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** It pauses rather than waits on the queue, so that no request has to wake it. */
  private void keepWriting() {
    while (!closed) {
      writeQueued();
      LockSupport.parkNanos(PAUSE.toNanos());
    }
    writeQueued();
  }

  private void writeQueued() {
    var batch = new ArrayList<Entry>();
    do {
      batch.clear();
      queue.drainTo(batch, LINES_PER_WRITE);
      long lostByNow = lost.get();
      if (batch.isEmpty() && (failing || lostByNow == lostOnRecord)) {
        return;
      }
      var lines = new ByteArrayOutputStream();
      if (failing) {
        lines.write('\n'); // A full disk may have taken half a line.
      }
      if (lostByNow > lostOnRecord) {
        line(
            lines, Json.object("time", Instant.now().toString(), "lost", lostByNow - lostOnRecord));
      }
      batch.forEach(entry -> line(lines, members(entry)));
      try {
        sink.write(lines.toByteArray());
        lostOnRecord = lostByNow;
        failing = false;
      } catch (IOException e) {
        lost.addAndGet(batch.size());
        if (!failing) {
          warn.accept("foundgine: The decision log is losing lines: " + e.getMessage() + ".");
        }
        failing = true;
      }
    } while (batch.size() == LINES_PER_WRITE);
  }

  private static Map<String, Object> members(Entry entry) {
    var seen = entry.observation();
    var members = new LinkedHashMap<String, Object>();
    members.put("time", seen.start().toString());
    members.putAll(Facts.of(seen));
    members.put("millis", BigDecimal.valueOf(seen.nanos() / 1_000, 3));
    if (entry.trace() != null) {
      members.put("traceId", entry.trace());
    }
    return members;
  }

  private static void line(OutputStream lines, Map<String, Object> members) {
    try (var json = JSON.createGenerator(ObjectWriteContext.empty(), lines)) {
      Json.write(json, members);
      json.writeRaw('\n');
    }
  }
}
