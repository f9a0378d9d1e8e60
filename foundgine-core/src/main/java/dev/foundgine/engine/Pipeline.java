package dev.foundgine.engine;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Failures;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.capability.Offer;
import dev.foundgine.command.Command;
import dev.foundgine.execution.Authority;
import dev.foundgine.execution.Cancellation;
import dev.foundgine.execution.Gate;
import dev.foundgine.execution.Provider;
import dev.foundgine.intent.Envelope;
import dev.foundgine.model.Actor;
import dev.foundgine.model.Arrival;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Model;
import dev.foundgine.observation.Observer;
import dev.foundgine.observation.Operation;
import dev.foundgine.observation.Recorder;
import dev.foundgine.observation.Stage;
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
      Clock clock,
      Authority authority,
      List<Command<?>> commands,
      boolean explainToEveryRole,
      @Nullable Observer observer) {}

  private final Settings settings;
  private final Gate gate;
  private volatile Deployment current;

  /** Of every earlier deployment, since several in a row may share a provider. */
  private CompletionStage<Void> drained = CompletableFuture.completedFuture(null);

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
    drained = old.admission().retire().runAfterBoth(drained, () -> {});
    return drained;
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
    var deployment = current;
    var recorder = recorder(deployment, caller, Operation.DISCOVER);
    recorder.stage(Stage.DISCOVER);
    Answer answer;
    try {
      answer = deployment.discover(caller, entity, channel);
    } catch (RuntimeException failure) {
      answer = Failures.answer(failure);
    }
    return release(deployment, caller, recorder, answer);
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
        Operation.UNKNOWN,
        asking -> asking.execute(Envelope.parse(intent, model().limits()), true, true));
  }

  @Override
  public CompletionStage<Answer> execute(
      Caller caller, Map<String, ? extends @Nullable Object> intent, Channel channel) {
    return admit(caller, channel, Operation.UNKNOWN, asking -> asking.execute(intent, true, true));
  }

  @Override
  public CompletionStage<Answer> query(
      Caller caller, Map<String, ? extends @Nullable Object> intent, Channel channel) {
    return admit(caller, channel, Operation.UNKNOWN, asking -> asking.execute(intent, true, false));
  }

  @Override
  public CompletionStage<Answer> mutate(
      Caller caller, Map<String, ? extends @Nullable Object> intent, Channel channel) {
    return admit(caller, channel, Operation.UNKNOWN, asking -> asking.execute(intent, false, true));
  }

  @Override
  public CompletionStage<Answer> invoke(
      Caller caller,
      String capability,
      Map<String, ? extends @Nullable Object> arguments,
      Channel channel) {
    return admit(caller, channel, Operation.INVOKE, asking -> asking.invoke(capability, arguments));
  }

  @Override
  public CompletionStage<Answer> ground(
      Caller caller, Map<String, ? extends @Nullable Object> request, Channel channel) {
    return admit(caller, channel, Operation.GROUND, asking -> asking.ground(request));
  }

  @Override
  public CompletionStage<Answer> approvals(Caller caller) {
    return admit(caller, Channel.HTTP, Operation.APPROVALS, Asking::approvals);
  }

  @Override
  public CompletionStage<Answer> decide(
      Caller caller, String approval, Map<String, ? extends @Nullable Object> request) {
    return admit(
        caller, Channel.HTTP, Operation.DECIDE, asking -> asking.decide(approval, request));
  }

  @Override
  public void refused(Arrival arrival, @Nullable Caller caller, Status status, String code) {
    Recorder.start(settings.observer(), model(), arrival, caller, Operation.UNKNOWN)
        .end(status, code);
  }

  @Override
  public Load load() {
    var deployment = current;
    var reads = deployment.reads();
    return new Load(deployment.admission().running(), reads.shapes(), reads.provider().pools());
  }

  @Override
  public CompletionStage<Boolean> isReady() {
    return current.reads().provider().isReady();
  }

  private CompletionStage<Answer> admit(
      Caller caller,
      Channel channel,
      Operation operation,
      Function<Asking, CompletionStage<Answer>> request) {
    var deployment = current;
    var recorder = recorder(deployment, caller, operation);
    var answer = new CancellableAnswer();
    try {
      deployment.admission().enter(caller);
    } catch (Refusal refusal) {
      answer.complete(release(deployment, caller, recorder, refusal.answer()));
      return answer;
    }
    if (deployment != current) {
      // Replaced since it was read, so its provider may be closing.
      deployment.admission().leave(caller);
      return admit(caller, channel, operation, request);
    }
    recorder.stage(Stage.PARSE);
    CompletionStage<Answer> work;
    try {
      work =
          request.apply(
              new Asking(deployment, settings, caller, channel, answer.cancellation, recorder));
    } catch (RuntimeException | StackOverflowError failure) {
      work = CompletableFuture.failedFuture(failure);
    }
    work.whenComplete(
        (done, failure) -> {
          deployment.admission().leave(caller);
          answer.complete(
              release(
                  deployment, caller, recorder, failure == null ? done : Failures.answer(failure)));
        });
    return answer;
  }

  private Recorder recorder(Deployment deployment, Caller caller, Operation operation) {
    return Recorder.start(
        settings.observer(), deployment.model(), caller.arrival(), caller, operation);
  }

  /** Every answer leaves through here: authority may have ended while a statement ran. */
  private Answer release(Deployment deployment, Caller caller, Recorder recorder, Answer made) {
    Answer answer;
    try {
      answer = gate.stands(deployment.model(), caller) ? made : Lapsed.insteadOf(made);
    } catch (RuntimeException failure) {
      answer = Failures.answer(failure);
    }
    recorder.end(answer);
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
