package dev.foundgine.postgres.reads;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Engine;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.Provider;
import dev.foundgine.syntax.Json;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** An engine that notes every statement that it sends, with its parameters. */
public record Recorded(Served served, List<Map<String, Object>> statements) {

  public static Recorded of(Served plain) {
    var statements = new CopyOnWriteArrayList<Map<String, Object>>();
    var provider =
        proxy(
            Provider.class,
            (self, method, values) -> {
              var result = method.invoke(plain.provider(), values);
              return result instanceof Provider.Statement read ? noting(read, statements) : result;
            });
    var engine = Engine.builder(plain.model(), provider).build();
    return new Recorded(
        new Served(plain.url(), plain.model(), plain.provider(), engine), statements);
  }

  /** What EXPLAIN says of each statement since the last call. */
  public List<String> plans() throws SQLException {
    var plans = new ArrayList<String>();
    try (var connection = EmbeddedDatabase.shared().connect(served.url());
        var session = connection.createStatement()) {
      session.setEscapeProcessing(false);
      for (var statement : statements) {
        var values =
            Json.asObject(Json.parse(Json.text(statement.get("parameters")))).values().stream()
                .map(Recorded::literal)
                .collect(Collectors.joining(", "));
        session.execute("deallocate all; prepare sent as " + statement.get("sql"));
        var plan = new StringBuilder();
        try (var lines = session.executeQuery("explain execute sent(" + values + ")")) {
          while (lines.next()) {
            plan.append(lines.getString(1)).append('\n');
          }
        }
        plans.add(plan.toString());
      }
    }
    statements.clear();
    return plans;
  }

  /** Without a type, so that it takes its parameter's. */
  private static String literal(Object value) {
    return Served.literal(
        value instanceof List<?> items
            ? items.stream()
                .map(item -> Json.text(item.toString()))
                .collect(Collectors.joining(",", "{", "}"))
            : value.toString());
  }

  private static Provider.Statement noting(
      Provider.Statement read, List<Map<String, Object>> statements) {
    return proxy(
        Provider.Statement.class,
        (self, method, values) -> {
          if (method.getName().equals("run")) {
            statements.add(read.describe((Arguments) values[1]));
          }
          return method.invoke(read, values);
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
