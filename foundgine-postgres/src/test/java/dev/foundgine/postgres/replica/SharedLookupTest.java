package dev.foundgine.postgres.replica;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharedLookupTest {
  private final List<Promise<String>> started = new ArrayList<>();
  private final SharedLookup<String> lookup =
      new SharedLookup<>(
          () -> {
            started.add(Promise.promise());
            return started.getLast().future();
          });

  @Test
  void thoseWhoAskDuringALookupShareTheNext() {
    var first = lookup.fresh();
    var later = Stream.generate(lookup::fresh).limit(100).toList();

    started.getFirst().complete("old");
    assertThat(first.result()).isEqualTo("old");
    assertThat(later).noneMatch(each -> each.isComplete());

    started.getLast().complete("new");
    assertThat(later).allMatch(each -> each.result().equals("new"));
    assertThat(started).hasSize(2);
  }

  @Test
  void aFailureIsNotRemembered() {
    var failed = lookup.fresh();
    started.getLast().fail("down");
    var next = lookup.fresh();
    started.getLast().complete("up");

    assertThat(failed.cause()).hasMessage("down");
    assertThat(next.result()).isEqualTo("up");
  }
}
