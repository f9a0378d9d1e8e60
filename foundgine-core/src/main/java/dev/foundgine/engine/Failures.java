package dev.foundgine.engine;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.model.Limit;
import java.util.concurrent.CompletionException;

/** Turns whatever ended a request into an answer that holds nothing internal. */
final class Failures {
  private static final System.Logger LOG = System.getLogger("dev.foundgine");

  private Failures() {}

  static Answer answer(Throwable failure) {
    var cause =
        failure instanceof CompletionException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    if (cause instanceof Refusal refusal) {
      return refusal.answer();
    }
    if (cause instanceof StackOverflowError) {
      return Refusal.limit(Limit.DEPTH.key(), "", "The intent nests too deeply.", "Flatten it.")
          .answer();
    }
    LOG.log(System.Logger.Level.ERROR, "A request failed on a bug in Foundgine", cause);
    return Refusal.unavailable(
            "internal_error",
            "Foundgine failed on this request.",
            "The server's log has the cause.")
        .answer();
  }
}
