package dev.foundgine.postgres.sql;

import dev.foundgine.capacity.Heap;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Output;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Names;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.util.ArrayList;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A read of any number of levels, as one row that holds each column of each level as an array. It
 * adds up the levels' bytes first, and returns no row if they are more than an answer may have.
 */
final class ArrayForm {
  /** The least that a value takes in an answer, besides its name and its own text. */
  private static final int BYTES_A_VALUE = 4;

  private ArrayForm() {}

  static Form of(ReadSql read) {
    var queries =
        read.queries(
            level -> level.nested(level.tie().fromRows(), read.limits.get(Limit.TOTAL_ROWS)));
    var relations = new ArrayList<String>();
    var arrays = new ArrayList<String>();
    var sizes = new ArrayList<String>();
    for (var level : read.levels) {
      relations.add(level.name() + " AS MATERIALIZED (" + queries.next() + ")");
      if (level.fetched().isEmpty()) {
        arrays.add("ARRAY(SELECT true FROM " + level.name() + ")");
      }
      level
          .wires()
          .forEach(
              wire -> arrays.add("ARRAY(SELECT " + wire.text() + " FROM " + level.name() + ")"));
      sizes.add(size(level, read.schema));
    }
    var fits = " WHERE " + String.join(" + ", sizes) + " <= " + read.limits.get(Limit.ANSWER_BYTES);
    if (mayHaveTooManyValues(read)) {
      fits +=
          read.levels.stream()
              .map(
                  level ->
                      "(SELECT count(*) * %d FROM %s)"
                          .formatted(level.fetched().size(), level.name()))
              .collect(Collectors.joining(" + ", " AND ", " <= " + Heap.MOST_VALUES));
    }
    return new Form(
        read,
        Form.marked("WITH " + String.join(", ", relations) + " SELECT ", arrays, fits, false),
        (result, arguments) -> Optional.of(table(read, result)),
        true);
  }

  /** Short values take far more room in memory than in an answer. */
  private static boolean mayHaveTooManyValues(ReadSql read) {
    long values = 0;
    for (var level : read.levels) {
      var rows = level.equals(read.root) ? Limit.MAX_ROWS : Limit.TOTAL_ROWS;
      values += (long) level.fetched().size() * read.limits.get(rows);
    }
    return values > Heap.MOST_VALUES;
  }

  private static Table table(ReadSql read, RowSet<Row> result) {
    var limits = read.limits;
    if (result.size() == 0) {
      var suspects =
          read.levels.stream()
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
                  : "; the long values are among: " + Names.list(suspects) + ".")
              + (mayHaveTooManyValues(read)
                  ? " This server's memory also holds no answer of over "
                      + Heap.MOST_VALUES
                      + " values."
                  : ""));
    }
    var table = FetchedTable.ofArrays(read.root, result.iterator().next());
    if (table.largestNested() > limits.get(Limit.TOTAL_ROWS)) {
      throw limits.exceeded(
          Limit.TOTAL_ROWS,
          "select",
          "The answer has more rows, nested ones included,",
          "Lower 'limit', or give nested lists a 'where' or a 'limit' of their own.");
    }
    return table;
  }

  private static String size(LevelSql level, Schema schema) {
    var terms = new ArrayList<String>();
    terms.add(
        "count(*) * "
            + level.layout().level().outputs().stream()
                .mapToInt(output -> output.name().length() + BYTES_A_VALUE)
                .sum());
    for (var fetched : level.fetched()) {
      if (fetched.canBeLong(schema)) {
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
