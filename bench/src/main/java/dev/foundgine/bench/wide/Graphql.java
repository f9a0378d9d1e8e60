package dev.foundgine.bench.wide;

import dev.foundgine.bench.harness.Rows;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Spells the requests of {@code wide.yaml} in GraphQL. What can be long goes in variables. */
final class Graphql {
  private static final String INTROSPECTION =
      "{ __schema { types { name kind fields { name args { name } type { name kind ofType { name } } } inputFields { name } } } }";

  private final ObjectNode request = Rows.JSON.createObjectNode();
  private final StringJoiner declarations = new StringJoiner(", ", "(", ")").setEmptyValue("");

  private Graphql() {}

  /** Null where GraphQL lacks the feature. */
  static @Nullable String request(Ask ask) {
    var graphql = new Graphql();
    return switch (ask) {
      case Ask.Intent(var intent) ->
          intent.has("window") || intent.findValue("recurse") != null
              ? null
              : graphql.intent(intent);
      case Ask.Capability(var name, var arguments) ->
          graphql.document("query", name + graphql.arguments(arguments, ""));
      case Ask.Discovery(var entity) ->
          graphql.document(
              "query", "capabilities" + (entity.isEmpty() ? "" : "(entity: \"" + entity + "\")"));
      case Ask.Interface any -> graphql.request.put("query", INTROSPECTION).toString();
      case Ask.Grounding phrase -> null;
      case Ask.Command command -> null;
    };
  }

  static JsonNode answer(JsonNode response) {
    var answer = Rows.JSON.createObjectNode();
    answer.put("status", response.at("/extensions/status").asString(""));
    return answer
        .set("data", response.at("/data/it"))
        .set("page", response.at("/extensions/answers/it/page"));
  }

  private String intent(ObjectNode intent) {
    if (intent.has("explain")) {
      request.putObject("extensions").put("explain", true);
    }
    var entity = intent.path("resource").asString("");
    var operation = intent.path("operation").asString("");
    var arguments = arguments(intent, entity);
    if (!operation.isEmpty()) {
      return document(
          "mutation", operation + entity + arguments + selection(intent.path("select")));
    }
    var root = Character.toLowerCase(entity.charAt(0)) + entity.substring(1);
    if (!intent.has("groupBy")) {
      return document("query", root + arguments + selection(intent.path("select")));
    }
    var totals = new StringJoiner(" ", " { group ", " }");
    intent
        .path("aggregate")
        .forEachEntry((name, expression) -> totals.add(member(name, expression)));
    return document("query", root + "Totals" + arguments + totals);
  }

  private String document(String kind, String field) {
    return request.put("query", kind + declarations + " { it: " + field + " }").toString();
  }

  private String arguments(JsonNode members, String entity) {
    var arguments = new StringJoiner(", ", "(", ")").setEmptyValue("");
    members.forEachEntry(
        (name, value) -> {
          switch (name) {
            case "operation", "resource", "select", "aggregate", "explain" -> {}
            case "where" -> arguments.add(variable(name, entity + "Where!", value));
            case "values" -> arguments.add(variable(name, "[" + entity + "Values!]!", value));
            case "set" -> arguments.add(variable(name, entity + "Set", value));
            case "steps" -> arguments.add(variable(name, "[JSON!]!", value));
            case "idempotencyKey" -> arguments.add(variable(name, "String!", value));
            default -> arguments.add(name + ": " + value);
          }
        });
    return arguments.toString();
  }

  private String variable(String name, String type, JsonNode value) {
    declarations.add("$" + name + ": " + type);
    request.withObject("/variables").set(name, value);
    return name + ": $" + name;
  }

  private String selection(JsonNode select) {
    var fields = new StringJoiner(" ", " { ", " }").setEmptyValue("");
    for (var item : select) {
      if (item.isString()) {
        fields.add(item.asString().replaceAll("\\.(\\w+)", " { $1 }"));
      }
      item.forEachEntry((name, value) -> fields.add(member(name, value)));
    }
    return fields.toString();
  }

  private String member(String name, JsonNode value) {
    return value.isString()
        ? name + ": compute(expr: " + value + ")"
        : name + arguments(value, "") + selection(value.path("select"));
  }
}
