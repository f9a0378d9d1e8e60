package dev.foundgine.retrieval;

import dev.foundgine.execution.Arguments;
import dev.foundgine.graph.Pick;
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
    return retrieve(picks.get(index), 0)
        .thenCompose(
            outcome -> {
              outcomes.add(outcome);
              if (outcome instanceof Outcome.Settled settled) {
                arguments.settle(index, settled.chosen().identity());
              }
              return from(index + 1);
            });
  }

  /** Stops at the first strategy that finds anything. */
  private CompletionStage<Outcome> retrieve(PreparedPick prepared, int attempt) {
    var pick = prepared.pick();
    if (attempt == prepared.retrievals().size()) {
      return CompletableFuture.completedFuture(
          new Outcome.Missing(
              pick, pick.retrievals().stream().map(Pick.Retrieval::strategy).toList()));
    }
    var read = prepared.retrievals().get(attempt);
    return reader
        .read(read, arguments)
        .thenCompose(
            table -> {
              var candidates = Candidate.of(pick, read.ir().layout(), table);
              if (pick.criterion() instanceof Pick.ByRank) {
                candidates =
                    candidates.stream().filter(candidate -> candidate.score() != null).toList();
              }
              return candidates.isEmpty()
                  ? retrieve(prepared, attempt + 1)
                  : CompletableFuture.completedFuture(
                      new Judge(
                              pick, pick.retrievals().get(attempt).strategy(), arguments.pageRows())
                          .judge(candidates));
            });
  }
}
