package dev.foundgine.faults;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The promises that were seen broken while the suite ran. The first few of a kind are printed. */
final class Findings {
  private static final int PRINTED = 5;

  enum Kind {
    WRONG_ANSWER("wrong answers"),
    LATE_ANSWER("answers that were late or never came"),
    NOT_RESUMED("faults after which service did not resume"),
    NOT_CANCELLED("queries that outlived their caller"),
    NOT_DRAINED("requests dropped by SIGTERM");

    final String label;

    Kind(String label) {
      this.label = label;
    }
  }

  private final Map<Kind, Integer> counts = new ConcurrentHashMap<>();

  void add(Kind kind, String detail) {
    if (counts.merge(kind, 1, Integer::sum) <= PRINTED) {
      System.err.println(kind + ": " + detail);
    }
  }

  int count(Kind kind) {
    return counts.getOrDefault(kind, 0);
  }

  boolean isEmpty() {
    return counts.isEmpty();
  }
}
