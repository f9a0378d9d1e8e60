package dev.foundgine.resolution;

import dev.foundgine.answer.Refusal;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.OperationGraph;
import dev.foundgine.graph.Source;
import dev.foundgine.intent.Keywords;
import dev.foundgine.intent.Node;
import dev.foundgine.model.Model;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** Resolves the shape of a read into one graph. */
public record Resolver(Model model, Visibility visibility) {

  /**
   * Resolves {@code query}.
   *
   * @throws Refusal if it is invalid, ambiguous or too large
   */
  public OperationGraph resolve(Node.Obj query) {
    requireQuery(query.get("operation"));
    var resolution = new Resolution(model, visibility, Resolution.Mode.REQUEST);
    if (!(query.get("resource") instanceof Node.Literal literal
        && literal.value() instanceof String resource)) {
      throw Refusal.invalid(
          "missing_resource",
          "resource",
          "An intent needs a 'resource', as a string.",
          "Use one of: " + Names.list(resolution.names.entityNames()) + ".");
    }
    var scope =
        Scope.over(new Source(resolution.names.entity(resource, "resource"), null, "resource"));
    var at = new Context(scope.root(), "");

    var filters = new FilterResolver(resolution);
    var conditions = new ArrayList<Expr>();
    var clauses = new ArrayList<Node.Entry>();
    for (var entry : query.entries()) {
      if (FilterResolver.isRankShorthand(entry.key(), at)) {
        conditions.add(filters.rankShorthand(entry, at.at(entry.key())));
      } else {
        clauses.add(entry);
      }
    }
    Nodes.withKeys(new Node.Obj(clauses), Keywords.OF_INTENT, at);

    var levels = new LevelResolver(resolution);
    if (query.get("groupBy") != null || query.get("aggregate") != null) {
      return new OperationGraph(levels.totals(query, Logic.and(conditions), at), resolution.picks);
    }
    var columns = new Columns(at);
    new SelectionResolver(resolution, columns)
        .select(SelectionResolver.items(query.get("select"), at.at("select")));
    return new OperationGraph(levels.rows(query, Logic.and(conditions), columns), resolution.picks);
  }

  private static void requireQuery(@Nullable Node operation) {
    if (operation != null
        && !(operation instanceof Node.Literal literal
            && String.valueOf(literal.value()).equalsIgnoreCase("query"))) {
      throw Refusal.invalid(
          "unknown_operation", "operation", "Only 'query' reads.", "Leave 'operation' out.");
    }
  }
}
