package dev.foundgine.postgres.connection;

import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The settings under which statements run, whatever those of the server, database or role.
 *
 * @param genericPlans whether a statement is planned once, rather than for each call's values
 */
record Session(ZoneId zone, Duration timeout, boolean genericPlans) {
  private static final Map<String, String> FIXED =
      Map.of(
          "jit", "off",
          "DateStyle", "ISO, MDY",
          "IntervalStyle", "iso_8601",
          "extra_float_digits", "1",
          "bytea_output", "hex",
          "standard_conforming_strings", "on",
          "array_nulls", "on",
          "transform_null_equals", "off",
          "default_transaction_isolation", "read committed",
          "default_transaction_read_only", "on");

  private static final String AFTER_WRITES = "RESET lock_timeout; RESET enable_seqscan; SET ";
  private static final String FOR_READS = AFTER_WRITES + planning(false);
  private static final String FOR_KEPT_PLANS = AFTER_WRITES + planning(true);

  /** Or the backend of a connection that the network has lost would keep its place for hours. */
  private static final String KEEP_ALIVE =
      ", pg_catalog.set_config('tcp_keepalives_idle', '60', false)"
          + ", pg_catalog.set_config('tcp_keepalives_interval', '10', false)";

  /**
   * SQL that applies the settings for good and returns a row, provided that the backend is the one
   * that was announced. Behind a pooler it is not, and they would stick to others' connections.
   */
  String forBackend(int processId) {
    return select(timeout, false)
        + KEEP_ALIVE
        + " WHERE pg_catalog.pg_backend_pid() = "
        + processId;
  }

  /** SQL that begins a read-only transaction and applies the settings to it alone. */
  String begin(Duration statementTimeout) {
    return "BEGIN ISOLATION LEVEL READ COMMITTED READ ONLY; " + select(statementTimeout, true);
  }

  /**
   * SQL that fits a connection for writes, until {@link #forReads}. Setting all this in each
   * transaction would cost a tenth of a small write.
   */
  String forWrites(Database.Isolation isolation, Duration lockWait) {
    return writeSettings("SET", isolation, lockWait, timeout) + "; SET " + planning(true);
  }

  static String forReads(boolean keptPlans) {
    return keptPlans ? FOR_KEPT_PLANS : FOR_READS;
  }

  /** SQL that begins a transaction that may write. Behind a pooler it applies the settings too. */
  String beginWriting(
      Database.Isolation isolation, Duration lockWait, Duration left, boolean pooled) {
    var begin = "BEGIN ISOLATION LEVEL " + isolation.name().replace('_', ' ') + " READ WRITE";
    return pooled
        ? String.join(
            "; ", begin, select(left, true), writeSettings("SET LOCAL", isolation, lockWait, left))
        : begin;
  }

  private static String writeSettings(
      String set, Database.Isolation isolation, Duration lockWait, Duration idle) {
    return String.join(
        "; ",
        set + " lock_timeout = " + lockWait.toMillis(),
        set + " idle_in_transaction_session_timeout = " + millis(idle),
        // A scan of a whole table, as of any small one, would collide with every write to it.
        set + " enable_seqscan = " + (isolation == Database.Isolation.READ_COMMITTED));
  }

  /** Zero would mean no timeout at all. */
  private static long millis(Duration timeout) {
    return Math.clamp(timeout.toMillis() + 1, 1, Integer.MAX_VALUE);
  }

  static String planning(boolean generic) {
    return "plan_cache_mode = " + planCacheMode(generic);
  }

  private static String planCacheMode(boolean generic) {
    return generic ? "force_generic_plan" : "force_custom_plan";
  }

  private String select(Duration statementTimeout, boolean local) {
    var settings = new HashMap<>(FIXED);
    settings.put("statement_timeout", String.valueOf(millis(statementTimeout)));
    settings.put("idle_in_transaction_session_timeout", "60s");
    settings.put("TimeZone", zoneName());
    settings.put("plan_cache_mode", planCacheMode(genericPlans));
    return settings.entrySet().stream()
        .map(
            s -> "pg_catalog.set_config('%s', '%s', %b)".formatted(s.getKey(), s.getValue(), local))
        .collect(Collectors.joining(", ", "SELECT ", ""));
  }

  private String zoneName() {
    if (!(zone.normalized() instanceof ZoneOffset offset)) {
      return zone.getId();
    }
    // PostgreSQL reads an offset as POSIX does, with west positive.
    return offset.getTotalSeconds() == 0
        ? "UTC"
        : "UTC" + ZoneOffset.ofTotalSeconds(-offset.getTotalSeconds()).getId();
  }
}
