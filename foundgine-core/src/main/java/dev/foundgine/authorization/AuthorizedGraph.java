package dev.foundgine.authorization;

import dev.foundgine.graph.Level;
import dev.foundgine.graph.Pick;
import java.util.List;

/** A read that the policy has been applied to. Only the {@link Authorizer} can make one. */
public final class AuthorizedGraph {

  /** A pick, and the authorized form of each of its retrievals. */
  public record AuthorizedPick(Pick pick, List<AuthorizedGraph> retrievals) {}

  private final Decision decision;
  private final Level root;
  private final List<AuthorizedPick> picks;

  AuthorizedGraph(Decision decision, Level root, List<AuthorizedPick> picks) {
    this.decision = decision;
    this.root = root;
    this.picks = picks;
  }

  /** The one decision of the whole request, which its retrievals share. */
  public Decision decision() {
    return decision;
  }

  public Level root() {
    return root;
  }

  public List<AuthorizedPick> picks() {
    return picks;
  }
}
