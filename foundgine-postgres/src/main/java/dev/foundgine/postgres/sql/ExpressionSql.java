package dev.foundgine.postgres.sql;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Fallibility;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.catalog.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Writes expressions. A condition may come out as SQL's null where it is false, since a {@code
 * WHERE} takes both alike; {@code not} and use as a value make it two-valued.
 */
final class ExpressionSql {
  private static final Set<Operator> NULLABLE_BOOLEANS =
      Set.of(
          Operator.IF,
          Operator.EACH,
          Operator.COALESCE,
          Operator.GREATEST,
          Operator.LEAST,
          Operator.MIN,
          Operator.MAX);

  private final Schema schema;
  private final Parameters parameters;
  private final ComparisonSql comparisons;
  private final FunctionSql functions;
  private final ScanSql scans;
  private final Rollups rollups;
  private final Map<String, Sql> refs = new HashMap<>();

  private boolean insideConstant;

  ExpressionSql(Schema schema, Parameters parameters) {
    this.schema = schema;
    this.parameters = parameters;
    this.scans = new ScanSql(schema, this);
    this.rollups = new Rollups(schema, this);
    this.functions = new FunctionSql(this, schema.catalog());
    this.comparisons = new ComparisonSql(schema, this, functions, parameters);
  }

  ComparisonSql comparisons() {
    return comparisons;
  }

  RetrievalSql retrieval() {
    return new RetrievalSql(this, new LabelSql(functions), parameters, schema.engines());
  }

  ScanSql scans() {
    return scans;
  }

  Rollups rollups() {
    return rollups;
  }

  /** Makes {@code value} what an {@link Expr.Ref} of that name means, and returns its column. */
  String define(String name, Sql value) {
    var column = Table.quote("#" + name); // Unlike any column of a table that is in scope with it.
    refs.put(name, value.withText(column));
    return column;
  }

  /** A column as it is stored. */
  String reference(Expr.Column column) {
    return scans.alias(column.source()) + "." + Table.quote(column.field().column());
  }

  /** Whether no row can have null for {@code value}. If so, the statement fails once one can. */
  boolean isNeverNull(Expr value) {
    return isNeverNull(
        value,
        column ->
            parameters.evaluateUpFront(
                Assumptions.neverNullInTable(
                    schema.table(column.source()), schema.column(column))));
  }

  /** The same for less, where a null would be among {@code rows} rather than be skipped. */
  boolean isNeverNullAmong(Select rows, Expr value) {
    return isNeverNull(value, column -> rows.where(Assumptions.neverNullInRow(reference(column))));
  }

  /** A joined row may be missing altogether. A primary key is among a statement's assumptions. */
  private boolean isNeverNull(Expr value, Consumer<Expr.Column> verify) {
    if (!(unwrap(value) instanceof Expr.Column column)
        || scans.isJoined(column.source())
        || !schema.isNeverNull(column)) {
      return false;
    }
    if (!schema.isInPrimaryKey(column)) {
      verify.accept(column);
    }
    return true;
  }

  /** A json column is fetched as it was written, which jsonb would normalize or even refuse. */
  Sql fetchable(Expr value) {
    return unwrap(value) instanceof Expr.Column column && value.type().is(Type.Kind.JSON)
        ? new Sql(reference(column), "json")
        : value(value);
  }

  /** JSON has no order, but settles ties: a json column by its text, unless a cursor holds it. */
  Sql sortable(Expr value) {
    return unwrap(value) instanceof Expr.Column column
            && schema.column(column).type().equals("json")
            && !column.source().entity().key().contains(column.field())
        ? new Sql(reference(column) + "::text", Sql.TEXT)
        : value(value);
  }

  String condition(Expr expr) {
    return switch (unwrap(expr)) {
      case Expr.Apply apply when isTest(apply) -> test(apply);
      case Expr.Apply(var operator, var operands, var type) when operator == Operator.IF ->
          "CASE WHEN "
              + condition(operands.get(0))
              + " THEN "
              + condition(operands.get(1))
              + " ELSE "
              + condition(operands.get(2))
              + " END";
      case Expr.Exists(var scan) -> scans.exists(scan);
      case Expr other -> value(other).text();
    };
  }

