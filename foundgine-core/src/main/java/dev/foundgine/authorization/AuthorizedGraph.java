package dev.foundgine.authorization;

import dev.foundgine.graph.Effect;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Pick;
import java.util.List;

/** A graph that the policy has been applied to. Only this package can make one. */
public final class AuthorizedGraph {

  /** A pick, and the authorized form of each of its retrievals. */
  public record AuthorizedPick(Pick pick, List<AuthorizedGraph> retrievals) {}

  private final Decision decision;
  private final Level root;
  private final Effect effect;
  private final List<AuthorizedPick> picks;

  AuthorizedGraph(Decision decision, Level root, List<AuthorizedPick> picks) {
    this(decision, root, picks, new Effect.Read());
  }

  AuthorizedGraph(Decision decision, Level root, List<AuthorizedPick> picks, Effect effect) {
    this.effect = effect;
    this.decision = decision;
    this.root = root;
    this.picks = picks;
  }

  /** The one decision of the whole request, which its retrievals share. */
  public Decision decision() {
    return decision;
  }

  public Effect effect() {
    return effect;
  }

  public Level root() {
    return root;
  }

  public List<AuthorizedPick> picks() {
    return picks;
  }
}
