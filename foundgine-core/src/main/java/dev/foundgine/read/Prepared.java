package dev.foundgine.read;

import dev.foundgine.authorization.AuthorizedGraph;
import dev.foundgine.execution.PreparedRead;
import dev.foundgine.execution.Provider;
import dev.foundgine.graph.OperationGraph;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.intent.Shape;
import dev.foundgine.result.RowShape;
import dev.foundgine.retrieval.PreparedPick;
import java.util.List;
import java.util.stream.Stream;

/**
 * Everything that is worked out once for a role and a shape. It holds no caller and no value.
 *
 * @param query identifies the shape apart from its paging, for cursors
 */
public record Prepared(
    OperationGraph graph,
    PreparedRead read,
    List<PreparedPick> picks,
    RowShape rows,
    String query,
    List<String> deniedFields) {

  static Prepared of(
      AuthorizedGraph authorized,
      OperationGraph graph,
      Shape shape,
      String query,
      Provider provider) {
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
    return 3_000 + 4 * shape.size() + 400 * nodes[0];
  }
}
