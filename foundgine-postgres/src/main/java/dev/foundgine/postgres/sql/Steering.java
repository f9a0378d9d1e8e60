package dev.foundgine.postgres.sql;

import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Fallibility;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Output;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Source;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.catalog.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the comparisons by which a read's values steer PostgreSQL's planner. It knows only plain
 * ones between a column and a value, whose estimates follow from that column's statistics.
 */
public final class Steering {
  private static final Set<Operator> RANGES =
      Set.of(Operator.LESS, Operator.AT_MOST, Operator.GREATER, Operator.AT_LEAST);

  private static final Set<Operator> ARITHMETIC =
      Set.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY, Operator.DIVIDE);

  /** The types whose equal values have one spelling, the same in Java and in PostgreSQL. */
  private static final Set<Type.Kind> SPELLED_ALIKE =
      Set.of(Type.Kind.INT, Type.Kind.LONG, Type.Kind.TEXT, Type.Kind.UUID, Type.Kind.DATE);

  private static final int FEW_OPERATIONS = 32;

  /** A comparison of a column, on the left, with a value; {@code NOT} stands for "differs from". */
  public record Comparison(Operator operator, Expr.Param value) {
    public boolean isUpperEnd() {
      return operator == Operator.LESS || operator == Operator.AT_MOST;
    }
  }

  /**
   * What is asked of one column: one equality or its opposite, or the one or two ends of a range.
   *
   * @param seeks whether it is an equality, and an index leads straight to its rows
   */
  public record Condition(
      Table table, String column, List<Comparison> comparisons, boolean seeks) {}

  private record Equality(Expr.Column column, Expr.Param value) {}

  private final Schema schema;
  private final Set<Equality> equalities = new LinkedHashSet<>();
  private final Set<Equality> differences = new LinkedHashSet<>();
  private final Map<Expr.Column, Set<Comparison>> ranges = new LinkedHashMap<>();
  private final Map<Expr.Column, Set<Expr.Column>> joinedWith = new HashMap<>();

  private final @Nullable Expr leadsTheOrder;
  private boolean understood = true;
  private int scanCount;
  private int operations;

  private Steering(ExecutionIR ir, Schema schema) {
    this.schema = schema;
    var root = ir.plan().root();
    this.leadsTheOrder =
        root.order().isEmpty() ? null : ExpressionSql.unwrap(root.order().getFirst().value());
    new Walk().level(root);
    Rewriter.visit(root, node -> operations += node instanceof Expr.Apply ? 1 : 0);
    List.copyOf(equalities).forEach(this::spread);
    if (!ir.position().isEmpty()) {
      // A cursor is a range of the order, unless it has to test its values for null.
      understood &= !ranges.containsKey(leadsTheOrder);
      for (var sort : root.order()) {
        understood &=
            ExpressionSql.unwrap(sort.value()) instanceof Expr.Column column
                && column.source() == root.scan().source()
                && schema.isNeverNull(column);
      }
    }
    Stream.concat(equalities.stream(), differences.stream())
        .forEach(equality -> understood &= isSpelledAlike(equality));
    ranges.forEach((column, ends) -> understood &= isPlainRange(column, ends));
  }

  /** Empty if the values can change the plan in some other way too. */
  static Optional<Steering> of(ExecutionIR ir, Schema schema) {
    return Optional.of(new Steering(ir, schema)).filter(steering -> steering.understood);
  }

  /** The conditions on each scan that has any. */
  public List<List<Condition>> scans() {
    var byScan = new LinkedHashMap<Source, List<Condition>>();
    BiConsumer<Expr.Column, List<Comparison>> add =
        (column, comparisons) ->
            byScan
                .computeIfAbsent(column.source(), first -> new ArrayList<>())
                .add(
                    new Condition(
                        schema.table(column.source()),
                        column.field().column(),
                        comparisons,
                        comparisons.getFirst().operator() == Operator.MATCHES && seeks(column)));
    equalities.forEach(
        each -> add.accept(each.column(), List.of(new Comparison(Operator.MATCHES, each.value()))));
    differences.forEach(
        each -> add.accept(each.column(), List.of(new Comparison(Operator.NOT, each.value()))));
    ranges.forEach(
        (column, ends) -> {
          // Where the order starts decides neither the way to the rows nor how long that way is.
          if (!column.equals(leadsTheOrder)) {
            add.accept(column, List.copyOf(ends));
          }
        });
    return List.copyOf(byScan.values());
  }

  /** Whether the statement reads one table once, and does little with each row. */
  public boolean isSimple() {
    return scanCount == 1 && operations <= FEW_OPERATIONS;
  }

  private boolean seeks(Expr.Column column) {
    var given =
        equalities.stream()
            .map(Equality::column)
            .filter(other -> other.source() == column.source())
            .map(other -> other.field().column())
            .toList();
    return schema.table(column.source()).indexes().stream()
        .filter(index -> index.method().equals("btree"))
        .flatMap(index -> index.columns().stream().takeWhile(given::contains))
        .anyMatch(column.field().column()::equals);
  }

  /** Whether this is the upper end of a range that has a lower one too. */
  boolean closesARange(Expr left, Operator operator, Expr right) {
    var ends = ranges.getOrDefault(ExpressionSql.unwrap(left), Set.of());
    return ends.size() == 2
        && ends.stream()
            .anyMatch(
                end -> end.isUpperEnd() && end.operator() == operator && end.value().equals(right));
  }

  private final class Walk extends Rewriter {
    private final ScanSql scans = new ExpressionSql(schema, new Parameters()).scans();

    /** What is left by a usual number of rows need not be a usual number. */
    private boolean negated;

    /** A value that is worked out from one row of the page steers nothing. */
    @Override
    public Output output(Output output) {
      return output instanceof Output.Value value
              && !Rewriter.contains(value.value(), Steering::readsRows)
          ? output
          : super.output(output);
    }

    @Override
    public Scan scan(Scan scan) {
      scanCount++;
      understood &= isPlain(schema.table(scan.source()));
      return super.scan(scan);
    }

    @Override
    public Expr expr(Expr expr) {
      if (expr instanceof Expr.Exists(var scan)) {
        return scans.pickedInstead(scan).map(this::expr).orElseGet(() -> super.expr(expr));
      }
      if (isOpaque(expr)) {
        return expr;
      }
      if (negated || !(expr instanceof Expr.Apply apply)) {
        understood &= !(expr instanceof Expr.Param);
        return super.expr(expr);
      }
      if (apply.operator() == Operator.NOT ? noteDifference(apply) : note(apply)) {
        return expr;
      }
      negated = apply.operator() == Operator.NOT;
      super.expr(expr);
      negated = false;
      return expr;
    }
  }

  /**
   * Without an index on it, PostgreSQL has one estimate for a row's arithmetic, whatever the
   * values.
   */
  private boolean isOpaque(Expr expr) {
    if (!(expr instanceof Expr.Apply test) || !test.type().is(Type.Kind.BOOL)) {
      return false;
    }
    boolean computed =
        test.operator() == Operator.IF
            ? test.operands().getLast().equals(Logic.FALSE)
                && Fallibility.dependsOnRows(test.operands().getFirst())
            : (RANGES.contains(test.operator()) || isEquality(test.operator()))
                && test.operands().stream()
                    .anyMatch(
                        side ->
                            side instanceof Expr.Apply apply
                                && ARITHMETIC.contains(apply.operator())
                                && Fallibility.dependsOnRows(apply));
    return computed
        && !Rewriter.contains(
            test,
            node ->
                readsRows(node)
                    || (node instanceof Expr.Column column
                        && schema.table(column.source()).indexes().stream()
                            .anyMatch(index -> index.columns().contains(Table.Index.EXPRESSION))));
  }

  private static boolean readsRows(Expr expr) {
    return expr instanceof Expr.Exists
        || expr instanceof Expr.Subquery
        || expr instanceof Expr.Lookup;
  }

  /** A partition or a partial index can be chosen only by a plan that is made for the value. */
  private static boolean isPlain(Table table) {
    return (table.kind() == Table.Kind.TABLE || table.kind() == Table.Kind.MATERIALIZED_VIEW)
        && !table.is(Table.Trait.INHERITED_FROM)
        && table.indexes().stream().noneMatch(Table.Index::partial);
  }

  private boolean noteDifference(Expr.Apply not) {
    if (ExpressionSql.unwrap(not.operands().getFirst()) instanceof Expr.Apply test
        && isEquality(test.operator())
        && ExpressionSql.unwrap(test.operands().getFirst()) instanceof Expr.Column column
        && test.operands().getLast() instanceof Expr.Param value) {
      differences.add(new Equality(column, value));
      return true;
    }
    return false;
  }

  private static boolean isEquality(Operator operator) {
    return operator == Operator.MATCHES || operator == Operator.EQUALS;
  }

  /** Whether this is a comparison that it knows. */
  private boolean note(Expr.Apply test) {
    var operator = test.operator();
    if (test.operands().size() != 2
        || !(ExpressionSql.unwrap(test.operands().getFirst()) instanceof Expr.Column column)) {
      return false;
    }
    var right = test.operands().getLast();
    boolean equality = isEquality(operator);
    if (equality && ExpressionSql.unwrap(right) instanceof Expr.Column other) {
      joinedWith.computeIfAbsent(column, first -> new HashSet<>()).add(other);
      joinedWith.computeIfAbsent(other, first -> new HashSet<>()).add(column);
      return true;
    }
    if (right instanceof Expr.Param value && equality) {
      equalities.add(new Equality(column, value));
      return true;
    }
    if (right instanceof Expr.Param value && RANGES.contains(operator)) {
      ranges
          .computeIfAbsent(column, first -> new LinkedHashSet<>())
          .add(new Comparison(operator, value));
      return true;
    }
    return false;
  }

  /** The planner carries an equality over to the columns that are joined with its own. */
  private void spread(Equality equality) {
    for (var other : joinedWith.getOrDefault(equality.column(), Set.of())) {
      var implied = new Equality(other, equality.value());
      if (equalities.add(implied)) {
        spread(implied);
      }
    }
  }

  private boolean isSpelledAlike(Equality equality) {
    var type = equality.value().type();
    var stored = schema.column(equality.column());
    return !type.array()
        && SPELLED_ALIKE.contains(type.kind())
        && stored.collation() == null
        && schema.comparesAsStored(equality.column())
        && (stored.isEnum() || Sql.ofColumn("", stored, equality.column().type()).own() == null);
  }

  private boolean isPlainRange(Expr.Column column, Set<Comparison> ends) {
    boolean measurable =
        (column.type().isNumber() || column.type().isPointInTime())
            && schema.comparesAsStored(column);
    return (measurable || (column.equals(leadsTheOrder) && ends.size() == 1))
        && ends.stream().map(Comparison::isUpperEnd).distinct().count() == ends.size();
  }
}
