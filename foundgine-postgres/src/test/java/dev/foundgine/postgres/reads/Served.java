package dev.foundgine.postgres.reads;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.command.Command;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Model;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.PostgresProvider;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.postgres.connection.Logins;
import dev.foundgine.syntax.Json;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** An engine on a database of its own, to ask as a caller would. */
public record Served(String url, Model model, PostgresProvider provider, Engine engine) {
  public static final Clock CLOCK =
      Clock.fixed(Instant.parse("2026-03-01T12:00:00Z"), ZoneOffset.UTC);
  private static final Vertx VERTX = Vertx.vertx();

  private static final class Clinic {
    static final Served SERVED =
        of(resource("/clinic/schema.sql"), resource("/clinic/foundgine.yaml"));
  }

  /** Two veterinary clinics that share their tables and their ids. Do not change its rows. */
  public static Served clinic() {
    return Clinic.SERVED;
  }

  public static Served of(String schema, String model) {
    return on(EmbeddedDatabase.shared().createDatabase(schema), model);
  }

  public static Served on(String url, String yaml, Command<?>... commands) {
    var model = ModelFile.parse("foundgine.yaml", yaml);
    var provider =
        PostgresProvider.open(VERTX, DatabaseUrl.parse(Logins.forEngine(url, model)), model)
            .toCompletableFuture()
            .join();
    var engine = Engine.builder(model, provider).clock(CLOCK);
    List.of(commands).forEach(engine::command);
    return new Served(url, model, provider, engine.build());
  }

  /** Intents and expectations are written with backticks for JSON's quotes. */
  public static String json(String text) {
    return text.replace('`', '"');
  }

  /** The text as SQL writes it. */
  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  public static String resource(String name) {
    try (var in = Served.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Caller caller(String actor) {
    return engine.actor(actor).orElseThrow();
  }

  public Answer ask(String actor, String intent) {
    return engine
        .execute(caller(actor), json(intent).getBytes(UTF_8), Channel.HTTP)
        .toCompletableFuture()
        .join();
  }

  /** The rows of an answer that has to be {@code ok}. */
  public List<Object> rows(String actor, String intent) {
    var answer = ask(actor, intent);
    assertThat(answer.status()).as(answer.text()).isEqualTo(Status.OK);
    return Json.asArray(answer.toMap().get("data"));
  }

  /** Every row, by following each page's cursor. */
  public List<Object> allPages(String actor, String intent, Channel channel) {
    var query = Json.asObject(Json.parse(json(intent)));
    var rows = new ArrayList<Object>();
    do {
      var answer = engine.execute(caller(actor), query, channel).toCompletableFuture().join();
      assertThat(answer.status()).as(answer.text()).isEqualTo(Status.OK);
      rows.addAll(Json.asArray(answer.toMap().get("data")));
      query.put("after", Json.asObject(answer.toMap().get("page")).get("next"));
      assertThat(rows).hasSizeLessThan(10_000);
    } while (query.get("after") != null);
    return rows;
  }

  public void close() {
    provider.close().toCompletableFuture().join();
  }
}
