package dev.foundgine.faults;

import java.time.Duration;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.JsonNode;

/** One caller, who writes, sends again until it is answered, and so knows its own balance. */
final class Teller implements Runnable {
  private static final Duration PAUSE = Duration.ofMillis(50);

  private final Client client;
  private final Ledger ledger;
  private final Findings findings;
  private final Random random;
  private final int tenant;
  private final int account;
  private long balance;
  private int sent;
  private boolean flawless;
  private volatile long lastFlawlessStart = System.nanoTime();
  private volatile boolean stopping;

  Teller(Client client, Ledger ledger, Findings findings, int tenant, int account, long seed) {
    this.client = client;
    this.ledger = ledger;
    this.findings = findings;
    this.random = new Random(seed);
    this.tenant = tenant;
    this.account = account;
    this.balance = Bank.openingBalance(tenant);
  }

  @Override
  public void run() {
    while (!stopping) {
      long start = System.nanoTime();
      flawless = true;
      round();
      if (flawless) {
        lastFlawlessStart = start;
      }
    }
  }

  /** Whether it has begun a round since then in which every request was answered {@code ok}. */
  boolean isServedSince(long nanos) {
    return lastFlawlessStart - nanos > 0;
  }

  /** Ends after the round under way. */
  void stop() {
    stopping = true;
  }

  private void round() {
    create();
    transfer();
    create().ifPresent(created -> note(client.ask(Bank.entry(created))));
    note(client.ask(Bank.balance(tenant, account, balance)));
    var constants = Bank.constants(tenant);
    note(client.ask(constants.get(random.nextInt(constants.size()))));
  }

  /** Now and then its caller gives up at the first failure. */
  private Optional<Write> create() {
    var create = new Write.Create(nextKey(), tenant, random.nextInt(1, 100));
    if (random.nextInt(4) > 0) {
      insist(create);
    } else if (attempt(create).isEmpty()) {
      ledger.abandon(create);
      return Optional.empty();
    }
    return Optional.of(create);
  }

  /** Now and then it is sent once more, as if its answer had gone astray. */
  private void transfer() {
    int payee = random.nextInt(Bank.TELLERS + 1, Bank.ACCOUNTS + 1);
    var transfer = new Write.Transfer(nextKey(), tenant, random.nextInt(1, 100), account, payee);
    var first = insist(transfer);
    balance -= transfer.amount();
    if (first.at("/data/paid/0/balance").asLong(0) != balance) {
      findings.add(Findings.Kind.WRONG_ANSWER, first + " for a balance of " + balance);
    }
    if (random.nextInt(10) == 0) {
      var again = insist(transfer);
      if (!again.at("/receipt/id").equals(first.at("/receipt/id"))
          || !again.path("data").equals(first.path("data"))) {
        findings.add(Findings.Kind.WRONG_ANSWER, again + " as the replay of " + first);
      }
    }
  }

  private JsonNode insist(Write write) {
    while (true) {
      var answer = attempt(write);
      if (answer.isPresent()) {
        return answer.get();
      }
    }
  }

  private Optional<JsonNode> attempt(Write write) {
    var answer = client.send(tenant, write.intent());
    answer.ifPresent(ok -> ledger.acknowledge(write));
    note(answer.isPresent());
    return answer;
  }

  private void note(boolean answered) {
    if (!answered) {
      flawless = false;
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }

  private String nextKey() {
    return tenant + "-" + account + "-" + sent++;
  }
}
