package dev.foundgine.engine;

import dev.foundgine.authorization.Authorizer;
import dev.foundgine.authorization.RoleView;
import dev.foundgine.execution.PreparedRead;
import dev.foundgine.execution.Provider;
import dev.foundgine.graph.OperationGraph;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.intent.Shape;
import dev.foundgine.model.Model;
import dev.foundgine.resolution.Resolver;
import dev.foundgine.result.RowShape;
import dev.foundgine.retrieval.PreparedPick;
import dev.foundgine.syntax.Digests;
import java.util.List;
import java.util.stream.Stream;

/**
 * Everything that is worked out once for a role and a shape. It holds no caller and no value.
 *
 * @param query identifies the shape apart from its paging, for cursors
 */
record Prepared(
    OperationGraph graph,
    PreparedRead read,
    List<PreparedPick> picks,
    RowShape rows,
    String query,
    List<String> deniedFields) {

  static Prepared of(Model model, RoleView view, Shape shape, Provider provider) {
    var query = Digests.fingerprint(shape.query().toString());
    var graph = new Resolver(model, view).resolve(shape.query());
    var authorized = Authorizer.authorize(model, view.role(), graph, query);
    var read = PreparedRead.of(authorized, shape.continued(), provider);
    var picks =
        authorized.picks().stream()
            .map(
                pick ->
                    new PreparedPick(
                        pick.pick(),
                        pick.retrievals().stream()
                            .map(retrieval -> PreparedRead.of(retrieval, false, provider))
                            .toList()))
            .toList();
    return new Prepared(
        graph,
        read,
        picks,
        new RowShape(read.ir().layout()),
        query,
        authorized.decision().deniedFields());
  }

  /** Roughly the bytes that it keeps alive. */
  int weight(Shape shape) {
    var nodes = new int[1];
    Stream.concat(Stream.of(read), picks.stream().flatMap(pick -> pick.retrievals().stream()))
        .forEach(each -> Rewriter.visit(each.ir().plan().root(), node -> nodes[0]++));
    return 2_000 + 2 * shape.size() + 300 * nodes[0];
  }
}
