package dev.foundgine.cli.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Status;
import dev.foundgine.model.Arrival;
import dev.foundgine.observation.Observation;
import dev.foundgine.observation.Operation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The outputs under strain. */
@Timeout(120)
class OutputsTest {
  @TempDir Path folder;
  private final List<String> warnings = new CopyOnWriteArrayList<>();

  @Test
  void aRotatedLogLosesNoLine() throws Exception {
    var file = folder.resolve("log");
    var lines = new ArrayList<String>();
    try (var log = new DecisionLog(DecisionLog.Sink.appendingTo(file), warnings::add)) {
      for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 1000; i++) {
          log.add(refusal(round + "-" + i), null);
        }
        while (!Files.exists(file)) {
          Thread.sleep(1);
        }
        Files.move(file, folder.resolve("log." + round));
      }
    }
    try (var files = Files.list(folder)) {
      for (var each : files.toList()) {
        lines.addAll(Files.readAllLines(each));
      }
    }
    assertThat(lines).hasSize(3000).doesNotHaveDuplicates();
    assertThat(warnings).isEmpty();
  }

  @Test
  void aStalledLogHoldsUpNoRequestAndSaysWhatItLost() {
    var stalled = new CompletableFuture<Void>();
    var resumed = new CompletableFuture<Void>();
    var written = new ByteArrayOutputStream();
    DecisionLog.Sink sink =
        lines -> {
          stalled.complete(null);
          resumed.join();
          written.write(lines);
        };
    try (var log = new DecisionLog(sink, warnings::add)) {
      log.add(refusal("first"), null);
      stalled.join();
      for (int i = 0; i < DecisionLog.MOST_QUEUED + 7; i++) {
        log.add(refusal("later"), null);
      }
      assertThat(log.lost()).isEqualTo(7);
      resumed.complete(null);
    }
    assertThat(written.toString(UTF_8).lines().skip(1).findFirst().orElseThrow())
        .endsWith("\"lost\":7}");
  }

  @Test
  void aLogThatCannotBeWrittenWarnsAndRecovers() throws IOException, InterruptedException {
    var file = folder.resolve("later/log");
    try (var log = new DecisionLog(DecisionLog.Sink.appendingTo(file), warnings::add)) {
      log.add(refusal("first"), null);
      while (warnings.isEmpty()) {
        Thread.sleep(10);
      }
      Files.createDirectory(file.getParent());
      log.add(refusal("second"), null);
    }
    assertThat(warnings).singleElement().asString().contains("losing lines");
    assertThat(Files.readString(file)).contains("\"lost\":1}", "second").doesNotContain("first");
  }

  @Test
  void madeUpCodesCannotGrowTheMetrics() {
    var meters = new Meters();
    for (int i = 0; i < 1000; i++) {
      meters.count(refusal("code" + i));
    }
    assertThat(meters.text().lines().filter(line -> line.startsWith("foundgine_requests_total")))
        .hasSize(Meters.MOST_CODES + 1)
        .anyMatch(line -> line.contains("\"other\"") && line.endsWith(" 800.0"));
  }

  private static Observation refusal(String code) {
    var nothing = new Observation.Evidence(null, null, List.of(), null, null, false, false);
    return new Observation(
        Instant.EPOCH,
        1,
        Arrival.IN_PROCESS,
        null,
        Operation.INVOKE,
        null,
        null,
        Status.DENIED,
        code,
        nothing,
        List.of());
  }
}
