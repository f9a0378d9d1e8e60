package dev.foundgine.postgres.writes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.command.Command;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.execution.Authority;
import dev.foundgine.model.Caller;
import dev.foundgine.postgres.reads.Served;
import dev.foundgine.syntax.Json;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A database that tests may write to, with its model and commands. */
abstract class Fixture {
  final String model;
  final Served served;
  private final String schema;
  private final List<String> tables;
  private final List<Command<?>> commands;

  /** {@code folder} holds the schema and the model. */
  Fixture(String folder, Command<?>... commands) {
    this.model = Served.resource("/" + folder + "/foundgine.yaml");
    this.schema = Served.resource("/" + folder + "/schema.sql");
    this.tables =
        Pattern.compile("create table (\\S+)")
            .matcher(schema)
            .results()
            .map(table -> table.group(1))
            .toList();
    this.commands = List.of(commands);
    this.served = Served.on(EmbeddedDatabase.shared().createDatabase(schema), model, commands);
    served.provider().prepareWrites().toCompletableFuture().join();
  }

  /** Every row of every business table. */
  String rows() {
    return value(
        tables.stream()
            .map(table -> "(select string_agg(t::text, ' ' order by t::text) from " + table + " t)")
            .collect(Collectors.joining(", ", "select concat(", ")")));
  }

  /** Puts the rows back as they were at the start. */
  void reset() {
    execute(
        "truncate "
            + String.join(", ", tables)
            + " restart identity;"
            + schema.substring(schema.indexOf("insert into")));
  }

  void execute(String sql) {
    EmbeddedDatabase.shared().execute(served.url(), sql);
  }

  String value(String sql) {
    try (var connection = EmbeddedDatabase.shared().connect(served.url());
        var result = connection.createStatement().executeQuery(sql)) {
      return result.next() ? result.getString(1) : null;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Another engine on the same connections. */
  Engine engine(Authority authority) {
    var builder =
        Engine.builder(served.model(), served.provider()).clock(Served.CLOCK).authority(authority);
    commands.forEach(builder::command);
    return builder.build();
  }

  Answer write(String actor, String key, String intent) {
    return send(served.engine(), served.caller(actor), key, intent).join();
  }

  Answer write(String actor, String intent) {
    return write(actor, UUID.randomUUID().toString(), intent);
  }

  /** {@code request} is an intent, or a capability's name followed by its arguments. */
  static CompletableFuture<Answer> send(Engine engine, Caller caller, String key, String request) {
    var name = request.substring(0, request.indexOf('{')).strip();
    var body = Json.asObject(Json.parse(Served.json(request.substring(request.indexOf('{')))));
    body.put("idempotencyKey", key);
    return (name.isEmpty()
            ? engine.execute(caller, body, Channel.HTTP)
            : engine.invoke(caller, name, body, Channel.HTTP))
        .toCompletableFuture();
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

  Answer decide(String actor, String id, String decision) {
    return served
        .engine()
        .decide(served.caller(actor), id, Map.of("decision", decision))
        .toCompletableFuture()
        .join();
  }

  String approvals(String actor) {
    return served.engine().approvals(served.caller(actor)).toCompletableFuture().join().text();
  }

  static String approvalOf(Answer answer) {
    assertThat(answer.status()).as(answer.text()).isEqualTo(Status.APPROVAL_REQUIRED);
    return (String) Json.asObject(answer.toMap().get("approval")).get("id");
  }
}
