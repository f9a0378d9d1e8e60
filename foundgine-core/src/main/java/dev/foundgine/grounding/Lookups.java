package dev.foundgine.grounding;

import dev.foundgine.answer.Answer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** The engine, as one caller's grounding sees it. */
public interface Lookups {
  /** Runs an ordinary authorized read as the caller. */
  CompletionStage<Answer> read(Map<String, Object> intent);

  /** Resolves and authorizes {@code intent} without running it; empty if it would be run. */
  Optional<Answer> refusal(Map<String, Object> intent);

  boolean isCancelled();
}
