package dev.foundgine.engine;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Failures;
import dev.foundgine.answer.Refusal;
import dev.foundgine.capability.Offer;
import dev.foundgine.command.Command;
import dev.foundgine.execution.Authority;
import dev.foundgine.execution.Cancellation;
import dev.foundgine.execution.Gate;
import dev.foundgine.execution.Provider;
import dev.foundgine.intent.Envelope;
import dev.foundgine.model.Actor;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Model;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The engine: it admits a request from any door, and hands it to the model in force. */
final class Pipeline implements Engine {

  /** What stays the same when the model is replaced. */
  record Settings(
      Clock clock, Authority authority, List<Command<?>> commands, boolean explainToEveryRole) {}

  private final Settings settings;
  private final Gate gate;
  private volatile Deployment current;

  Pipeline(Model model, Provider provider, Settings settings) {
    this.settings = settings;
    this.gate = new Gate(this::model, settings.authority(), settings.clock());
    this.current = new Deployment(model, provider, gate, settings);
  }

  @Override
  public Model model() {
    return current.model();
  }

  @Override
  public synchronized CompletionStage<Void> replace(Model model, Provider provider) {
    var old = current;
    current = new Deployment(model, provider, gate, settings);
    return old.admission().retire();
  }

  @Override
  public Optional<Caller> authenticate(String token) {
    return current.authenticate(token);
  }

  @Override
  public Optional<Caller> actor(String id) {
    return Optional.ofNullable(model().actors().get(id)).map(Actor::caller);
  }

  @Override
  public Answer capabilities(Caller caller, @Nullable String entity, Channel channel) {
    try {
      return current.discover(caller, entity, channel);
    } catch (RuntimeException failure) {
      return Failures.answer(failure);
    }
  }

  @Override
  public List<Offer> offered(Caller caller) {
    return current.offered(caller);
  }

  @Override
  public boolean mayWrite(Caller caller) {
    return current.mayWrite(caller);
  }

  @Override
  public CompletionStage<Answer> execute(Caller caller, byte[] intent, Channel channel) {
    return admit(
        caller,
        channel,
        asking -> asking.execute(Envelope.parse(intent, model().limits()), true, true));
  }

  @Override
  public CompletionStage<Answer> execute(
      Caller caller, Map<String, ? extends @Nullable Object> intent, Channel channel) {
    return admit(caller, channel, asking -> asking.execute(intent, true, true));
  }

  @Override
  public CompletionStage<Answer> query(
      Caller caller, Map<String, ? extends @Nullable Object> intent, Channel channel) {
    return admit(caller, channel, asking -> asking.execute(intent, true, false));
  }

  @Override
  public CompletionStage<Answer> mutate(
      Caller caller, Map<String, ? extends @Nullable Object> intent, Channel channel) {
    return admit(caller, channel, asking -> asking.execute(intent, false, true));
  }

  @Override
  public CompletionStage<Answer> invoke(
      Caller caller,
      String capability,
      Map<String, ? extends @Nullable Object> arguments,
      Channel channel) {
    return admit(caller, channel, asking -> asking.invoke(capability, arguments));
  }

  @Override
  public CompletionStage<Answer> ground(
      Caller caller, Map<String, ? extends @Nullable Object> request, Channel channel) {
    return admit(caller, channel, asking -> asking.ground(request));
  }

  @Override
  public CompletionStage<Answer> approvals(Caller caller) {
    return admit(caller, Channel.HTTP, Asking::approvals);
  }

  @Override
  public CompletionStage<Answer> decide(
      Caller caller, String approval, Map<String, ? extends @Nullable Object> request) {
    return admit(caller, Channel.HTTP, asking -> asking.decide(approval, request));
  }

  @Override
  public CompletionStage<Boolean> isReady() {
    return current.reads().provider().isReady();
  }

  private CompletionStage<Answer> admit(
      Caller caller, Channel channel, Function<Asking, CompletionStage<Answer>> request) {
    var deployment = current;
    var answer = new CancellableAnswer();
    try {
      deployment.admission().enter(caller);
    } catch (Refusal refusal) {
      answer.complete(refusal.answer());
      return answer;
    }
    if (deployment != current) {
      // Replaced since it was read, so its provider may be closing.
      deployment.admission().leave(caller);
      return admit(caller, channel, request);
    }
    CompletionStage<Answer> work;
    try {
      work = request.apply(new Asking(deployment, settings, caller, channel, answer.cancellation));
    } catch (RuntimeException | StackOverflowError failure) {
      work = CompletableFuture.failedFuture(failure);
    }
    work.whenComplete(
        (done, failure) -> {
          deployment.admission().leave(caller);
          answer.complete(failure == null ? done : Failures.answer(failure));
        });
    return answer;
  }

  private static final class CancellableAnswer extends CompletableFuture<Answer> {
    final Cancellation cancellation = new Cancellation();

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
      boolean cancelled = super.cancel(mayInterruptIfRunning);
      if (cancelled) {
        cancellation.cancel();
      }
      return cancelled;
    }
  }
}
