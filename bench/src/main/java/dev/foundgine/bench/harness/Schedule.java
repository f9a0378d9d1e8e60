package dev.foundgine.bench.harness;

import java.time.Duration;

/**
 * How long a run takes.
 *
 * @param slice for one side in one round
 * @param warmUp for a server that has had no load yet
 */
public record Schedule(int rounds, Duration slice, Duration warmUp) {

  /** More and shorter rounds, so that the machine's drift does not decide a narrow margin. */
  public Schedule finer() {
    return new Schedule(2 * rounds - 1, slice.dividedBy(2), warmUp);
  }
}
