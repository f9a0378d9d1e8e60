package dev.foundgine.postgres.writes;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.client.Intent;
import dev.foundgine.client.Where;
import dev.foundgine.command.Command;
import dev.foundgine.command.Work;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Channel;
import dev.foundgine.postgres.reads.Served;
import dev.foundgine.syntax.Json;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A database of two depots that tests may write to, with a command. */
final class Depot {
  static final String MODEL = Served.resource("/depot/foundgine.yaml");
  private static final String SCHEMA = Served.resource("/depot/schema.sql");
  private static final List<String> TABLES =
      List.of("units", "bins", "parts", "jobs", "lines", "marks", "labels");

  /** A query for every row of every business table. */
  static final String DIGEST =
      TABLES.stream()
          .map(table -> "(select string_agg(t::text, ' ' order by t::text) from " + table + " t)")
          .collect(Collectors.joining(", ", "select concat(", ")"));

  /** Takes stock from a part that the caller can see. It reads first and then writes, unguarded. */
  static final class Take implements Command<Take.Arguments> {
    record Arguments(long id, int quantity, @Nullable Boolean stubborn) {}

    record Stock(int stock) {}

    @Override
    public String name() {
      return "take";
    }

    @Override
    public Class<Arguments> arguments() {
      return Arguments.class;
    }

    @Override
    public Object run(Arguments wanted, Work work) {
      var part = Where.eq("id", wanted.id());
      var seen = work.queryAsCaller(Intent.query("part").where(part), Stock.class);
      if (seen.isEmpty() || seen.getFirst().stock() < wanted.quantity()) {
        throw Refusal.conflict("short", "quantity", "Too little stock.", null);
      }
      var left =
          work.write(
              Intent.update("part")
                  .where(part)
                  .set("stock", seen.getFirst().stock() - wanted.quantity()),
              Stock.class);
      if (wanted.stubborn() != null) {
        try {
          work.write(Intent.delete("part").where(part));
        } catch (Refusal ignored) {
          return left;
        }
      }
      return left;
    }
  }

  final Served served =
      Served.on(EmbeddedDatabase.shared().createDatabase(SCHEMA), MODEL, new Take());

  /** Puts the rows back as they were at the start. */
  void reset() {
    var rows = SCHEMA.substring(SCHEMA.indexOf("insert into"));
    EmbeddedDatabase.shared()
        .execute(
            served.url(), "truncate " + String.join(", ", TABLES) + " restart identity;" + rows);
  }

  String value(String sql) {
    try (var connection = EmbeddedDatabase.shared().connect(served.url());
        var result = connection.createStatement().executeQuery(sql)) {
      return result.next() ? result.getString(1) : null;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  Answer write(String actor, String key, String intent) {
    return served.ask(actor, "{`idempotencyKey`:`" + key + "`," + intent.strip().substring(1));
  }

  CompletableFuture<Answer> invoke(String actor, String capability, String arguments) {
    return served
        .engine()
        .invoke(
            served.caller(actor),
            capability,
            Json.asObject(Json.parse(Served.json(arguments))),
            Channel.HTTP)
        .toCompletableFuture();
  }
}
