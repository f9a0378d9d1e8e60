package dev.foundgine.postgres.sql;

import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.graph.Effect;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Places;
import dev.foundgine.graph.Scan;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.postgres.connection.ReadStatement;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes an insert, an update or a delete, which returns its rows. */
public final class ChangeSql {
  private final Schema schema;
  private final Effect.Change change;
  private final Scan scan;
  private final Parameters parameters = new Parameters();
  private final ExpressionSql expressions;
  private final List<Wire> wires;

  /** The longest that a returned value may be, and the columns that are cut to that. */
  private final long share;

  private final int[] cut;
  private final ReadStatement statement;

  public ChangeSql(ExecutionIR ir, Effect.Change change, Schema schema) {
    this.schema = schema;
    this.change = change;
    this.scan = ir.plan().root().scan();
    this.expressions = new ExpressionSql(schema, parameters);
    var target = table().sql() + " AS " + expressions.scans().alias(scan.source());
    var command =
        switch (change.operation()) {
          case CREATE -> "INSERT INTO " + target + newRows();
          case UPDATE -> "UPDATE " + target + newValues(ir.plan().root().identity());
          case DELETE -> "DELETE FROM " + target + where();
        };
    this.wires =
        ir.layout().columns().stream()
            .map(part -> Wire.of(expressions.fetchable(part), part.type()))
            .toList();
    var level = ir.plan().root();
    var limits = ir.plan().decision().model().limits();
    this.cut =
        IntStream.range(0, wires.size())
            .filter(
                i ->
                    wires.get(i).sized()
                        && !level.identity().contains(ir.layout().columns().get(i)))
            .toArray();
    int rows = change.bulk().isEmpty() ? 1 : limits.get(Limit.WRITE_ROWS);
    this.share = Cut.share(limits.get(Limit.ANSWER_BYTES), (long) rows * cut.length);
    var returned = new ArrayList<>(wires.stream().map(Wire::text).toList());
    for (int i : cut) {
      returned.set(i, Cut.BY_PREFIX.sql(returned.get(i), String.valueOf(share)));
    }
    if (!level.outputs().isEmpty()) {
      // Asked each time, since a trigger that was added or disabled a moment ago counts too.
      returned.add(
          "EXISTS (SELECT FROM pg_catalog.pg_trigger WHERE tgrelid = %s AND (NOT tgisinternal OR tgdeferrable OR tgenabled <> 'O'))"
              .formatted(Assumptions.regclass(table().sql())));
    }
    this.statement =
        Form.marked(command + " RETURNING ", returned, "", false)
            .withOnePlan(
                change.operation() == Effect.Operation.CREATE
                    || (change.bulk().isEmpty() && expressions.scans().isPinned(scan)));
  }

  public Table table() {
    return schema.table(scan.source().entity());
  }

  public Column column(Member.Stored field) {
    return schema.column(new Expr.Column(scan.source(), field));
  }

  public ReadStatement statement() {
    return statement;
  }

  /** Knows the caller's values, each by its field's name. */
  public Blame blame() {
    var texts =
        parameters.texts().stream()
            .filter(text -> text.param().input() instanceof Input.Written)
            .map(Parameters.Text::param)
            .map(
                param ->
                    new Parameters.Text(
                        param,
                        param.type().kind() == Type.Kind.TEXT
                            ? column(fieldOf(param.input()))
                            : null))
            .toList();
    return new Blame(new Places(), input -> fieldOf(input).name(), schema, texts);
  }

  private Member.Stored fieldOf(Input written) {
    return change.assignments().get(((Input.Written) written).index()).field();
  }

  public Tuple bind(Arguments arguments) {
    return parameters.bind(arguments);
  }

  public Map<String, Object> describe(Arguments arguments) {
    return parameters.describe(statement.sql(), arguments);
  }

  public dev.foundgine.execution.Table rows(RowSet<Row> result) {
    var rows = result.stream().toList();
    var table = FetchedTable.ofRows(rows, wires);
    if (rows.stream().anyMatch(this::isProvisional)) {
      table.markProvisional();
    }
    return table;
  }

