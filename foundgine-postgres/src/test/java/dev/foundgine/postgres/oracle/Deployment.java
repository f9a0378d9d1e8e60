package dev.foundgine.postgres.oracle;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Model;
import dev.foundgine.postgres.PostgresProvider;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.postgres.connection.Logins;
import dev.foundgine.syntax.Json;
import io.vertx.core.Vertx;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A world in PostgreSQL, with the real engine in front of it. */
final class Deployment implements AutoCloseable {
  private static final int MOST_PAGES = 200;
  private static final Vertx VERTX = Vertx.vertx();
  private static final EmbeddedDatabase SERVER = EmbeddedDatabase.shared();

  private final World world;
  private final Connection connection;
  private final PostgresProvider provider;
  private final Engine engine;

  /** A database to deploy worlds of different seeds in. */
  static String createDatabase() {
    return SERVER.createDatabase("CREATE TYPE stage AS ENUM ('open', 'done', 'archived')");
  }

  /** Serves the world's rows under {@code model}. */
  Deployment(String url, World world, Model model) {
    this.world = world;
    connection = SERVER.connect(url);
    var schema = World.schema(world.seed());
    execute("CREATE SCHEMA %s; SET search_path = %s, public".formatted(schema, schema));
    execute(world.tables().stream().map(Deployment::definition).collect(Collectors.joining()));
    execute(indexes(world));
    load(world.data());
    execute("ANALYZE " + String.join(", ", world.tables().stream().map(Table::sqlName).toList()));
    provider =
        PostgresProvider.open(VERTX, DatabaseUrl.parse(Logins.forEngine(url, model)), model)
            .toCompletableFuture()
            .join();
    engine =
        Engine.builder(model, provider).clock(Clock.fixed(Functions.NOW, ZoneOffset.UTC)).build();
  }

  private static String definition(Table table) {
    var parts = new ArrayList<String>();
    for (var field : table.stored()) {
      parts.add(field.name() + " " + field.sort().sqlType + (field.nullable() ? "" : " NOT NULL"));
    }
    if (!table.key.isEmpty()) {
      parts.add("PRIMARY KEY (" + String.join(", ", table.primaryKey()) + ")");
    }
    return "CREATE TABLE %s (%s);".formatted(table.sqlName(), String.join(", ", parts));
  }

  /** On about half of the relationships, since their SQL differs with and without one. */
  private static String indexes(World world) {
    var dice = new Dice(world.seed());
    return world.tables().stream()
        .flatMap(table -> table.links.stream())
        .filter(link -> link.many() && !link.join().isEmpty() && dice.chance(50))
        .map(
            link ->
                "CREATE INDEX ON %s (%s);"
                    .formatted(link.target().sqlName(), String.join(", ", link.join().values())))
        .collect(Collectors.joining());
  }

  /** Replaces every row. */
  void load(Data data) {
    var script = new StringBuilder();
    for (var table : world.tables()) {
      script.append("DELETE FROM " + table.sqlName() + ";");
      var rows =
          data.of(table.name).stream().map(row -> list(row.values.values(), "(", ")")).toList();
      if (!rows.isEmpty()) {
        script.append(
            "INSERT INTO %s VALUES %s;".formatted(table.sqlName(), String.join(", ", rows)));
      }
    }
    execute(script.toString());
  }

  private static String list(Collection<?> values, String start, String end) {
    return values.stream().map(Deployment::literal).collect(Collectors.joining(", ", start, end));
  }

  private static String literal(Object value) {
    return switch (value) {
      case null -> "NULL";
      case List<?> items -> list(items, "ARRAY[", "]::text[]");
      case Json.Raw json -> literal(json.text());
      default -> "'" + value.toString().replace("'", "''") + "'";
    };
  }

  private void execute(String script) {
    try (var statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(script);
    } catch (SQLException e) {
      throw new IllegalStateException(script, e);
    }
  }

  /** The answer's pages, followed to the last. */
  List<Map<String, Object>> ask(Caller caller, Map<String, Object> intent) {
    var pages = new ArrayList<Map<String, Object>>();
    var request = new LinkedHashMap<>(intent);
    do {
      var page =
          engine
              .execute(caller, Json.bytes(request), Channel.HTTP)
              .toCompletableFuture()
              .join()
              .toMap();
      pages.add(page);
      request.put(
          "after", page.get("page") instanceof Map<?, ?> position ? position.get("next") : null);
    } while (request.get("after") != null && pages.size() < MOST_PAGES);
    return pages;
  }

  @Override
  public void close() {
    provider.close();
    execute("DROP SCHEMA " + World.schema(world.seed()) + " CASCADE");
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
