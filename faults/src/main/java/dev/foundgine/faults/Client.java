package dev.foundgine.faults;

import dev.foundgine.faults.Bank.Question;
import dev.foundgine.faults.Findings.Kind;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import tools.jackson.databind.JsonNode;

/** Sends intents, and holds every answer to what is promised of it. */
final class Client {

  /** No fault excuses these: they say that the server does not know what happened. */
  private static final Set<String> BLUNDERS = Set.of("internal_error", "database_error");

  final LongAdder readsChecked = new LongAdder();
  final LongAdder unavailable = new LongAdder();
  final LongAdder timedOut = new LongAdder();
  final AtomicLong slowestNanos = new AtomicLong();

  private final Rig rig;
  private final Findings findings;
  private final Duration prompt;

  /** An answer is late if it comes more than {@code slack} after the model's timeout. */
  Client(Rig rig, Findings findings, Duration slack) {
    this.rig = rig;
    this.findings = findings;
    this.prompt = Rig.TIMEOUT.plus(slack);
  }

  Exchange post(ServerProcess server, int tenant, String intent) throws IOException {
    return new Exchange(server, tenant, intent, prompt);
  }

  /** The answer, if it is {@code ok}. */
  Optional<JsonNode> send(int tenant, String intent) {
    var server = rig.server();
    long start = System.nanoTime();
    JsonNode answer;
    try {
      answer = post(server, tenant, intent).answer();
    } catch (IOException failure) {
      if (!server.isEnding() || failure instanceof SocketTimeoutException) {
        findings.add(Kind.LATE_ANSWER, failure + " for " + intent);
      }
      return Optional.empty();
    }
    slowestNanos.accumulateAndGet(System.nanoTime() - start, Math::max);
    var status = answer.path("status").asString();
    if (status.equals("ok")) {
      return Optional.of(answer);
    }
    var code = answer.at("/errors/0/code").asString("");
    if (status.equals("unavailable") && !BLUNDERS.contains(code)) {
      unavailable.increment();
    } else if (status.equals("limit_exceeded") && code.equals("timeout")) {
      timedOut.increment();
    } else {
      findings.add(Kind.WRONG_ANSWER, answer + " for " + intent);
    }
    return Optional.empty();
  }

  /** Whether the question was answered. */
  boolean ask(Question question) {
    var answer = send(question.tenant(), question.intent());
    answer.ifPresent(
        ok -> {
          readsChecked.increment();
          if (!ok.path("data").toString().equals(question.data().replace('\'', '"'))) {
            findings.add(Kind.WRONG_ANSWER, ok.path("data") + " for " + question);
          }
        });
    return answer.isPresent();
  }
}
