package dev.foundgine.grounding;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.authorization.RoleView;
import dev.foundgine.model.Model;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Grounds phrases for one role: splits a phrase into tokens, finds their meanings in the model and
 * then in the data, searches for the readings that account for every word, and judges them.
 */
public final class Grounder {
  /** Bounds the text before it is split, since a token may be of any length. */
  private static final int CHARACTERS_PER_TOKEN = 64;

  /**
   * Building a large model's lexicon, or a long search, would stall every request on an event loop.
   * These are not virtual threads, whose processor time the search could not read.
   */
  private static final Executor THREADS = threads();

  private record Knowledge(Schema schema, Lexicon lexicon) {}

  private final Model model;
  private final RoleView view;
  private @Nullable Knowledge knowledge;

  public Grounder(Model model, RoleView view) {
    this.model = model;
    this.view = view;
  }

  /** The answer to {@code text}. The calling thread only splits it into tokens. */
  public CompletionStage<Answer> ground(String text, LocalDate today, Lookups lookups) {
    List<Token> tokens;
    try {
      tokens = tokens(text);
    } catch (Refusal refusal) {
      return CompletableFuture.completedFuture(refusal.answer());
    }
    return CompletableFuture.supplyAsync(() -> read(text, tokens, today, lookups), THREADS)
        .thenCompose(answer -> answer);
  }

  private CompletionStage<Answer> read(
      String text, List<Token> tokens, LocalDate today, Lookups lookups) {
    var known = knowledge();
    var grammar = new Grammar(known.schema(), known.lexicon(), new Periods(today));
    var retrieval = new Retrieval(lookups);
    int millis = model.grounding().retrievalMillis();
    return new StoredWords(known.schema(), known.lexicon(), retrieval)
        .add(new Phrase(text, tokens, known.lexicon().matches(tokens)))
        .orTimeout(millis, TimeUnit.MILLISECONDS)
        .handleAsync(
            (phrase, failure) -> {
              if (failure == null) {
                return search(grammar, phrase, lookups);
              }
              retrieval.abandon();
              return Budgets.of(failure, millis).answer();
            },
            THREADS);
  }

  /** Idle ones end, so that they keep no application's classes loaded. */
  private static Executor threads() {
    int cores = Runtime.getRuntime().availableProcessors();
    var factory = Thread.ofPlatform().daemon().name("foundgine-grounding-", 1).factory();
    var pool =
        new ThreadPoolExecutor(
            cores, cores, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), factory);
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  private List<Token> tokens(String text) {
    int most = model.grounding().tokens();
    var tooLong = Budgets.spent("tokens", most, "The phrase has more words");
    if (text.length() > (long) most * CHARACTERS_PER_TOKEN) {
      throw tooLong;
    }
    var tokens = Token.split(text);
    long words = tokens.stream().filter(token -> token.kind() != Token.Kind.MARK).count();
    if (words > most || tokens.size() > 2L * most) {
      throw tooLong;
    }
    if (words == 0) {
      throw Refusal.invalid(
          "empty_text", "text", "The text has no words.", "Send a phrase such as \"open orders\".");
    }
    return tokens;
  }

  private synchronized Knowledge knowledge() {
    if (knowledge == null) {
      var schema = new Schema(model, view);
      knowledge = new Knowledge(schema, new Lexicon(schema));
    }
    return knowledge;
  }

  private Answer search(Grammar grammar, Phrase phrase, Lookups lookups) {
    var search = new Search(model.grounding(), lookups::isCancelled);
    var verdict = new Verdict(grammar.schema(), phrase, search, lookups);
    var start = new Cursor(search, phrase, 0, 0, 0, null);
    start.later(
        () ->
            grammar
                .sentences()
                .read(start, (query, end) -> end.later(() -> verdict.consider(query, end))));
    try {
      search.run();
    } catch (Refusal spent) {
      return spent.answer();
    }
    return verdict.answer().orElseGet(() -> verdict.unresolved(grammar.lexicon()));
  }
}
