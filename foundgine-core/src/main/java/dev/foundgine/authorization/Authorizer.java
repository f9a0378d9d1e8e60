package dev.foundgine.authorization;

import dev.foundgine.answer.Refusal;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.OperationGraph;
import dev.foundgine.graph.Output;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Source;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Applies a role's policy to a graph: every scan gets its constraint, and every mention of a member
 * is checked, wherever it stands.
 */
public final class Authorizer {
  private final Decision decision;
  private final Role role;
  private final Constraints constraints;
  private final Reach reach;
  private final Check checking = new Check(false);
  private final Check granted = new Check(true);

  private Authorizer(Decision decision) {
    this.decision = decision;
    this.role = decision.role();
    this.constraints = new Constraints(decision);
    this.reach = new Reach(decision.model(), role);
  }

  /**
   * Authorizes a whole request, with the reads that settle its picks.
   *
   * @param claims the names of the request's claims that narrow rows
   * @param request identifies the request's shape, for the decision's fingerprint
   * @throws Refusal if the role may not do what it asks
   */
  public static AuthorizedGraph authorize(
      Model model, Role role, Set<String> claims, OperationGraph graph, String request) {
    var authorizer = new Authorizer(new Decision(model, role, claims, request));
    var root = authorizer.read(graph.root());
    var picks = new ArrayList<AuthorizedGraph.AuthorizedPick>();
    for (var pick : graph.picks()) {
      var retrievals =
          pick.retrievals().stream()
              .map(
                  each ->
                      new AuthorizedGraph(
                          authorizer.decision, authorizer.read(each.level()), List.of()))
              .toList();
      if (!role.mayReadKey(pick.entity())) {
        throw Refusal.denied(
            "field_denied",
            pick.path(),
            "A pick needs the key of " + pick.entity().name() + ", which this role may not read.",
            "Use an ordinary filter.");
      }
      picks.add(new AuthorizedGraph.AuthorizedPick(pick, retrievals));
    }
    return new AuthorizedGraph(authorizer.decision, root, List.copyOf(picks));
  }

  private Level read(Level level) {
    var source = level.scan().source();
    checking.requireReach(source, source.path());
    decision.places().add(level);
    return checking.level(level);
  }

  private final class Check extends Rewriter {
    /** Inside a member that the role is given outright, fields need no grant of their own. */
    private final boolean waived;

    Check(boolean waived) {
      this.waived = waived;
    }

    @Override
    public Level level(Level level) {
      var checked = super.level(level);
      return level.rows() instanceof Scan scan
          ? checked.withIdentity(constraints.identity(scan.source()))
          : checked;
    }

    @Override
    public Scan scan(Scan scan) {
      return super.scan(scan.withJoins(List.of()))
          .withJoins(scan.joins().stream().map(this::join).toList())
          .withConstraint(constraints.rows(scan.source()));
    }

    /** Whether a join may be followed is checked where it is used, which may be a given member. */
    private Scan join(Scan join) {
      return granted.scan(join.withFilter(Logic.TRUE)).withFilter(expr(join.filter()));
    }

    @Override
    public List<Output> outputs(List<Output> outputs) {
      var kept = new ArrayList<Output>();
      for (var output : outputs) {
        switch (output) {
          case Output.Nested nested
              when reach.obstacle(nested.level().scan().source(), "").isPresent() ->
              leaveOut(nested, nested.member());
          case Output.Value value
              when value.optional() && value.value() instanceof Expr.Mention field -> {
            try {
              kept.add(output(value));
            } catch (Refusal denied) {
              leaveOut(
                  value,
                  field.source().entity().name() + "." + Names.capitalize(field.member().name()));
            }
          }
          default -> kept.add(output(output));
        }
      }
      return List.copyOf(kept);
    }

    private void leaveOut(Output output, String member) {
      decision.leaveOut(member);
      decision.places().leaveOut(output);
    }

    @Override
    public Expr expr(Expr expr) {
      return switch (expr) {
        case Expr.Mention mention -> mention(mention);
        case Expr.Requested(var list, var path, var body) -> {
          checking.requireReach(list, path);
          yield new Expr.Requested(list, path, checking.expr(body));
        }
        case Expr.Link link -> link(link);
        case Expr.Chosen chosen -> constraints.chosen(chosen);
        case Expr.Present present -> {
          requireReach(present.source(), present.source().path());
          yield present;
        }
        case Expr.Exists(var scan) -> {
          requireReach(scan.source(), scan.source().path());
          yield super.expr(expr);
        }
        default -> super.expr(expr);
      };
    }

    private Expr mention(Expr.Mention mention) {
      var source = mention.source();
      var member = mention.member();
      requireReach(source, mention.path());
      boolean named = role.names(source.entity(), member);
      if (!waived
          && !named
          && (member instanceof Member.Stored field
              ? !role.mayRead(source.entity(), field)
              : member.sensitive())) {
        throw denied(mention);
      }
      var value =
          member instanceof Member.Stored ? mention.body() : spelledOut(mention, waived || named);
      return waived ? value : constraints.masked(source, member, value);
    }

    private Expr spelledOut(Expr.Mention mention, boolean given) {
      var body = (given ? granted : checking).expr(mention.body());
      return new Expr.Mention(mention.source(), mention.member(), mention.path(), body);
    }

    private Refusal denied(Expr.Mention mention) {
      var name = mention.source().entity().name() + "." + mention.member().name();
      return Refusal.denied(
          "field_denied",
          mention.path(),
          "This role may not read " + name + ".",
          "Leave it, and whatever is computed from it, out of the request.");
    }

    /** A join is shared by all that use it, so it never gets more than the caller's own view. */
    private Expr link(Expr.Link link) {
      var masking =
          new Rewriter() {
            @Override
            public Expr expr(Expr expr) {
              return expr instanceof Expr.Column(var source, var field)
                  ? constraints.masked(source, field, expr)
                  : super.expr(expr);
            }
          };
      return constraints.sameTenant(new Expr.Link(link.to(), masking.expr(link.condition())));
    }

    void requireReach(Source source, String path) {
      if (!waived) {
        reach
            .obstacle(source, path)
            .ifPresent(
                refusal -> {
                  throw refusal;
                });
      }
    }
  }
}
