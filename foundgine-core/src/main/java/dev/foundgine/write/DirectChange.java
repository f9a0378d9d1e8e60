package dev.foundgine.write;

import dev.foundgine.authorization.AuthorizedGraph;
import dev.foundgine.authorization.Authorizer;
import dev.foundgine.authorization.WriteAuthorizer;
import dev.foundgine.execution.PreparedRead;
import dev.foundgine.execution.Verifier;
import dev.foundgine.graph.Effect.Operation;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Fallibility;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.intent.Shape;
import dev.foundgine.plan.Planner;
import dev.foundgine.read.Reads;
import dev.foundgine.resolution.Resolver;
import dev.foundgine.result.RowShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A create or an update that finds, tests, changes and returns its rows in one statement. */
record DirectChange(
    PreparedRead statement,
    List<Expr.Param> filterValues,
    RowShape rows,
    List<String> deniedFields) {

  /**
   * Empty unless the step is plain enough.
   *
   * @param shape of the step's {@code where} and {@code select}; null if it reads nothing
   */
  static Optional<DirectChange> prepare(
      Reads reads, ChangePlans.ChangePlan plan, @Nullable Shape shape) {
    var kind = plan.kind();
    AuthorizedGraph read = null;
    if (shape != null) {
      var graph = new Resolver(reads.model(), reads.view(kind.role())).resolve(shape.query());
      read = Authorizer.authorize(reads.model(), kind.role(), kind.claims(), graph, "");
      if (!isPlain(read, kind.operation())) {
        return Optional.empty();
      }
    }
    var authorizer =
        read == null
            ? kind.authorizer(reads.model())
            : WriteAuthorizer.of(read, kind.operation(), kind.fields());
    var foreignKeys = reads.provider().foreignKeys(kind.entity());
    var toTest =
        plan.references().stream()
            .filter(each -> foreignKeys.stream().noneMatch(key -> authorizer.implies(key, each)))
            .toList();
    var change =
        authorizer.directChange(
            read == null ? null : read.root(), kind.fields(), kind.bulk(), toTest);
    // It could fail on a hidden row, and its failure would be taken for the change's.
    if (Rewriter.contains(change.root(), Fallibility::isFallible)) {
      return Optional.empty();
    }
    var ir = Verifier.verify(Planner.plan(change), false);
    if (!reads.provider().canChangeDirectly(ir)) {
      return Optional.empty();
    }
    var filterValues = new ArrayList<Expr.Param>();
    Rewriter.visit(
        change.root().scan().filter(),
        node -> {
          if (node instanceof Expr.Param param) {
            filterValues.add(param);
          }
        });
    return Optional.of(
        new DirectChange(
            new PreparedRead(change, ir, reads.provider().compile(ir)),
            filterValues,
            new RowShape(ir.layout(), read == null ? 0 : read.root().outputs().size()),
            change.decision().deniedFields()));
  }

  private static boolean isPlain(AuthorizedGraph read, Operation operation) {
    var level = read.root();
    return read.picks().isEmpty()
        && level.scan().joins().isEmpty()
        && level.nested().isEmpty()
        && level.values().stream()
            .allMatch(
                output ->
                    output.value() instanceof Expr.Column
                        || output.value() instanceof Expr.Constant)
        && (operation == Operation.CREATE || !level.scan().filter().equals(Logic.TRUE));
  }
}
