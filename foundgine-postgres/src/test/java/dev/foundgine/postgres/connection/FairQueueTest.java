package dev.foundgine.postgres.connection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FairQueueTest {
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

  private final List<FairQueue<Object>.Share> lent = new ArrayList<>();
  private int size = 16;
  private FairQueue<Object> queue = new FairQueue<>(size);

  private void come(String actor, int borrowers) {
    IntStream.range(0, borrowers).forEach(i -> queue.add(actor, new Object(), 0));
    serve();
  }

  private void serve() {
    while (lent.size() < size) {
      var share = queue.next(size - lent.size(), size);
      if (share == null) {
        return;
      }
      queue.lend(share);
      lent.add(share);
    }
  }

  private void finish(int statements) {
    for (int i = 0; i < statements; i++) {
      queue.returned(lent.removeFirst(), SECOND, 8 * SECOND);
      serve();
    }
  }

  private long heldBy(String actor) {
    return lent.stream().filter(share -> share.actor().equals(actor)).count();
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 1", "4, 3", "16, 14", "64, 56"})
  void aLoneActorGetsNearlyAll(int connections, int expected) {
    size = connections;
    queue = new FairQueue<>(size);

    come("a", 100);

    assertThat(heldBy("a")).isEqualTo(expected);
  }

  @Test
  void twoCrowdsEvenOutAndStillLeaveOneForAThird() {
    come("a", 100);
    come("b", 100);
    assertThat(heldBy("b")).isEqualTo(1);

    finish(20);
    come("c", 1);

    assertThat(List.of(heldBy("a"), heldBy("b"))).allMatch(held -> held == 7 || held == 8);
    assertThat(heldBy("c")).isEqualTo(1);
  }

  @Test
  void aNewcomerWaitsOneRoundThoughMoreActorsHaveBacklogsThanThereAreConnections() {
    IntStream.range(0, 32).forEach(actor -> come("a" + actor, 20));
    finish(64);

    assertThat(queue.expectedWait("new", 9 * SECOND)).isEqualTo(SECOND);
  }

  @Test
  void onlyTheActorWithTheBacklogIsExpectedToWait() {
    come("a", 14 + 50 + 140);
    finish(50);

    assertThat(queue.expectedWait("a", SECOND / 100)).isZero();
    assertThat(queue.expectedWait("a", SECOND)).isBetween(9 * SECOND, 10 * SECOND);
    assertThat(queue.expectedWait("b", SECOND)).isZero();
  }
}
