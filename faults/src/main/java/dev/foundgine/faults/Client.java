package dev.foundgine.faults;

import dev.foundgine.faults.Bank.Question;
import dev.foundgine.faults.Findings.Kind;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Sends intents, written with single quotes, and holds every answer to what is promised of it. */
final class Client {
  private static final JsonMapper JSON = new JsonMapper();

  /** No fault excuses these: they say that the server does not know what happened. */
  private static final Set<String> BLUNDERS = Set.of("internal_error", "database_error");

  final LongAdder readsChecked = new LongAdder();
  final LongAdder unavailable = new LongAdder();
  final LongAdder timedOut = new LongAdder();
  final AtomicLong slowestNanos = new AtomicLong();

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).executor(Runnable::run).build();
  private final Rig rig;
  private final Findings findings;
  private final Duration prompt;

  /** An answer is late if it comes more than {@code slack} after the model's timeout. */
  Client(Rig rig, Findings findings, Duration slack) {
    this.rig = rig;
    this.findings = findings;
    this.prompt = Rig.TIMEOUT.plus(slack);
  }

  /** Cancelling the result hangs up. */
  CompletableFuture<HttpResponse<String>> post(ServerProcess server, int tenant, String intent) {
    return http.sendAsync(
        HttpRequest.newBuilder(server.base().resolve("/foundgine/execute"))
            .header("Authorization", "Bearer token-" + tenant)
            .header("Content-Type", "application/json")
            .timeout(prompt)
            .POST(HttpRequest.BodyPublishers.ofString(intent.replace('\'', '"')))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  /** The answer, if it is {@code ok}. */
  Optional<JsonNode> send(int tenant, String intent) {
    var server = rig.server();
    long start = System.nanoTime();
    JsonNode answer;
    try {
      answer = JSON.readTree(post(server, tenant, intent).join().body());
    } catch (CompletionException failure) {
      if (!server.isEnding() || failure.getCause() instanceof HttpTimeoutException) {
        findings.add(Kind.LATE_ANSWER, failure.getCause() + " for " + intent);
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
