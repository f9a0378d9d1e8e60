package dev.foundgine.samples.workload;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * A request that can be put to either door.
 *
 * @param tool the MCP tool
 * @param intent what MCP needs besides {@code arguments}
 * @param document GraphQL, with {@code %s} for the arguments
 * @param arguments the same through both doors
 */
record Request(
    String tool,
    Map<String, Object> intent,
    String document,
    Map<String, Object> arguments,
    Map<String, Object> claims) {

  /** A write gets a key of its own, unless it is given one. */
  static Request call(Capability capability, Object... arguments) {
    String document = (capability.writes() ? "mutation {" : "{") + capability.tool() + "%s}";
    var request = new Request(capability.tool(), Map.of(), document, Map.of(), Map.of());
    return (capability.writes() ? request.keyed() : request).with(arguments);
  }

  /** Each of {@code select} is a field, or a map from a relationship to a list of the same. */
  static Request read(String resource, List<?> select, Object... arguments) {
    var intent = Json.object("resource", resource, "select", select);
    String document = "{" + resource + "%s" + selection(select) + "}";
    return new Request("foundgine_query", intent, document, Json.object(arguments), Map.of());
  }

  static Request sum(String resource, String field) {
    var intent =
        Json.object("resource", resource, "aggregate", Map.of("sum", "sum(" + field + ")"));
    String document = "{" + resource + "Totals%s {sum {" + field + "}}}";
    return new Request("foundgine_query", intent, document, Map.of(), Map.of());
  }

  static Request update(String entity, Object where, Object set) {
    var intent = Json.object("operation", "update", "resource", entity);
    String document = "mutation {update" + entity + "%s {id}}";
    return new Request("foundgine_mutate", intent, document, Map.of(), Map.of())
        .keyed()
        .with("where", where, "set", set);
  }

  static Map<String, Object> eq(String field, Object value) {
    return Map.of(field, Map.of("eq", value));
  }

  Request with(Object... more) {
    return new Request(tool, intent, document, Json.with(arguments, more), claims);
  }

  Request claiming(String name, Object value) {
    return new Request(tool, intent, document, arguments, Map.of(name, value));
  }

  Map<String, Object> asToolArguments() {
    var all = new LinkedHashMap<>(intent);
    all.putAll(arguments);
    return claims.isEmpty() ? all : Json.with(all, "claims", claims);
  }

  Map<String, Object> asGraphQl() {
    String query = document.formatted(arguments.isEmpty() ? "" : "(" + members(arguments) + ")");
    return claims.isEmpty()
        ? Map.of("query", query)
        : Map.of("query", query, "extensions", Map.of("claims", claims));
  }

  private Request keyed() {
    return with("idempotencyKey", UUID.randomUUID().toString());
  }

  private static String selection(Object item) {
    return switch (item) {
      case List<?> items ->
          items.stream().map(Request::selection).collect(Collectors.joining(" ", "{", "}"));
      case Map<?, ?> nested ->
          nested.entrySet().stream()
              .map(each -> each.getKey() + selection(each.getValue()))
              .collect(Collectors.joining(" "));
      default -> item.toString();
    };
  }

  private static String members(Map<?, ?> members) {
    return members.entrySet().stream()
        .map(each -> each.getKey() + ": " + literal(each.getValue()))
        .collect(Collectors.joining(", "));
  }

  private static String literal(Object value) {
    return switch (value) {
      case Map<?, ?> members -> "{" + members(members) + "}";
      case List<?> items ->
          items.stream().map(Request::literal).collect(Collectors.joining(", ", "[", "]"));
      default -> Json.MAPPER.writeValueAsString(value);
    };
  }
}
