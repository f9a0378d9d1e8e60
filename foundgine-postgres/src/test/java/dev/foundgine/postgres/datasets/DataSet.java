package dev.foundgine.postgres.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Model;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.PostgresProvider;
import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.postgres.draft.Draft;
import dev.foundgine.syntax.Json;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;

/** A sample database, served under the model that {@code init} drafts for it. */
final class DataSet implements AutoCloseable {
  private static final Pattern COPY =
      Pattern.compile("(?ms)^(COPY [^\\n]* FROM stdin);\\n(.*?)^\\\\\\.$");
  private static final Caller READER = new Caller("analyst", Draft.ROLE, null);

  private final Vertx vertx = Vertx.vertx();
  private final Connection connection;
  private final PostgresProvider provider;
  private final Engine engine;

  /** Loads the scripts. Throws if the draft has a fault, alone or against the database. */
  DataSet(List<Path> scripts) throws IOException, SQLException {
    var text = EmbeddedDatabase.shared().createDatabase("");
    connection = EmbeddedDatabase.shared().connect(text);
    for (var script : scripts) {
      load(Files.readString(script));
    }
    // Two of Pagila's views join names in whatever order the plan gives. This keeps it to one
    // order.
    execute(
        "ALTER DATABASE %s SET enable_incremental_sort = off; SET enable_incremental_sort = off"
            .formatted(connection.getCatalog()));
    execute("RESET search_path; SET TimeZone = 'UTC'; ANALYZE");
    var url = DatabaseUrl.parse(text);
    var catalog =
        Database.open(vertx, url, ZoneOffset.UTC, Duration.ofMinutes(1))
            .compose(Catalog::load)
            .await();
    var model = ModelFile.parse("draft.yaml", Draft.of(catalog, List.of(), null).text());
    provider = PostgresProvider.open(vertx, url, model).toCompletableFuture().join();
    engine = Engine.builder(model, provider).build();
  }

  /** Runs a dump as psql would. */
  private void load(String script) throws IOException, SQLException {
    int end = 0;
    for (var copy : COPY.matcher(script).results().toList()) {
      execute(script.substring(end, copy.start()));
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn(copy.group(1), new StringReader(copy.group(2)));
      end = copy.end();
    }
    execute(script.substring(end));
  }

  private void execute(String script) throws SQLException {
    try (var statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(script);
    }
  }

  Model model() {
    return engine.model();
  }

  /** The values that the query gives, row after row. */
  List<Object> sql(String query) throws SQLException {
    var cells = new ArrayList<Object>();
    try (var statement = connection.createStatement();
        var rows = statement.executeQuery(query)) {
      while (rows.next()) {
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          cells.add(cell(rows, i));
        }
      }
    }
    return cells;
  }

  private static Object cell(ResultSet rows, int column) throws SQLException {
    return switch (rows.getObject(column)) {
      case null -> null;
      case Number number -> new BigDecimal(number.toString());
      case Boolean flag -> flag;
      case byte[] bytes -> Base64.getEncoder().encodeToString(bytes);
      case java.sql.Array array -> List.of((Object[]) array.getArray());
      case java.sql.Timestamp instant -> instant.toInstant();
      default -> rows.getString(column);
    };
  }

  /** The rows of one page, or of all of them. */
  List<Object> ask(Map<String, Object> intent, boolean allPages) {
    var rows = new ArrayList<Object>();
    var request = new LinkedHashMap<>(intent);
    do {
      var answer =
          engine
              .execute(READER, Json.bytes(request), Channel.HTTP)
              .toCompletableFuture()
              .join()
              .toMap();
      assertThat(answer).containsEntry("status", "ok");
      rows.addAll(Json.asArray(answer.get("data")));
      request.put("after", Json.asObject(answer.get("page")).get("next"));
      assertThat(rows.size()).as("rows so far").isLessThan(100_000);
    } while (allPages && request.get("after") != null);
    return rows;
  }

  @Override
  public void close() throws SQLException {
    provider.close();
    vertx.close().await();
    connection.close();
  }
}
