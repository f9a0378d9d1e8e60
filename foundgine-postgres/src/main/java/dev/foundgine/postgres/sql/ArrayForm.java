package dev.foundgine.postgres.sql;

import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Output;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.connection.ReadStatement;
import dev.foundgine.syntax.Names;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.util.ArrayList;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A read of any number of levels, as one row that holds each column of each level as an array. It
 * adds up the levels' bytes first, and returns no row if they are more than an answer may have.
 */
final class ArrayForm extends Form {
  /** The least that a value takes in an answer, besides its name and its own text. */
  private static final int BYTES_A_VALUE = 4;

  private final ReadStatement statement;

  ArrayForm(ExecutionIR ir, Schema schema) {
    super(ir, schema);
    var top = root.top(ir, false);
    var nested = levels.stream().skip(1).map(LevelSql::nested).toList();
    var queries = Stream.concat(Stream.of(checkedUpFront(top)), nested.stream()).iterator();
    var relations = new ArrayList<String>();
    var arrays = new ArrayList<String>();
    var sizes = new ArrayList<String>();
    for (var level : levels) {
      relations.add(level.name() + " AS MATERIALIZED (" + queries.next() + ")");
      if (level.fetched().isEmpty()) {
        arrays.add("ARRAY(SELECT true FROM " + level.name() + ")");
      }
      wires(level)
          .forEach(
              wire -> arrays.add("ARRAY(SELECT " + wire.text() + " FROM " + level.name() + ")"));
      sizes.add(size(level, schema));
    }
    var fits = " WHERE " + String.join(" + ", sizes) + " <= " + limits.get(Limit.ANSWER_BYTES);
    this.statement =
        marked("WITH " + String.join(", ", relations) + " SELECT ", arrays, fits, false)
            .withOnePlan(root.suitsOnePlan());
  }

  @Override
  public ReadStatement statement() {
    return statement;
  }

  @Override
  public Optional<Table> table(RowSet<Row> result, Arguments arguments) {
    if (result.size() == 0) {
      var suspects =
          levels.stream()
              .flatMap(level -> level.layout().level().values().stream())
              .filter(output -> canBeLong(output.value().type()))
              .map(Output::name)
              .distinct()
              .toList();
      throw limits.exceeded(
          Limit.ANSWER_BYTES,
          "select",
          "The answer has more bytes",
          "Lower 'limit', or select less"
              + (suspects.isEmpty()
                  ? "."
                  : "; the long values are among: " + Names.list(suspects) + "."));
    }
    return Optional.of(table(root, result.iterator().next(), new int[1]));
  }

  /** Levels stand in the row in the order in which they are met from the top. */
  private FetchedTable table(LevelSql level, Row row, int[] nextColumn) {
    var columns = new Object[Math.max(1, level.fetched().size())][];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = (Object[]) row.getValue(nextColumn[0]++);
    }
    if (columns[0].length > limits.get(Limit.TOTAL_ROWS) && !level.equals(root)) {
      throw limits.exceeded(
          Limit.TOTAL_ROWS,
          "select",
          "The answer has more rows, nested ones included,",
          "Lower 'limit', or give nested lists a 'where' or a 'limit' of their own.");
    }
    var children = new ArrayList<FetchedTable.Child>();
    for (var child : level.children()) {
      children.add(
          FetchedTable.Child.of(
              table(child, row, nextColumn), child.tie().parentKey(), child.tie().key()));
    }
    return new FetchedTable(
        columns[0].length, (index, column) -> columns[column][index], wires(level), children);
  }

  private static String size(LevelSql level, Schema schema) {
    var terms = new ArrayList<String>();
    terms.add(
        "count(*) * "
            + level.layout().level().outputs().stream()
                .mapToInt(output -> output.name().length() + BYTES_A_VALUE)
                .sum());
    for (var fetched : level.fetched()) {
      // A number of declared precision is short, and measuring it would mean writing it out twice.
      boolean shortNumber =
          fetched.value().type().isNumber()
              && schema
                  .columnOf(fetched.value())
                  .filter(column -> column.length() > 0 && column.length() < 40)
                  .isPresent();
      if (fetched.wire().sized() && !shortNumber) {
        terms.add("coalesce(sum(octet_length(" + fetched.wire().text() + ")), 0)");
      }
    }
    return "(SELECT " + String.join(" + ", terms) + " FROM " + level.name() + ")";
  }

  private static boolean canBeLong(Type type) {
    return type.array()
        || type.is(Type.Kind.TEXT)
        || type.is(Type.Kind.JSON)
        || type.is(Type.Kind.BYTES);
  }
}
