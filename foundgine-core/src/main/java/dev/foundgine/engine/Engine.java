package dev.foundgine.engine;

import dev.foundgine.answer.Answer;
import dev.foundgine.execution.Provider;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Model;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Foundgine, as every door sees it. It is safe to share between threads, never blocks, and turns
 * every failure into an {@link Answer}: its stages do not complete exceptionally.
 */
public interface Engine {

  /** Starts building an engine that serves {@code model} from {@code provider}. */
  static EngineBuilder builder(Model model, Provider provider) {
    return new EngineBuilder(model, provider);
  }

  Model model();

  /** The actor whose bearer token is {@code token}. */
  Optional<Caller> authenticate(String token);

  /** The model's actor of that id, for a host that vouches for it. */
  Optional<Caller> actor(String id);

  /** What {@code caller} may ask for: an overview, or one entity in full. */
  Answer capabilities(Caller caller, @Nullable String entity, Channel channel);

  /** Runs an intent given as JSON. */
  CompletionStage<Answer> execute(Caller caller, byte[] intent, Channel channel);

  /** Runs an intent given as plain maps, lists and exact numbers. */
  CompletionStage<Answer> execute(
      Caller caller, Map<String, ? extends @Nullable Object> intent, Channel channel);

  /** Whether the database answers now. */
  CompletionStage<Boolean> isReady();
}
