package dev.foundgine.grounding;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Problem;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.syntax.Json;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;

/** The refusals with which grounding fails closed. */
final class Budgets {
  private Budgets() {}

  /** {@code what} starts a sentence that goes on "than the budget …". */
  static Refusal spent(String budget, int value, String what) {
    return Refusal.limit(
        budget,
        "text",
        what + " than the budget 'grounding." + budget + "' of " + value + " allows.",
        "Send a shorter phrase that names its entity and fields, or a structured intent.");
  }

  /** Why the look-ups ended without a result. */
  static Refusal of(Throwable failure, int retrievalMillis) {
    var cause = failure instanceof CompletionException ? failure.getCause() : failure;
    if (cause instanceof TimeoutException) {
      return spent("retrievalMillis", retrievalMillis, "Looking the words up took longer");
    }
    return cause instanceof Refusal refusal
        ? refusal
        : Refusal.unavailable(
            "lookup_failed", "The words could not be looked up.", "Send it again.");
  }

  /** A word that could not be looked up is not an unknown word. */
  static Refusal failedLookup(Answer answer) {
    var status = answer.status() == Status.INVALID ? Status.UNAVAILABLE : answer.status();
    var message = "The words could not be looked up: " + cause(answer);
    return new Refusal(status, new Problem("lookup_failed", "text", message, null));
  }

  /** The message of a refusal. */
  static String cause(Answer refusal) {
    var json = refusal.toMap();
    var first =
        json.get("errors") instanceof List<?> errors ? Json.asObject(errors.getFirst()) : json;
    return String.valueOf(first.get("message"));
  }

  static Refusal cancelled() {
    return Refusal.unavailable("cancelled", "The request was cancelled.", null);
  }
}
