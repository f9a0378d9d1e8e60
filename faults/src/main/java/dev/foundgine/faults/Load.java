package dev.foundgine.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The tellers of every tenant, at work from now until {@link #stop}. */
final class Load {
  private final Client client;
  private final List<Teller> tellers = new ArrayList<>();
  private final List<Thread> threads = new ArrayList<>();

  Load(Client client, Ledger ledger, Findings findings, Random seeds) {
    this.client = client;
    for (int tenant = 1; tenant <= Bank.TENANTS; tenant++) {
      for (int account = 1; account <= Bank.TELLERS; account++) {
        tellers.add(new Teller(client, ledger, findings, tenant, account, seeds.nextLong()));
        threads.add(Thread.ofPlatform().daemon().start(tellers.getLast()));
      }
    }
  }

  /** Waits until every teller is served again, and every question that has a constant answer. */
  boolean resumes() throws Exception {
    long since = System.nanoTime();
    return Rig.within(
        Rig.PATIENCE,
        () -> tellers.stream().allMatch(teller -> teller.isServedSince(since)) && askConstants());
  }

  /** Asks them all, and says whether all were answered. */
  boolean askConstants() {
    return IntStream.rangeClosed(1, Bank.TENANTS)
        .mapToObj(Bank::constants)
        .flatMap(List::stream)
        .map(client::ask)
        .reduce(true, Boolean::logicalAnd);
  }

  /** Whether every teller got its last write answered. */
  boolean stop() throws Exception {
    tellers.forEach(Teller::stop);
    return Rig.within(Rig.PATIENCE, () -> threads.stream().noneMatch(Thread::isAlive));
  }
}
