package dev.foundgine.postgres.sql;

import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Operator;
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
import org.jspecify.annotations.Nullable;

/**
 * Finds the comparisons by which a read's values steer PostgreSQL's planner. It knows only plain
 * ones between a column and a value, whose estimates follow from that column's statistics.
 */
public final class Steering {
  private static final Set<Operator> RANGES =
      Set.of(Operator.LESS, Operator.AT_MOST, Operator.GREATER, Operator.AT_LEAST);

  /** The types whose equal values have one spelling, the same in Java and in PostgreSQL. */
  private static final Set<Type.Kind> SPELLED_ALIKE =
      Set.of(Type.Kind.INT, Type.Kind.LONG, Type.Kind.TEXT, Type.Kind.UUID, Type.Kind.DATE);

  /** A comparison of a table's column, on the left, with a value. */
  public record Comparison(Table table, String column, Operator operator, Expr.Param value) {}

  private record Test(Expr.Column column, Operator operator, Expr.Param value) {}

  private final Schema schema;
  private final Set<Test> tests = new LinkedHashSet<>();
  private final Map<Expr.Column, Set<Expr.Column>> joinedWith = new HashMap<>();
  private final Set<Expr.Column> ranged = new HashSet<>();
  private final @Nullable Expr leadsTheOrder;
  private boolean understood = true;

  private Steering(ExecutionIR ir, Schema schema) {
    this.schema = schema;
    var root = ir.plan().root();
    this.leadsTheOrder = root.order().isEmpty() ? null : root.order().getFirst().value();
    if (!ir.position().isEmpty()) {
      // A cursor is a range of the order, unless it has to test its values for null.
      for (var sort : root.order()) {
        understood &=
            sort.value() instanceof Expr.Column column
                && column.source() == root.scan().source()
                && schema.isNeverNull(column);
      }
      if (leadsTheOrder instanceof Expr.Column column) {
        ranged.add(column);
      }
    }
  }

  /**
   * The comparisons on each scan; empty if the values can change the plan in some other way too.
   */
  static Optional<List<List<Comparison>>> of(ExecutionIR ir, Schema schema) {
    var steering = new Steering(ir, schema);
    steering.new Walk().level(ir.plan().root());
    return steering.comparisons();
  }

  private final class Walk extends Rewriter {
    private boolean negated;

    @Override
    public Scan scan(Scan scan) {
      understood &= isPlain(schema.table(scan.source()));
      return super.scan(scan);
    }

    @Override
    public Expr expr(Expr expr) {
      if (expr instanceof Expr.Apply(var operator, var operands, var type)) {
        if (operator == Operator.NOT && !negated) {
          // What is left by a usual number of rows need not be a usual number.
          negated = true;
          super.expr(expr);
          negated = false;
          return expr;
        }
        if (operands.size() == 2
            && !negated
            && note(operands.getFirst(), operator, operands.getLast())) {
          return expr;
        }
      }
      understood &= !(expr instanceof Expr.Param);
      return super.expr(expr);
    }
  }

  /** A partition or a partial index can be chosen only by a plan that is made for the value. */
  private static boolean isPlain(Table table) {
    return (table.kind() == Table.Kind.TABLE || table.kind() == Table.Kind.MATERIALIZED_VIEW)
        && !table.is(Table.Trait.INHERITED_FROM)
        && table.indexes().stream().noneMatch(Table.Index::partial);
  }

  /** Whether this is a comparison that it knows. */
  private boolean note(Expr left, Operator operator, Expr right) {
    if (!(ExpressionSql.unwrap(left) instanceof Expr.Column column)) {
      return false;
    }
    boolean equality = operator == Operator.MATCHES || operator == Operator.EQUALS;
    if (equality && ExpressionSql.unwrap(right) instanceof Expr.Column other) {
      joinedWith.computeIfAbsent(column, first -> new HashSet<>()).add(other);
      joinedWith.computeIfAbsent(other, first -> new HashSet<>()).add(column);
      return true;
    }
    if (!(right instanceof Expr.Param value && (equality || RANGES.contains(operator)))) {
      return false;
    }
    // The planner takes any range with two ends for a narrow one.
    understood &= equality || ranged.add(column);
    // Where the order starts decides neither the way to the rows nor how long that way is.
    if (equality || !column.equals(leadsTheOrder)) {
      tests.add(new Test(column, equality ? Operator.MATCHES : operator, value));
    }
    return true;
  }

  private Optional<List<List<Comparison>>> comparisons() {
    List.copyOf(tests).stream()
        .filter(test -> test.operator() == Operator.MATCHES)
        .forEach(this::spread);
    if (!understood || !tests.stream().allMatch(this::hasStatistics)) {
      return Optional.empty();
    }
    var byScan = new LinkedHashMap<Source, List<Comparison>>();
    for (var test : tests) {
      var source = test.column().source();
      byScan
          .computeIfAbsent(source, first -> new ArrayList<>())
          .add(
              new Comparison(
                  schema.table(source),
                  test.column().field().column(),
                  test.operator(),
                  test.value()));
    }
    return Optional.of(List.copyOf(byScan.values()));
  }

  /** The planner carries an equality over to the columns that are joined with its own. */
  private void spread(Test equality) {
    for (var other : joinedWith.getOrDefault(equality.column(), Set.of())) {
      var implied = new Test(other, Operator.MATCHES, equality.value());
      if (tests.add(implied)) {
        spread(implied);
      }
    }
  }

  private boolean hasStatistics(Test test) {
    var type = test.value().type();
    var stored = schema.column(test.column());
    if (type.array() || stored.collation() != null || !schema.comparesAsStored(test.column())) {
      return false;
    }
    if (test.operator() != Operator.MATCHES) {
      return type.isNumber() || type.isPointInTime();
    }
    return SPELLED_ALIKE.contains(type.kind())
        && (stored.isEnum() || Sql.ofColumn("", stored, test.column().type()).own() == null);
  }
}