  Sql value(Expr expr) {
    if (!insideConstant && Fallibility.isFallible(expr) && !Fallibility.dependsOnRows(expr)) {
      insideConstant = true;
      var constant = value(expr);
      insideConstant = false;
      parameters.evaluateUpFront(constant.text());
      return constant;
    }
    return switch (expr) {
      case Expr.Column column ->
          Sql.ofColumn(reference(column), schema.column(column), column.type());
      case Expr.Param param -> parameters.of(param);
      case Expr.Constant(var value, var type) ->
          new Sql(value == null ? "NULL::" + Sql.typeOf(type) : value.toString(), Sql.typeOf(type));
      case Expr.Ref ref -> Objects.requireNonNull(refs.get(ref.name()));
      case Expr.Apply apply ->
          isTest(apply) ? bool("((" + test(apply) + ") IS TRUE)") : functions.call(apply);
      case Expr.Present(var source, var marker) ->
          bool("(" + reference(new Expr.Column(source, marker)) + " IS NOT NULL)");
      case Expr.Exists(var scan) -> bool("(" + scans.exists(scan) + " IS TRUE)");
      case Expr.Subquery subquery ->
          rollups
              .value(subquery)
              .orElseGet(() -> scalar(scans.select(subquery.scan()), subquery.aggregate()));
      case Expr.Lookup(var joins, var value) ->
          scalar(new Select("(SELECT) one" + scans.joins(joins)), value);
      case Expr.Masked masked -> {
        var shown = value(masked.value());
        yield shown.withText("CASE WHEN " + condition(masked.rule()) + " THEN " + shown + " END");
      }
      case Expr.Link link -> value(link.condition());
      case Expr.Mention mention -> value(mention.body());
      case Expr.Requested requested -> value(requested.body());
      case Expr.Rule rule -> value(rule.body());
      case Expr.Chosen chosen ->
          throw new IllegalStateException("A verified plan holds no unauthorized pick");
    };
  }

  /** The expression under the nodes that only say where it came from. */
  static Expr unwrap(Expr expr) {
    return switch (expr) {
      case Expr.Link link -> unwrap(link.condition());
      case Expr.Mention mention -> unwrap(mention.body());
      case Expr.Requested requested -> unwrap(requested.body());
      case Expr.Rule rule -> unwrap(rule.body());
      default -> expr;
    };
  }

  private Sql scalar(Select from, Expr selected) {
    var value = value(selected);
    return value.withText("(" + from.column(value) + ")");
  }

  private static boolean isTest(Expr.Apply apply) {
    return apply.type().is(Type.Kind.BOOL) && !NULLABLE_BOOLEANS.contains(apply.operator());
  }

  private String test(Expr.Apply apply) {
    return switch (apply.operator()) {
      case AND -> junction(" AND ", Logic.conjuncts(apply), "true");
      case OR -> junction(" OR ", apply.operands(), "false");
      case NOT -> negation(unwrap(apply.operands().getFirst()));
      default -> comparisons.test(apply);
    };
  }

  private String junction(String word, List<Expr> operands, String neutral) {
    return operands.isEmpty()
        ? neutral
        : operands.stream().map(this::condition).collect(Collectors.joining(word, "(", ")"));
  }

  /** The plain forms keep anti-joins and indexes open to the planner. */
  private String negation(Expr operand) {
    return switch (operand) {
      case Expr.Exists(var scan) when !(scan.filter() instanceof Expr.Rule) ->
          "NOT " + scans.exists(scan);
      case Expr.Apply apply when apply.operator() == Operator.NOT ->
          condition(apply.operands().getFirst());
      case Expr.Apply apply when apply.operator() == Operator.IS_NULL ->
          "(" + fetchable(apply.operands().getFirst()) + " IS NOT NULL)";
      case Expr.Apply apply
          when apply.operator() == Operator.AND && Logic.conjuncts(apply).size() == 1 ->
          negation(unwrap(Logic.conjuncts(apply).getFirst()));
      default -> "((" + condition(operand) + ") IS NOT TRUE)";
    };
  }

  private static Sql bool(String text) {
    return new Sql(text, "bool");
  }
}