  private boolean isProvisional(Row row) {
    return (row.size() > wires.size() && row.getBoolean(wires.size()))
        || Arrays.stream(cut)
            .anyMatch(column -> Cut.BY_PREFIX.mayHaveCut(row.getValue(column), share));
  }

  /** A query about the rows that the change is for, whose columns {@code around} may refer to. */
  public Probe probe(Function<String, String> around, Arguments arguments) {
    var own = new Parameters();
    var probing = new ExpressionSql(schema, own);
    var rows =
        probing.scans().select(scan).column(probing.scans().alias(scan.source()) + ".*").toString();
    return new Probe(
        Form.marked("SELECT ", List.of(around.apply(rows)), "", false), own.bind(arguments));
  }

  public record Probe(ReadStatement statement, Tuple parameters) {}

  private String where() {
    return " WHERE "
        + expressions.condition(Logic.and(expressions.scans().constraint(scan), scan.filter()));
  }

  /**
   * The bulk's arrays and then {@code more}, as a relation whose columns are v0, v1, …; or nothing.
   */
  private String given(List<Expr.Param> more) {
    var arrays = new ArrayList<String>();
    var names = new ArrayList<String>();
    for (var array : Stream.concat(change.bulk().stream(), more.stream()).toList()) {
      arrays.add(parameters.of(array).text());
      names.add(
          expressions.define("v" + names.size(), new Sql("", Sql.typeOf(array.type().element()))));
    }
    return arrays.isEmpty()
        ? ""
        : " FROM unnest(" + String.join(", ", arrays) + ") given(" + String.join(", ", names) + ")";
  }

  /** In bulk, each row takes the values that stand in the same place as its identity. */
  private String newValues(List<Expr> identity) {
    var keys = new ArrayList<Expr.Param>();
    var matches = new StringBuilder();
    for (var part : change.bulk().isEmpty() ? List.<Expr>of() : identity) {
      var stored = expressions.value(part);
      matches
          .append(" AND ")
          .append(stored.own() == null ? stored.text() : Wire.of(stored, part.type()).text())
          .append(" = ")
          .append(Table.quote("#v" + (change.bulk().size() + keys.size())));
      keys.add(
          new Expr.Param(
              new Input.Picked(Input.Picked.WRITTEN, keys.size()), part.type().asArray()));
    }
    var from = given(keys);
    return change.assignments().stream()
        .map(each -> name(each.field()) + " = " + stored(each))
        .collect(Collectors.joining(", ", " SET ", from + where() + matches));
  }

  private String newRows() {
    var from = given(List.of());
    var values = new LinkedHashMap<String, String>();
    change.assignments().forEach(each -> values.put(name(each.field()), stored(each)));
    for (var field : scan.source().entity().members(Member.Stored.class)) {
      var generator = field.generator();
      if (generator != null) {
        values.putIfAbsent(name(field), generated(generator));
      }
    }
    if (values.isEmpty()) {
      return " DEFAULT VALUES";
    }
    return " ("
        + String.join(", ", values.keySet())
        + ") SELECT "
        + String.join(", ", values.values())
        + from;
  }

  private static String generated(Member.Generator generator) {
    var sequence = generator.sequence();
    return sequence == null
        ? "gen_random_uuid()"
        : "nextval('" + sequence.toString().replace("'", "''") + "')";
  }

  /** Cast only to the bare type: a cast to a length would cut a value where storing it refuses. */
  private String stored(Effect.Assignment assignment) {
    var column = column(assignment.field());
    var value = expressions.value(assignment.value()).plain();
    var natural = ColumnTypes.natural(column);
    if (natural.kind() == Type.Kind.TEXT) {
      return value.as(column.typeSql() + (column.array() ? "[]" : "")).text();
    }
    if (column.type().equals(Sql.NUMERIC) && assignment.value().type().kind() == Type.Kind.FLOAT) {
      // The direct cast keeps only 15 digits.
      return "(" + value + (column.array() ? ")::text[]::numeric[]" : ")::text::numeric");
    }
    return column.type().equals(Sql.NUMERIC) && !column.array()
        ? value.as(Sql.NUMERIC).text()
        : value.text();
  }

  private String name(Member.Stored field) {
    return Table.quote(field.column());
  }
}
