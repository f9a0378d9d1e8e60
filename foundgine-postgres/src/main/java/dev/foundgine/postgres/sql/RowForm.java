package dev.foundgine.postgres.sql;

import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Type;
import dev.foundgine.plan.Plan;
import dev.foundgine.postgres.connection.ReadStatement;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A read of one level, as plain rows. Each long value is cut to its share of the answer's bytes,
 * which costs next to nothing; if any is that long, the read is done again in the general form.
 */
final class RowForm {
  private static final int SHORT = 300;

  private final ReadSql read;
  private final boolean lookup;
  private final List<Wire> wires;

  /** How each column that can be long is cut, by its place. */
  private final Map<Integer, Cut> cuts = new LinkedHashMap<>();

  private RowForm(ReadSql read) {
    this.read = read;
    this.lookup = isLookup(read.ir, read.schema);
    this.wires = read.root.wires();
    boolean roomForShort =
        (long) wires.size() * SHORT * read.limits.get(Limit.MAX_ROWS)
            <= read.limits.get(Limit.ANSWER_BYTES);
    for (int i = 0; i < wires.size(); i++) {
      var fetched = read.root.fetched().get(i);
      if (fetched.wire().sized() && !(roomForShort && isShort(fetched.value(), read.schema))) {
        cuts.put(i, Cut.of(fetched, read.schema));
      }
    }
  }

  static Form of(ReadSql read) {
    return new RowForm(read).form();
  }

  private Form form() {
    var top = read.top(lookup);
    boolean direct = fetchesDirectly(read.ir, read.schema, lookup);
    var columns =
        new ArrayList<>(
            read.root.fetched().stream()
                .map(each -> direct ? Wire.of(each.origin(), each.value().type()) : each.wire())
                .map(Wire::text)
                .toList());
    cuts.forEach((i, cut) -> columns.set(i, cut.sql(columns.get(i), shareSql())));
    return new Form(
        read,
        Form.marked(
                "SELECT ", columns, direct ? top.afterColumns() : " FROM " + top.as("page"), lookup)
            .withSmallResult(lookup),
        this::table,
        false);
  }

  private Optional<Table> table(RowSet<Row> result, Arguments arguments) {
    var rows = new ArrayList<Row>(result.size());
    result.forEach(rows::add);
    long share = share(arguments.pageRows());
    for (var cut : cuts.entrySet()) {
      for (var row : rows) {
        if (cut.getValue().mayHaveCut(row.getValue(cut.getKey()), share)) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(FetchedTable.ofRows(rows, wires));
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
                && ExpressionSql.unwrap(level.order().getFirst().value())
                    instanceof Expr.Column first
                && first.source() == level.scan().source()
                && schema.isIndexed(first)
                && (ir.position().isEmpty() || schema.isNeverNull(first))));
  }

  private String shareSql() {
    return lookup
        ? String.valueOf(share(1))
        : read.parameters.count("share", arguments -> share(arguments.pageRows()));
  }

  private long share(int pageRows) {
    int bytes = read.limits.get(Limit.ANSWER_BYTES);
    return lookup
        ? Cut.share(Math.min(bytes, ReadStatement.SMALL_BYTES), cuts.size())
        : Cut.share(bytes, (pageRows + 1L) * cuts.size());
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
    boolean readsMore =
        Rewriter.contains(
            level,
            node ->
                node instanceof Expr.Exists
                    || node instanceof Expr.Subquery
                    || node instanceof Expr.Lookup);
    return !readsMore && schema.findsOneRow(scan);
  }
}
