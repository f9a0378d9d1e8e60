package dev.foundgine.answer;

import java.util.concurrent.CompletionException;

/** Turns whatever ended a request into an answer that holds nothing internal. */
public final class Failures {
  private static final System.Logger LOG = System.getLogger("dev.foundgine");

  private Failures() {}

  public static Answer answer(Throwable failure) {
    var cause =
        failure instanceof CompletionException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    if (cause instanceof Refusal refusal) {
      return refusal.answer();
    }
    if (cause instanceof StackOverflowError) {
      return Refusal.limit("depth", "", "The intent nests too deeply.", "Flatten it.").answer();
    }
    LOG.log(System.Logger.Level.ERROR, "A request failed on a bug in Foundgine", cause);
    return Refusal.unavailable(
            "internal_error",
            "Foundgine failed on this request.",
            "The server's log has the cause.")
        .answer();
  }
}
