package dev.foundgine.execution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.model.Type;
import dev.foundgine.plan.Plan;
import java.util.List;
import java.util.stream.IntStream;

/** A plan that the {@link Verifier} has accepted: the last form before a provider's own syntax. */
public final class ExecutionIR {
  private final Plan plan;
  private final Layout layout;
  private final List<Expr.Param> position;

  ExecutionIR(Plan plan, boolean continued) {
    this.plan = plan;
    boolean keyset = plan.paging() == Plan.Paging.KEYSET;
    this.layout = Layout.ofRoot(plan.root(), keyset);
    var order = plan.root().order();
    this.position =
        keyset && continued
            ? IntStream.range(0, order.size())
                .mapToObj(
                    term ->
                        new Expr.Param(
                            new Input.Position(term), positionType(order.get(term).value())))
                .toList()
            : List.of();
  }

  /** Wide enough for whatever the database returned: a computed integer has no bound. */
  private static Type positionType(Expr value) {
    if (!value.type().isInteger()) {
      return value.type();
    }
    return value instanceof Expr.Column ? Type.LONG : Type.DECIMAL;
  }

  public Plan plan() {
    return plan;
  }

  /** The columns that a provider has to return, level by level. */
  public Layout layout() {
    return layout;
  }

  /** The values, one for each term of the order, that the rows have to come after; or none. */
  public List<Expr.Param> position() {
    return position;
  }

  public String fingerprint() {
    return "plan:" + plan.decision().fingerprint();
  }
}
