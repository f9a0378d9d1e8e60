package dev.foundgine.execution;

import dev.foundgine.answer.Refusal;
import dev.foundgine.authorization.AuthorizationBinding;
import dev.foundgine.model.Model;

/** The last check before a provider runs anything: is the decision still the one in force? */
public final class Gate {
  private final Model model;
  private final Authority authority;

  public Gate(Model model, Authority authority) {
    this.model = model;
    this.authority = authority;
  }

  /**
   * Permits one run of {@code ir}.
   *
   * @throws Refusal if the binding is for another decision, policy or caller than those in force
   */
  public Permit permit(ExecutionIR ir, AuthorizationBinding binding) {
    var decision = ir.plan().decision();
    var caller = binding.caller();
    boolean holds =
        binding.decision() == decision
            && decision.model().version().equals(model.version())
            && decision.role().name().equals(caller.role())
            && authority.current(caller).filter(caller::equals).isPresent();
    if (!holds) {
      throw Refusal.denied(
          "stale_authorization",
          "",
          "The caller's authority changed while the request was under way.",
          "Send it again.");
    }
    return new Permit(ir, binding);
  }
}
