package dev.foundgine.postgres.sql;

import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.Table;
import dev.foundgine.model.Limit;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A nested read in one pass: each level's rows go straight into arrays, one of which holds the keys
 * of the next. Every array has an equal part of the answer's bytes, which bounds its rows and the
 * length of its values; if one needs more, the read is done again in the general form.
 */
final class ChainForm {
  /** The planner tries every order of levels that stand side by side. */
  private static final int MOST_LEVELS = 6;

  private static final int BYTES_A_SHORT_VALUE = 48;
  private static final int BYTES_A_LONG_VALUE = 512;

  /** What one fetched array may hold. */
  private record Bound(LevelSql level, @Nullable Cut cut) {}

  private final ReadSql read;
  private final long bytesAnArray;
  private final List<Bound> bounds = new ArrayList<>();
  private final Map<LevelSql, Long> mostRows = new HashMap<>();

  private ChainForm(ReadSql read) {
    this.read = read;
    this.bytesAnArray =
        read.limits.get(Limit.ANSWER_BYTES)
            / read.levels.stream().mapToInt(level -> level.fetched().size()).sum();
    for (var level : read.levels.subList(1, read.levels.size())) {
      int bytes =
          level.fetched().stream().anyMatch(fetched -> fetched.canBeLong(read.schema))
              ? BYTES_A_LONG_VALUE
              : BYTES_A_SHORT_VALUE;
      mostRows.put(level, Math.min(read.limits.get(Limit.TOTAL_ROWS), bytesAnArray / bytes));
    }
  }

  static boolean suits(ReadSql read) {
    return read.levels.size() <= MOST_LEVELS
        && read.levels.stream().skip(1).allMatch(level -> level.tie().fromArray() != null);
  }

  static Form of(ReadSql read) {
    return new ChainForm(read).form();
  }

  private Form form() {
    var queries =
        read.queries(
            level ->
                level.nested(Objects.requireNonNull(level.tie().fromArray()), mostRows(level)));
    var relations = new ArrayList<String>();
    var arrays = new ArrayList<String>();
    for (var level : read.levels) {
      var aggregated = new Select(queries.next().as("level"));
      for (int i = 0; i < level.fetched().size(); i++) {
        var fetched = level.fetched().get(i);
        var cut = fetched.canBeLong(read.schema) ? Cut.of(fetched, read.schema) : null;
        var value = fetched.wire().text();
        aggregated.column(
            "array_agg(" + (cut == null ? value : cut.sql(value, shareSql(level))) + ")",
            LevelSql.arrayColumn(i));
        arrays.add(level.name() + "." + LevelSql.arrayColumn(i));
        bounds.add(new Bound(level, cut));
      }
      relations.add(aggregated.as(level.name()));
    }
    return new Form(
        read,
        Form.marked("SELECT ", arrays, " FROM " + String.join(", LATERAL ", relations), false),
        this::table,
        false);
  }

  private Optional<Table> table(RowSet<Row> result, Arguments arguments) {
    var row = result.iterator().next();
    for (int i = 0; i < bounds.size(); i++) {
      if (row.getValue(i) instanceof Object[] values
          && mayBeCut(bounds.get(i), values, arguments)) {
        return Optional.empty();
      }
    }
    return Optional.of(FetchedTable.ofArrays(read.root, row));
  }

  private boolean mayBeCut(Bound bound, Object[] values, Arguments arguments) {
    boolean top = bound.level().equals(read.root);
    if (!top && values.length > mostRows(bound.level())) {
      return true;
    }
    var cut = bound.cut();
    long share = share(top ? arguments.pageRows() : mostRows(bound.level()));
    return cut != null && Arrays.stream(values).anyMatch(value -> cut.mayHaveCut(value, share));
  }

  private long mostRows(LevelSql nested) {
    return Objects.requireNonNull(mostRows.get(nested));
  }

  private String shareSql(LevelSql level) {
    return level.equals(read.root)
        ? read.parameters.count("share", arguments -> share(arguments.pageRows()))
        : String.valueOf(share(mostRows(level)));
  }

  /** Each level fetches one row more than is wanted. */
  private long share(long rows) {
    return Cut.share(bytesAnArray, rows + 1);
  }
}
