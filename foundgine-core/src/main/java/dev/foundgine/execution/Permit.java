package dev.foundgine.execution;

import dev.foundgine.authorization.AuthorizationBinding;

/** Leave to run one read for one caller, now. Only the {@link Gate} can make one. */
public final class Permit {
  private final ExecutionIR ir;
  private final AuthorizationBinding binding;

  Permit(ExecutionIR ir, AuthorizationBinding binding) {
    this.ir = ir;
    this.binding = binding;
  }

  /** Fails unless this permit is for {@code compiled}, and for the caller of {@code arguments}. */
  public void require(ExecutionIR compiled, Arguments arguments) {
    if (compiled != ir || !arguments.caller().equals(binding.caller())) {
      throw new IllegalStateException("The permit is for another read or another caller");
    }
  }
}
