package dev.foundgine.capacity;

import dev.foundgine.answer.Refusal;

/** The refusal of a request that is in order, and that the server has no room for now. */
public final class Overload {
  private Overload() {}

  public static Refusal of(String message) {
    return Refusal.unavailable(
        "overloaded", message, "Wait a second, then send the same request again.");
  }

  public static Refusal ofMemory(String what) {
    return of("The server has no memory free for " + what + ".");
  }
}
