package dev.foundgine.server.graphql;

import dev.foundgine.answer.Refusal;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.SyntaxException;
import io.vertx.core.MultiMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a GraphQL request over HTTP holds. */
record Parameters(
    String query,
    @Nullable String operationName,
    Map<String, @Nullable Object> variables,
    Map<String, @Nullable Object> extensions) {

  private static final String EXAMPLE = "Send {\"query\": \"{ … }\", \"variables\": {…}}.";

  static Parameters ofBody(byte[] body) {
    try {
      return of(Json.asObject(Json.parse(body)));
    } catch (SyntaxException e) {
      throw notJson("The request", e);
    }
  }

  static Parameters ofUrl(MultiMap url) {
    var members = new HashMap<String, @Nullable Object>();
    members.put("query", url.get("query"));
    members.put("operationName", url.get("operationName"));
    for (var name : List.of("variables", "extensions")) {
      var text = url.get(name);
      try {
        members.put(name, text == null || text.isEmpty() ? null : Json.parse(text));
      } catch (SyntaxException e) {
        throw notJson(Names.quote(name), e);
      }
    }
    return of(members);
  }

  private static Parameters of(Map<String, @Nullable Object> members) {
    if (!(members.get("query") instanceof String query)) {
      throw malformed("query", "a string");
    }
    var name = members.get("operationName");
    if (name != null && !(name instanceof String)) {
      throw malformed("operationName", "a string");
    }
    return new Parameters(
        query,
        "".equals(name) ? null : (String) name,
        object(members, "variables"),
        object(members, "extensions"));
  }

  private static Map<String, @Nullable Object> object(
      Map<String, @Nullable Object> members, String name) {
    var value = members.get(name);
    if (value != null && !(value instanceof Map)) {
      throw malformed(name, "an object");
    }
    return Json.asObject(value == null ? Map.of() : value);
  }

  private static Refusal malformed(String name, String kind) {
    return Refusal.invalid(
        "malformed_request", name, Names.quote(name) + " has to be " + kind + ".", EXAMPLE);
  }

  private static Refusal notJson(String what, SyntaxException cause) {
    return Refusal.invalid(
        "malformed_json", "", what + " is not a JSON object: " + cause.getMessage() + ".", EXAMPLE);
  }
}
