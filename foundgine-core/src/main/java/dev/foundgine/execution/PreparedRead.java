package dev.foundgine.execution;

import dev.foundgine.authorization.AuthorizedGraph;
import dev.foundgine.plan.Planner;

/** One read, planned, verified and compiled. It holds no caller and no value. */
public record PreparedRead(
    AuthorizedGraph authorized, ExecutionIR ir, Provider.Statement statement) {

  public static PreparedRead of(AuthorizedGraph authorized, boolean continued, Provider provider) {
    var ir = Verifier.verify(Planner.plan(authorized), continued);
    return new PreparedRead(authorized, ir, provider.compile(ir));
  }
}
