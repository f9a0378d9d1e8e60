package dev.foundgine.postgres.sql;

import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.graph.Effect;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.postgres.catalog.Table;
import java.util.HashSet;
import java.util.stream.Collectors;

/**
 * Decides whether a change's {@code RETURNING} can stand in for reads after it. That clause shows
 * each row as it was stored, and every other row as it was before the statement.
 */
public final class DirectChanges {
  private DirectChanges() {}

  public static boolean isPossible(ExecutionIR ir, Schema schema) {
    var change = (Effect.Change) ir.plan().effect();
    var scan = ir.plan().root().scan();
    var table = schema.table(scan.source());
    var columns =
        change.assignments().stream()
            .map(each -> each.field().column())
            .collect(Collectors.toSet());
    return isPlain(table)
        && !table.is(Table.Trait.REWRITTEN)
        && !table.is(Table.Trait.PARTITION)
        && !schema.refersToSecuredRows(table)
        && readsOnlyOtherTables(ir, table, schema)
        && (change.operation() == Effect.Operation.CREATE
            || (!table.mayBeReferredToBy(columns)
                && schema.findsOneRow(scan)
                && convertsNothing(scan, schema)));
  }

  private static boolean isPlain(Table table) {
    return table.kind() == Table.Kind.TABLE && !table.is(Table.Trait.INHERITED_FROM);
  }

  private static boolean readsOnlyOtherTables(ExecutionIR ir, Table changed, Schema schema) {
    var read = new HashSet<Table>();
    new Rewriter() {
      @Override
      public Scan scan(Scan scan) {
        read.add(schema.table(scan.source()));
        return super.scan(scan);
      }
    }.outputs(ir.plan().root().outputs());
    return !read.contains(changed)
        && read.stream()
            .allMatch(table -> isPlain(table) || table.kind() == Table.Kind.PARTITIONED_TABLE);
  }

  /** A value that only the database can convert could fail, and so has to be tried before a row. */
  private static boolean convertsNothing(Scan scan, Schema schema) {
    var parameters = new Parameters();
    new ExpressionSql(schema, parameters).condition(Logic.and(scan.constraint(), scan.filter()));
    return parameters.upFrontConditions().isEmpty();
  }
}
