package dev.foundgine.retrieval;

import dev.foundgine.execution.Arguments;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Settles a request's picks, each before those that depend on it. */
public final class Picks {
  private final List<PreparedPick> picks;
  private final Reader reader;
  private final Arguments arguments;
  private final List<Outcome> outcomes = new ArrayList<>();

  private Picks(List<PreparedPick> picks, Reader reader, Arguments arguments) {
    this.picks = picks;
    this.reader = reader;
    this.arguments = arguments;
  }

  /**
   * Tries every pick, so that all of a request's questions can be asked at once, and notes each
   * settled one in {@code arguments}. A pick that depends on an unsettled one has no outcome.
   */
  public static CompletionStage<List<Outcome>> settle(
      List<PreparedPick> picks, Reader reader, Arguments arguments, Limits limits) {
    return new Picks(
            picks, reader, arguments.forPage(Arguments.Page.first(limits.get(Limit.CANDIDATES))))
        .from(0);
  }

  private CompletionStage<List<Outcome>> from(int index) {
    if (index == picks.size()) {
      return CompletableFuture.completedFuture(outcomes);
    }
    if (!picks.get(index).pick().needs().stream().allMatch(arguments::isSettled)) {
      return from(index + 1);
    }
    return new Retriever(picks.get(index), reader, arguments)
        .outcome()
        .thenCompose(
            outcome -> {
              outcomes.add(outcome);
              if (outcome instanceof Outcome.Settled settled) {
                arguments.settle(index, settled.chosen().identity());
              }
              return from(index + 1);
            });
  }
}
