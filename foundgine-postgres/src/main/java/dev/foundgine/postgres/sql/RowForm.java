package dev.foundgine.postgres.sql;

import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Type;
import dev.foundgine.plan.Plan;
import dev.foundgine.postgres.connection.ReadStatement;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A read of one level, as plain rows. Each long value is cut to its share of the answer's bytes,
 * which costs next to nothing; if any is that long, the read is done again in the general form.
 */
final class RowForm extends Form {
  private static final int BYTES_A_CHARACTER = 4;
  private static final int SHORT = 300;

  private final ReadStatement statement;
  private final List<Wire> wires;
  private final int[] cut;

  RowForm(ExecutionIR ir, Schema schema) {
    super(ir, schema);
    boolean lookup = isLookup(ir, schema);
    var top = checkedUpFront(root.top(ir, lookup));
    this.wires = wires(root);
    boolean roomForShort =
        (long) wires.size() * SHORT * limits.get(Limit.MAX_ROWS) <= limits.get(Limit.ANSWER_BYTES);
    this.cut =
        IntStream.range(0, wires.size())
            .filter(
                i ->
                    wires.get(i).sized()
                        && !(roomForShort && isShort(root.fetched().get(i).value(), schema)))
            .toArray();
    boolean direct = fetchesDirectly(ir, schema, lookup);
    var columns =
        new ArrayList<>(
            root.fetched().stream()
                .map(each -> direct ? Wire.of(each.origin(), each.value().type()) : each.wire())
                .map(Wire::text)
                .toList());
    for (int i : cut) {
      columns.set(
          i,
          "substr(%s, 1, %s::int4)"
              .formatted(
                  columns.get(i),
                  parameters.number("share", arguments -> share(arguments, lookup))));
    }
    this.statement =
        marked("SELECT ", columns, direct ? top.afterColumns() : " FROM " + top.as("page"), lookup)
            .withOnePlan(root.suitsOnePlan());
  }

  @Override
  public ReadStatement statement() {
    return statement;
  }

  @Override
  public Optional<Table> table(RowSet<Row> result, Arguments arguments) {
    var rows = new ArrayList<Row>(result.size());
    long share = share(arguments, statement.lookup());
    for (var row : result) {
      for (int column : cut) {
        var value = row.getValue(column);
        if ((value instanceof String text && text.length() >= share)
            || (value instanceof Buffer bytes && bytes.length() >= share)) {
          return Optional.empty();
        }
      }
      rows.add(row);
    }
    return Optional.of(
        new FetchedTable(
            rows.size(), (row, column) -> rows.get(row).getValue(column), wires, List.of()));
  }

  /**
   * Values are converted for the wire outside the query that orders them, or every row that is
   * sorted would be. Where an index is likely to give the order, one query less to plan is worth
   * more.
   */
  private static boolean fetchesDirectly(ExecutionIR ir, Schema schema, boolean lookup) {
    var level = ir.plan().root();
    return ir.layout().columns().stream()
            .noneMatch(value -> Rewriter.contains(value, node -> node instanceof Expr.Subquery))
        && (lookup
            || (!level.order().isEmpty()
                && level.order().getFirst().value() instanceof Expr.Column first
                && first.source() == level.scan().source()
                && schema.isIndexed(first)
                && (ir.position().isEmpty() || schema.isNeverNull(first))));
  }

  private long share(Arguments arguments, boolean lookup) {
    long values = (lookup ? 1 : arguments.pageRows() + 1L) * Math.max(1, cut.length);
    return Math.max(1, limits.get(Limit.ANSWER_BYTES) / values / BYTES_A_CHARACTER);
  }

  private static boolean isShort(Expr value, Schema schema) {
    return !value.type().array()
        && (value.type().is(Type.Kind.TIME)
            || value.type().is(Type.Kind.INTERVAL)
            || schema
                .columnOf(value)
                .filter(
                    column -> column.isEnum() || (column.length() > 0 && column.length() <= SHORT))
                .isPresent());
  }

  /** Whether it reads one row by a unique key and nothing else, and so cannot be slow. */
  private static boolean isLookup(ExecutionIR ir, Schema schema) {
    var level = ir.plan().root();
    if (!(level.rows() instanceof Scan scan)
        || !scan.joins().isEmpty()
        || !level.windows().isEmpty()
        || ir.plan().paging() != Plan.Paging.KEYSET
        || !ir.position().isEmpty()) {
      return false;
    }
    var readsMore = new boolean[1];
    Rewriter.visit(
        level,
        node ->
            readsMore[0] |=
                node instanceof Expr.Exists
                    || node instanceof Expr.Subquery
                    || node instanceof Expr.Lookup);
    var fixed = new HashSet<String>();
    for (var condition : Logic.conjuncts(Logic.and(scan.constraint(), scan.filter()))) {
      if (ExpressionSql.unwrap(condition)
              instanceof Expr.Apply(var operator, var operands, var type)
          && operator == Operator.MATCHES
          && operands.getFirst() instanceof Expr.Column column
          && operands.getLast() instanceof Expr.Param
          && schema.comparesAsStored(column)) {
        fixed.add(column.field().column());
      }
    }
    return !readsMore[0] && schema.table(scan.source()).isUniqueWithin(fixed);
  }
}
