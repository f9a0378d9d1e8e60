package dev.foundgine.postgres.connection;

import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;

/**
 * A statement that only reads.
 *
 * @param marker the name of its first result column, by which its answer is told from another's
 * @param lookup whether it is quick under any plan, as when it finds one row by a unique key
 * @param onePlan whether one plan suits it whatever its values, as it does a look-up
 * @param keptPlan whether it is sent only with values that suit one plan, which is then kept
 * @param small whether it is a look-up whose result has at most {@link #SMALL_BYTES}
 */
public record ReadStatement(
    String sql, String marker, boolean lookup, boolean onePlan, boolean keptPlan, boolean small) {

  public static final int SMALL_BYTES = 512 << 10;

  public ReadStatement(String sql, String marker, boolean lookup) {
    this(sql, marker, lookup, lookup, false, false);
  }

  public ReadStatement withOnePlan(boolean suits) {
    return new ReadStatement(sql, marker, lookup, onePlan || suits, keptPlan, small);
  }

  public ReadStatement withKeptPlan(boolean kept) {
    return new ReadStatement(sql, marker, lookup, onePlan, kept, small);
  }

  public ReadStatement withSmallResult(boolean is) {
    return new ReadStatement(sql, marker, lookup, onePlan, keptPlan, is);
  }

  public ReadStatement withSql(String other) {
    return new ReadStatement(other, marker, lookup, onePlan, keptPlan, small);
  }

  boolean isAnsweredBy(RowSet<Row> rows) {
    var names = rows.columnsNames();
    return names != null && !names.isEmpty() && names.getFirst().equals(marker);
  }

  RowSet<Row> checked(RowSet<Row> rows) {
    if (!isAnsweredBy(rows)) {
      throw mixedUp();
    }
    return rows;
  }

  static DatabaseException mixedUp() {
    return new DatabaseException(
        "The database answered another statement than the one it was sent. A proxy in"
            + " front of it may be mixing up its clients' statements.");
  }
}
