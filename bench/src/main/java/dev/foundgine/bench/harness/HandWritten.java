package dev.foundgine.bench.harness;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** A workload's SQL, prepared on the server, with its variables as parameters. */
public final class HandWritten implements AutoCloseable {
  private final Connection connection;
  private final PreparedStatement statement;
  private final List<String> variables;

  public HandWritten(Connection connection, String sql) throws SQLException {
    this.connection = connection;
    this.variables = Workload.VARIABLE.matcher(sql).results().map(name -> name.group(1)).toList();
    this.statement = connection.prepareStatement(Workload.VARIABLE.matcher(sql).replaceAll("?"));
  }

  public void setPlanCacheMode(String mode) throws SQLException {
    try (var set = connection.prepareStatement("select set_config('plan_cache_mode', ?, false)")) {
      set.setString(1, mode);
      set.execute();
    }
  }

  public Rows rows(Map<String, Object> values) throws SQLException {
    bind(values);
    try (var result = statement.executeQuery()) {
      return Rows.of(result);
    }
  }

  /** Fetches the rows and leaves them undecoded, as the timing of a door does. */
  public void fetch(Map<String, Object> values) throws SQLException {
    bind(values);
    statement.executeQuery().close();
  }

  private void bind(Map<String, Object> values) throws SQLException {
    for (int index = 0; index < variables.size(); index++) {
      var value = values.get(variables.get(index));
      statement.setObject(
          index + 1,
          value instanceof List<?> list ? connection.createArrayOf("int4", list.toArray()) : value);
    }
  }

  @Override
  public void close() throws SQLException {
    statement.close();
  }
}
