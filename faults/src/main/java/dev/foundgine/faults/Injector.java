package dev.foundgine.faults;

import dev.foundgine.faults.Findings.Kind;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Executors;

/** Does each {@link Fault} to the rig, and checks what is promised of that fault alone. */
record Injector(Rig rig, Client client, Load load, Findings findings, Random random) {
  private static final String CLOSE_GATES = "LOCK gates";
  private static final String GATED_READ = "{'resource': 'gate'}";

  private static final String GATED_LOOKUP = "{'resource': 'gate', 'where': {'id': 1}}";

  /** Three times the server's pool. */
  private static final int CROWD = 48;

  /** A busy machine can be too slow to see a request in flight before it times out. */
  private static final int TRIES = 10;

  private record Migration(String up, String down) {}

  /** Statements that were compiled before one of the first three would answer wrongly after it. */
  private static final List<Migration> MIGRATIONS =
      List.of(
          new Migration(
              "ALTER TABLE items ALTER rank DROP NOT NULL;"
                  + " INSERT INTO items SELECT id + 100, tenant, NULL, price FROM items",
              "DELETE FROM items WHERE id > 100; ALTER TABLE items ALTER rank SET NOT NULL"),
          new Migration(
              "ALTER TABLE items ALTER price TYPE numeric USING price + 0.6",
              "ALTER TABLE items ALTER price TYPE int USING floor(price)"),
          new Migration(
              "ALTER TABLE items DROP CONSTRAINT items_pkey; INSERT INTO items VALUES (11, 't2', 0, 7)",
              "DELETE FROM items WHERE rank = 0; ALTER TABLE items ADD PRIMARY KEY (id)"),
          new Migration(
              "ALTER TABLE accounts ALTER balance TYPE int",
              "ALTER TABLE accounts ALTER balance TYPE bigint"),
          new Migration("ALTER TABLE entries ADD memo text", "ALTER TABLE entries DROP memo"));

  void crashPostgres() throws InterruptedException {
    rig.database.crash();
    Thread.sleep(random.nextInt(500));
    rig.database.restart();
  }

  void restartPostgres() {
    rig.database.restart();
  }

  void killServer() throws Exception {
    rig.replaceServer();
  }

  /** A read and a write that are in flight at the signal have to get their answers. */
  void terminateServer() throws Exception {
    var server = rig.server();
    List<Exchange> inFlight = List.of();
    long sent = 0;
    try (var gates = rig.hold(CLOSE_GATES)) {
      for (int i = 0; i < TRIES && inFlight.isEmpty(); i++) {
        sent = System.nanoTime();
        var both =
            List.of(client.post(server, 1, GATED_READ), client.post(server, 2, gatedWrite()));
        inFlight = Rig.within(Rig.TIMEOUT, () -> waitingAt(gates) >= 2) ? both : List.of();
      }
      server.terminate();
      if (inFlight.isEmpty() || !Rig.within(Rig.PATIENCE, () -> !server.isListening())) {
        findings.add(Kind.NOT_DRAINED, "No request was in flight, or the server still listens.");
      }
    }
    for (var request : inFlight) {
      try {
        var answer = request.answer();
        if (!answer.path("status").asString().equals("ok") && !hasTimedOut(sent)) {
          findings.add(Kind.NOT_DRAINED, answer.toString());
        }
      } catch (IOException dropped) {
        findings.add(Kind.NOT_DRAINED, dropped.toString());
      }
    }
    if (!server.awaitExit()) {
      findings.add(Kind.NOT_DRAINED, "The server did not exit.");
    }
    rig.replaceServer();
  }

  void cutConnections() throws InterruptedException {
    for (int cuts = random.nextInt(1, 6); cuts > 0; cuts--) {
      Thread.sleep(random.nextInt(100));
      rig.network.cut();
    }
  }

  void stallConnections() throws InterruptedException {
    rig.network.stall();
    Thread.sleep(aroundTheTimeout());
    rig.network.resume();
  }

  void loseConnections() {
    rig.network.lose();
  }

  void refuseConnections() throws InterruptedException {
    rig.execute("ALTER USER " + Rig.USER + " CONNECTION LIMIT " + random.nextInt(3));
    rig.network.cut();
    Thread.sleep(aroundTheTimeout());
    rig.execute("ALTER USER " + Rig.USER + " CONNECTION LIMIT -1");
  }

  /** Reads that cannot finish take every connection, and each has to be refused in time. */
  void exhaustPool() throws SQLException {
    try (var gates = rig.hold(CLOSE_GATES);
        var crowd = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < CROWD; i++) {
        int tenant = 1 + i % Bank.TENANTS;
        crowd.execute(() -> client.ask(new Bank.Question(tenant, GATED_READ, "none while locked")));
      }
    }
  }

  void holdLock() throws Exception {
    var locks =
        List.of(
            "LOCK accounts",
            "LOCK entries IN SHARE MODE",
            "LOCK foundgine.receipts IN SHARE MODE",
            "SELECT FROM accounts WHERE id = 1 FOR UPDATE");
    try (var held = rig.hold(locks.get(random.nextInt(locks.size())))) {
      Thread.sleep(aroundTheTimeout());
    }
  }

  /** Each migration meets statements that were compiled for the schema before it. */
  void alterTable() throws Exception {
    for (var migration : MIGRATIONS) {
      Rig.within(Rig.PATIENCE, load::askConstants);
      rig.execute(migration.up());
      load.askConstants();
      rig.execute(migration.down());
    }
  }

  /** Only cancelling can end a query that waits for a lock sooner than its timeout does. */
  void hangUp() throws Exception {
    hangUp(GATED_READ);
    hangUp(GATED_LOOKUP);
  }

  private void hangUp(String intent) throws Exception {
    for (int i = 0; i < TRIES; i++) {
      try (var gates = rig.hold(CLOSE_GATES)) {
        long sent = System.nanoTime();
        var request = client.post(rig.server(), 1, intent);
        boolean waited = Rig.within(Rig.TIMEOUT, () -> waitingAt(gates) > 0);
        request.hangUp();
        if (waited && Rig.within(Rig.TIMEOUT, () -> waitingAt(gates) == 0) && !hasTimedOut(sent)) {
          return;
        }
      }
    }
    findings.add(Kind.NOT_CANCELLED, intent + " ran until its timeout.");
  }

  private Duration aroundTheTimeout() {
    return Rig.TIMEOUT.multipliedBy(random.nextInt(25, 150)).dividedBy(100);
  }

  private static boolean hasTimedOut(long sentNanos) {
    return System.nanoTime() - sentNanos >= Rig.TIMEOUT.toNanos();
  }

  private static String gatedWrite() {
    return "{'operation': 'update', 'resource': 'gate', 'where': {'id': 2}, 'set': {'passed': {'add': 1}}, 'idempotencyKey': '%s'}"
        .formatted(UUID.randomUUID());
  }

  private static int waitingAt(Connection gates) throws SQLException {
    try (var statement = gates.createStatement();
        var rows =
            statement.executeQuery(
                "SELECT count(*) FROM pg_locks WHERE relation = 'gates'::regclass AND NOT granted")) {
      rows.next();
      return rows.getInt(1);
    }
  }
}
