package dev.foundgine.postgres;

import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Contention;
import dev.foundgine.model.Limits;
import dev.foundgine.postgres.connection.DatabaseException;
import dev.foundgine.postgres.sql.Blame;
import dev.foundgine.syntax.Names;
import io.vertx.pgclient.PgException;
import java.util.Set;
import java.util.concurrent.TimeoutException;

/** Turns what went wrong in the database into a refusal that holds none of the database's text. */
record DatabaseFailures(Limits limits) {
  private static final System.Logger LOG = System.getLogger("dev.foundgine");

  private static final String UNEXPLAINED = "database_error";

  /** Whether the request is not to blame for it, so that a change of the schema may be. */
  static boolean isUnexplained(Refusal refusal) {
    return refusal.problem().code().equals(UNEXPLAINED);
  }

  /**
   * For a statement of a write, which can be started again until its deadline. PostgreSQL may
   * report a lock's timeout as a cancellation, if it falls between two waits.
   */
  RuntimeException translateInWrite(Throwable failure) {
    return failure instanceof PgException refused && (isContention(refused) || wasStopped(refused))
        ? new Contention(wasStopped(refused))
        : translate(failure);
  }

  RuntimeException translate(Throwable failure) {
    return switch (failure) {
      case TimeoutException timeout -> limits.timedOut();
      case DatabaseException unreachable -> unreachable();
      case PgException refused when isContention(refused) ->
          Refusal.unavailable(
              "contention",
              "Other work in the database got in the way.",
              "Send the request again.");
      case PgException refused -> refusal(refused);
      case RuntimeException other -> other;
      default -> new IllegalStateException(failure);
    };
  }

  private Refusal refusal(PgException failure) {
    var state = String.valueOf(failure.getSqlState());
    if (wasStopped(failure)) {
      return limits.timedOut();
    }
    if (Blame.isUntranslatable(failure)) {
      return Refusal.invalid(
          "evaluation_failed",
          "",
          "A text has a character that the database cannot store or compare.",
          "Keep the idempotencyKey and the claims to ASCII. If it is in a stored row, leave that row or field out.");
    }
    if (state.startsWith("22")) {
      return Refusal.invalid(
          "evaluation_failed",
          "",
          "A value is out of range, or is not in the form that its field takes.",
          "Check the values sent, and what the expressions compute: an overflow, or a date past the calendar.");
    }
    if (state.equals("42P21") || state.equals("42P22")) {
      return Refusal.invalid(
          "wrong_type",
          "",
          "Two texts that sort by different rules are compared or joined.",
          "Apply lower(…) to both.");
    }
    if (state.startsWith("54")) {
      return Refusal.limit(
          "columns",
          "",
          "The intent is too large for one statement.",
          "Select fewer fields, or split the request.");
    }
    if (state.startsWith("08") || state.startsWith("57")) {
      return unreachable();
    }
    // Only these classes' messages are sure to hold names rather than a row's values.
    boolean aboutSchema =
        state.startsWith("42")
            || state.startsWith("0A")
            || state.startsWith("53")
            || state.startsWith("55");
    LOG.log(
        System.Logger.Level.WARNING,
        "PostgreSQL refused a statement: "
            + state
            + (aboutSchema ? " " + Names.quote(String.valueOf(failure.getErrorMessage())) : ""));
    return Refusal.unavailable(
        UNEXPLAINED,
        "The database could not run the request.",
        "The server's log has the cause; 'foundgine check --database' shows whether the model still fits.");
  }

  /**
   * A serialization failure, a deadlock, or a statement that was cached before its table changed.
   */
  private static boolean isContention(PgException failure) {
    return Set.of("40001", "40P01").contains(failure.getSqlState())
        || "RevalidateCachedQuery".equals(failure.getRoutine());
  }

  private static boolean wasStopped(PgException failure) {
    return Set.of("57014", "55P03").contains(failure.getSqlState());
  }

  private static Refusal unreachable() {
    return Refusal.unavailable(
        "database_unavailable",
        "The database cannot be reached.",
        "Send the request again shortly.");
  }
}
