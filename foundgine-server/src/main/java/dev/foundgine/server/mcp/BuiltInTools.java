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

  static List<Tool> of(Engine engine) {
    return List.of(capabilities(engine), query(engine));
  }

  private static Tool capabilities(Engine engine) {
    return new Tool(
        "foundgine_capabilities",
        """
        Call first. Lists the entities you may read, and today's date. With entity: its fields, \
        relationships, predicates, measures, rankings and example queries.\
        """,
        object("type", "object", "properties", object("entity", object("type", "string"))),
        true,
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

  private static Tool query(Engine engine) {
    var properties =
        object(
            "resource",
            argument("string", "The entity."),
            "select",
            list(
                object(),
                """
                Default: all fields. ["id","supplier.name",{"units":"sum(lines.qty)"},\
                {"lines":{"select":[..],"where":{..},"orderBy":[..],"limit":5}},\
                {"children":{"select":[..],"recurse":3}}]\
                """),
            "where",
            argument(
                "object",
                """
                {"f":v}, {"f":null}, {"f":[a,b]}, {"f":{op:v}} with op: eq ne lt lte gt gte in \
                notIn between isNull contains startsWith endsWith. Keys are ANDed; \
                "or"/"and":[..], "not":{..}. {"<predicate>":true}. To-one: {"supplier.state":"TX"}. \
                To-many: {"lines":{"some"|"none"|"all":{..}}}. {"expr":"amount > 2*budget"}. \
                One row by name or ranking: {"supplier":{"pick":{"name":"Acme"}}}, \
                {"pick":{"rank":"top","where":{..}}}; add "over":{"orders":{..}} to narrow a \
                ranking's aggregate.\
                """),
            "orderBy",
            list(object("type", "string"), "[\"amount desc\"]: fields, aliases, expressions."),
            "limit",
            object("type", "integer"),
            "after",
            argument("string", "page.next of the last answer, with the same query."),
            "groupBy",
            list(object(), "[\"supplier.state\",{\"month\":\"trunc(day,'month')\"}]"),
            "aggregate",
            argument(
                "object",
                """
                Totals instead of select: {"n":"count()","late":"sum(amount, <condition>)",\
                "t":"<measure>"}\
                """),
            "having",
            argument("object", "Like where, on aliases."),
            "window",
            argument(
                "object",
                """
                {"r":{"rank":"t desc","per":["supplier.state"],"dense":true}}; other kinds: \
                share, runningTotal, change.\
                """));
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
        object("type", "object", "properties", properties, "required", List.of("resource")),
        true,
        readers(engine.model()),
        (caller, intent) -> engine.execute(caller, intent, Channel.MCP));
  }

  private static Predicate<Caller> readers(Model model) {
    var roles =
        model.roles().all().stream()
            .filter(role -> model.entities().all().stream().anyMatch(role::mayRead))
            .collect(toUnmodifiableSet());
    return caller -> model.roles().declared(caller.role()).filter(roles::contains).isPresent();
  }

  private static Map<String, Object> argument(String type, String description) {
    return object("type", type, "description", description);
  }

  private static Map<String, Object> list(Map<String, Object> items, String description) {
    return object("type", "array", "items", items, "description", description);
  }
}
