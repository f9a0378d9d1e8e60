package dev.foundgine.execution;

import dev.foundgine.answer.Refusal;
import dev.foundgine.authorization.AuthorizationBinding;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Model;
import java.time.Clock;
import java.util.function.Supplier;

/** The last check before a provider runs or commits anything: is the decision still in force? */
public final class Gate {
  private final Supplier<Model> modelInForce;
  private final Authority authority;
  private final Clock clock;

  public Gate(Supplier<Model> modelInForce, Authority authority, Clock clock) {
    this.modelInForce = modelInForce;
    this.authority = authority;
    this.clock = clock;
  }

  /**
   * Permits one run of {@code ir}.
   *
   * @throws Refusal if the binding is for another decision, policy or caller than those in force
   */
  public Permit permit(ExecutionIR ir, AuthorizationBinding binding, Call call) {
    var decision = ir.plan().decision();
    if (binding.decision() != decision
        || decision.role() != call.role()
        || !decision.claims().equals(call.claims().values().keySet())
        || !binding.caller().equals(call.caller())) {
      throw stale();
    }
    confirm(decision.model(), call);
    return new Permit(ir, binding);
  }

  /**
   * Confirms that the request may go on under {@code model}, which it was authorized by.
   *
   * @throws Refusal if the policy or the caller has changed, or the request is no longer wanted
   */
  public void confirm(Model model, Call call) {
    if (!stands(model, call.caller())) {
      throw stale();
    }
    var notAfter = call.claims().notAfter();
    if (notAfter != null && clock.instant().isAfter(notAfter)) {
      throw Refusal.denied(
          "claim_expired",
          "claims.notAfter",
          "The time in the request's 'notAfter' has passed.",
          null);
    }
    if (call.cancellation().isCancelled()) {
      throw Refusal.unavailable("cancelled", "The request was cancelled.", null);
    }
  }

  /** Whether the policy of {@code model} is the one in force, and the caller is who it was. */
  public boolean stands(Model model, Caller caller) {
    var current = modelInForce.get();
    var identifiedUnder = caller.arrival().policy();
    return current.version().equals(model.version())
        && (identifiedUnder == null || identifiedUnder.equals(model.version()))
        && current.upholds(caller)
        && authority.current(caller).filter(caller::equals).isPresent();
  }

  public static Refusal stale() {
    return Refusal.denied(
        "stale_authorization",
        "",
        "The caller's authority changed while the request was under way.",
        "Send it again.");
  }
}
