package dev.foundgine.engine;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.capability.Offer;
import dev.foundgine.execution.Provider;
import dev.foundgine.model.Arrival;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Model;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Foundgine, as every door sees it. It is safe to share between threads, never blocks, and turns
 * every failure into an {@link Answer}: its stages do not complete exceptionally. Cancelling one of
 * them cancels its request; a write that has not begun to commit is then rolled back.
 *
 * <p>A request is given as plain maps, lists and exact numbers, which an {@link
 * dev.foundgine.client.Intent} also is.
 */
public interface Engine {

  /** Starts building an engine that serves {@code model} from {@code provider}. */
  static EngineBuilder builder(Model model, Provider provider) {
    return new EngineBuilder(model, provider);
  }

  /** The model in force. */
  Model model();

  /**
   * Puts another model in force, at once. A request under way goes on only if its caller and the
   * policy are as they were. The old provider stays the host's to close.
   *
   * @return a stage that completes when the last request to the old provider has ended
   * @throws dev.foundgine.model.ModelException if the model declares a command that the engine does
   *     not have
   */
  CompletionStage<Void> replace(Model model, Provider provider);

  /** The actor whose bearer token is {@code token}. */
  Optional<Caller> authenticate(String token);

  /** The model's actor of that id, for a host that vouches for it. */
  Optional<Caller> actor(String id);

  /** What {@code caller} may ask for: an overview, or one entity in full. */
  Answer capabilities(Caller caller, @Nullable String entity, Channel channel);

  /** The named capabilities that {@code caller} may call. */
  List<Offer> offered(Caller caller);

  /** Whether there is any open write that {@code caller} may make. */
  boolean mayWrite(Caller caller);

  /** Runs a read or a write given as JSON. */
  CompletionStage<Answer> execute(Caller caller, byte[] intent, Channel channel);

  /** Runs a read or a write. */
  CompletionStage<Answer> execute(
      Caller caller, Map<String, ? extends @Nullable Object> intent, Channel channel);

  /** Runs a read, and refuses a write. */
  CompletionStage<Answer> query(
      Caller caller, Map<String, ? extends @Nullable Object> intent, Channel channel);

  /** Runs a write, and refuses a read. */
  CompletionStage<Answer> mutate(
      Caller caller, Map<String, ? extends @Nullable Object> intent, Channel channel);

  /** Calls a named capability. */
  CompletionStage<Answer> invoke(
      Caller caller,
      String capability,
      Map<String, ? extends @Nullable Object> arguments,
      Channel channel);

  /** Turns the {@code text} of {@code request} into an intent, and does not run that. */
  CompletionStage<Answer> ground(
      Caller caller, Map<String, ? extends @Nullable Object> request, Channel channel);

  /** The open approvals that {@code caller} asked for or may decide. */
  CompletionStage<Answer> approvals(Caller caller);

  /** Approves or rejects another actor's write, as the {@code decision} of {@code request} says. */
  CompletionStage<Answer> decide(
      Caller caller, String approval, Map<String, ? extends @Nullable Object> request);

  /** Tells the observers of a request that a door refused by itself. */
  void refused(Arrival arrival, @Nullable Caller caller, Status status, String code);

  /** How busy it is now. */
  Load load();

  /** Whether the database answers now. */
  CompletionStage<Boolean> isReady();
}
