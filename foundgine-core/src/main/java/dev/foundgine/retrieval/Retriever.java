package dev.foundgine.retrieval;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Pick;
import dev.foundgine.graph.Pick.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs the retrievals of one pick. One that fails ends the request: it never counts as empty. */
final class Retriever {
  /** The database's order is only a first sift, so more rows are weighed than are offered. */
  private static final int SHORTLIST = 50;

  /** Nobody sends back a longer name; the key does as well. */
  private static final int LONGEST_OFFERED_NAME = 200;

  private final PreparedPick prepared;
  private final Pick pick;
  private final Reader reader;
  private final Arguments arguments;
  private final List<Method> methods;
  private final Map<Object, Candidate> shortlist = new LinkedHashMap<>();

  /** The page of {@code arguments} holds as many rows as a question may list. */
  Retriever(PreparedPick prepared, Reader reader, Arguments arguments) {
    this.prepared = prepared;
    this.pick = prepared.pick();
    this.reader = reader;
    this.arguments = arguments;
    this.methods =
        pick.retrievals().stream()
            .map(Pick.Retrieval::method)
            .filter(method -> method != Method.UNIQUE_NAMES)
            .toList();
  }

  CompletionStage<Outcome> outcome() {
    return (pick.criterion() instanceof Pick.ByRank ? byLeaders() : tryFrom(0))
        .thenCompose(
            outcome ->
                outcome instanceof Outcome.Ambiguous question
                    ? withUniqueNames(question)
                    : completedFuture(outcome));
  }

  /** Two rows settle most rankings; the others are read only to ask between them. */
  private CompletionStage<Outcome> byLeaders() {
    var judge = new Judge(pick, methods.getFirst(), arguments.pageRows());
    return find(0, 1)
        .thenCompose(
            leaders -> {
              var outcome =
                  leaders.isEmpty() ? new Outcome.Missing(pick, methods) : judge.judge(leaders);
              return outcome instanceof Outcome.Ambiguous ? tryFrom(0) : completedFuture(outcome);
            });
  }

  private CompletionStage<Outcome> tryFrom(int step) {
    if (step == methods.size()) {
      return completedFuture(new Outcome.Missing(pick, methods));
    }
    var method = methods.get(step);
    return find(step)
        .thenCompose(
            found -> {
              if (found.isEmpty()) {
                return tryFrom(step + 1);
              }
              var best =
                  pick.criterion() instanceof Pick.ByName(var name)
                          && method != Method.EXACT
                          && method != Method.ANY_WORD
                      ? likest(new Likeness(String.valueOf(arguments.valueOf(name))), found, step)
                      : completedFuture(found);
              return best.thenApply(new Judge(pick, method, arguments.pageRows())::judge);
            });
  }

  /**
   * The best of {@code found}, and of what later methods find. Without them, a chance resemblance
   * would hide a long label that holds the very words of the name.
   */
  private CompletionStage<List<Candidate>> likest(
      Likeness likeness, List<Candidate> found, int step) {
    found.forEach(each -> shortlist.putIfAbsent(each.row(), each));
    int next = step + 1;
    // Where labels are this much alike, any one word matches a large part of the table.
    boolean enough =
        next == methods.size()
            || (methods.get(next) == Method.ANY_WORD && shortlist.size() > SHORTLIST)
            || found.stream().anyMatch(likeness::isSlipFor);
    return enough
        ? completedFuture(likeness.best(List.copyOf(shortlist.values())))
        : find(next).thenCompose(more -> likest(likeness, more, next));
  }

  private CompletionStage<List<Candidate>> find(int step) {
    return find(step, step == 0 ? arguments.pageRows() : Math.max(SHORTLIST, arguments.pageRows()));
  }

  /** As for any page, one row more than {@code rows} is read. */
  private CompletionStage<List<Candidate>> find(int step, int rows) {
    var read = prepared.retrievals().get(pick.indexOf(methods.get(step)));
    boolean ranked = pick.criterion() instanceof Pick.ByRank;
    return reader
        .read(read, arguments.forPage(Arguments.Page.first(rows)))
        .thenApply(
            table ->
                Candidate.of(pick, read.ir(), table).stream()
                    .filter(candidate -> !ranked || candidate.score() != null)
                    .toList());
  }

  /** A candidate's namesake need not be a candidate, so only the database can tell. */
  private CompletionStage<Outcome> withUniqueNames(Outcome.Ambiguous question) {
    int index = pick.indexOf(Method.UNIQUE_NAMES);
    var names =
        question.candidates().stream()
            .map(Candidate::name)
            .filter(Objects::nonNull)
            .filter(name -> !name.isBlank() && name.length() <= LONGEST_OFFERED_NAME)
            .toList();
    if (index < 0 || names.isEmpty() || question.reason() == Doubt.DUPLICATE_NAME) {
      return completedFuture(question);
    }
    return reader
        .read(prepared.retrievals().get(index), arguments.offering(names))
        .thenApply(table -> question.withUniqueNames(firstColumn(table)));
  }

  private static Set<String> firstColumn(Table table) {
    return IntStream.range(0, table.size())
        .mapToObj(row -> String.valueOf(table.value(row, 0)))
        .collect(Collectors.toSet());
  }
}
