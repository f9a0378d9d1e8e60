package dev.foundgine.server.mcp;

import static dev.foundgine.syntax.Json.object;
import static java.util.concurrent.CompletableFuture.completedStage;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Model;
import dev.foundgine.server.identity.Identity;
import dev.foundgine.server.schema.IntentSchemas;
import dev.foundgine.syntax.Names;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The tools that every model has. An agent pays for their text on every turn, so it is terse, and
 * nothing in it grows with the model.
 */
final class BuiltInTools {
  private BuiltInTools() {}

  static List<Tool> of(Engine engine, Model model) {
    var readers = readers(model);
    return List.of(
        capabilities(engine), query(engine, readers), ground(engine, readers), mutate(engine));
  }

  private static Tool capabilities(Engine engine) {
    return new Tool(
        "foundgine_capabilities",
        """
        Call first. Lists the entities you may read, and today's date. With entity: its fields, \
        relationships, predicates, measures, rankings and example queries.\
        """,
        object("type", "object", "properties", object("entity", object("type", "string"))),
        Tool.Effect.READS,
        caller -> true,
        (caller, arguments) -> completedStage(describe(engine, caller, arguments)));
  }

  private static Answer describe(Engine engine, Caller caller, Map<String, Object> arguments) {
    Identity.confirmActor(caller, arguments.get("actor"));
    var hint = "Send {} for the overview, or {\"entity\": \"<name>\"}.";
    for (var name : arguments.keySet()) {
      if (!name.equals("entity") && !name.equals("actor")) {
        throw Refusal.invalid(
            "unknown_key", "", "This tool has no argument " + Names.quote(name) + ".", hint);
      }
    }
    return switch (arguments.get("entity")) {
      case null -> engine.capabilities(caller, null, Channel.MCP);
      case String name -> engine.capabilities(caller, name.isBlank() ? null : name, Channel.MCP);
      default -> throw Refusal.invalid("wrong_type", "entity", "'entity' is not text.", hint);
    };
  }

  private static Tool query(Engine engine, Predicate<Caller> readers) {
    return new Tool(
        "foundgine_query",
        """
        Reads rows or totals that you may see. Names come from foundgine_capabilities. \
        Expressions are CEL: fields, to-one paths, + - * /, in, ?:, rel.exists(x,..), \
        rel.all(x,..), today now daysBetween addDays addMonths trunc year month coalesce greatest \
        least abs round floor lower upper size count countDistinct sum avg min max. Dates are ISO \
        8601; send long numbers as strings. If status is clarification_needed, ask the user, then \
        send {"pick":{"key":..}}; never guess. If invalid, follow the hint. More rows remain while \
        page.next is not null.\
        """,
        IntentSchemas.read(),
        Tool.Effect.READS,
        readers,
        (caller, intent) -> engine.query(caller, intent, Channel.MCP));
  }

  private static Tool ground(Engine engine, Predicate<Caller> readers) {
    return new Tool(
        "foundgine_ground",
        """
        Turns words into an intent for foundgine_query, using the model's names and values. Runs \
        nothing. Reports words that are ambiguous or unknown.\
        """,
        IntentSchemas.grounding(),
        Tool.Effect.READS,
        readers,
        (caller, request) -> engine.ground(caller, request, Channel.MCP));
  }

  private static Tool mutate(Engine engine) {
    return new Tool(
        "foundgine_mutate",
        """
        Creates, changes or deletes rows, all or nothing. foundgine_capabilities says what you may \
        write. If clarification_needed or not_found, nothing was written. If approval_required, \
        tell the user; once it is approved, send the same call again. If unavailable, resend it \
        with the same idempotencyKey.\
        """,
        IntentSchemas.write(),
        Tool.Effect.CHANGES,
        engine::mayWrite,
        (caller, intent) -> engine.mutate(caller, intent, Channel.MCP));
  }

  private static Predicate<Caller> readers(Model model) {
    var roles =
        model.roles().all().stream()
            .filter(role -> model.entities().all().stream().anyMatch(role::mayRead))
            .collect(toUnmodifiableSet());
    return caller -> model.roles().declared(caller.role()).filter(roles::contains).isPresent();
  }
}
