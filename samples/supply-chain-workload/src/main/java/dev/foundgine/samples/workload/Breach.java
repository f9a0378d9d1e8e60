package dev.foundgine.samples.workload;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The server's answer, or its database, is not what it has to be. */
final class Breach extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST = 600;

  Breach(String message) {
    super(message.length() > LONGEST ? message.substring(0, LONGEST) + "…" : message);
  }

  static void unless(boolean holds, String otherwise) {
    if (!holds) {
      throw new Breach(otherwise);
    }
  }

  static void unlessEqual(String what, @Nullable Object expected, @Nullable Object actual) {
    if (!Objects.equals(expected, actual)) {
      throw new Breach("%s should be %s, but is %s.".formatted(what, expected, actual));
    }
  }

  /** What {@code check} finds wrong, if anything. */
  static @Nullable String in(Runnable check) {
    try {
      check.run();
      return null;
    } catch (Breach breach) {
      return breach.getMessage();
    }
  }
}
