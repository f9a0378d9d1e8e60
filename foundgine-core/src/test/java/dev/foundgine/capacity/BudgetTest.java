package dev.foundgine.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BudgetTest {
  private final Budget budget = new Budget(1_000, 5);

  private long fill(String actor) {
    return Stream.generate(() -> budget.lease(actor)).takeWhile(lease -> lease.hold(10)).count();
  }

  private static CompletableFuture<Boolean> await(Budget.Lease lease, long bytes) {
    return lease.await(bytes).toCompletableFuture();
  }

  @Test
  void eachActorLeavesRoomForTheNext() {
    assertThat(fill("a")).isEqualTo(75);
    assertThat(fill("b")).isEqualTo(18);
    assertThat(fill("c")).isEqualTo(5);
    assertThat(budget.lease("a").hold(5)).isTrue();
  }

  @Test
  void aRequestLargerThanTheBudgetRunsWhenItsActorHasNoOther() {
    var huge = budget.lease("a");
    assertThat(huge.hold(5_000)).isTrue();
    var next = await(budget.lease("a"), 5_000);
    assertThat(next).isNotDone();

    huge.close();

    assertThat(next).isCompletedWithValue(true);
  }

  @Test
  void roomIsSavedForAWaiterThatHasNone() {
    var first = budget.lease("a");
    var second = budget.lease("a");
    assertThat(first.hold(300) && second.hold(300)).isTrue();
    var large = await(budget.lease("b"), 750);
    var more = await(budget.lease("a"), 300);

    first.close();
    assertThat(more).isNotDone();
    second.close();

    assertThat(large).isCompletedWithValue(true);
  }

  @Test
  void theQueueIsBoundedAndAWaiterCanLeaveIt() {
    fill("a");
    var leaver = budget.lease("a");
    var left = await(leaver, 10);
    var waiting = Stream.generate(() -> await(budget.lease("a"), 10)).takeWhile(w -> !w.isDone());

    assertThat(waiting.count()).isEqualTo(95);
    assertThat(await(budget.lease("b"), 500)).isNotDone();
    leaver.close();
    assertThat(left).isCompletedWithValue(false);
  }
}
