package dev.foundgine.cli;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps a small heap from filling with what the caches have dropped. The serial collector would
 * grow it to its limit before it looked for garbage there.
 */
final class HeapTrimmer {
  /** In a larger heap, which an operator has chosen, the pauses would be too long. */
  private static final long LARGEST_HEAP = 256L << 20;

  private static final long GROWTH = 16L << 20;

  private HeapTrimmer() {}

  /** Never returns. */
  static void run() {
    var runtime = Runtime.getRuntime();
    long settled = runtime.totalMemory();
    while (true) {
      LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
      if (runtime.maxMemory() <= LARGEST_HEAP && runtime.totalMemory() > settled + GROWTH) {
        System.gc();
        settled = runtime.totalMemory();
      }
      settled = Math.min(settled, runtime.totalMemory());
    }
  }
}
