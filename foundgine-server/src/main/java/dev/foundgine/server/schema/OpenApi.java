package dev.foundgine.server.schema;

import static dev.foundgine.server.schema.IntentSchemas.record;
import static dev.foundgine.syntax.Json.object;

import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.syntax.Json;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The HTTP routes as one caller may use them, in OpenAPI 3.1. */
public final class OpenApi {
  private static final Map<String, Object> TEXT = object("type", "string");
  private static final Map<String, Object> OBJECT = object("type", "object");
  private static final Map<String, Object> OBJECTS = object("type", "array", "items", OBJECT);

  private final Engine engine;
  private final Caller caller;
  private final List<String> readable;
  private final List<String> writable;

  private OpenApi(Engine engine, Caller caller) {
    this.engine = engine;
    this.caller = caller;
    var overview = engine.capabilities(caller, null, Channel.HTTP);
    if (overview.status() != Status.OK) {
      throw Refusal.of(overview);
    }
    var capabilities = Json.asArray(overview.toMap().get("capabilities"));
    this.readable = resources(capabilities, "query");
    this.writable = resources(capabilities, "create|update|delete");
  }

  /** The document, as plain JSON. */
  public static Map<String, Object> of(Engine engine, Caller caller) {
    return new OpenApi(engine, caller).document();
  }

  private static List<String> resources(List<@Nullable Object> capabilities, String operations) {
    return capabilities.stream()
        .map(capability -> String.valueOf(capability).split("\\.", 2))
        .filter(parts -> parts.length == 2 && parts[1].matches(operations))
        .map(parts -> parts[0])
        .distinct()
        .toList();
  }

  private Map<String, Object> document() {
    var intents = intents();
    var schemas = new LinkedHashMap<>(intents);
    schemas.put("Answer", answer());
    return object(
        "openapi", "3.1.0",
        "info",
            object(
                "title",
                "Foundgine",
                "version",
                engine.model().version(),
                "description",
                "What the role '" + caller.role() + "' may ask for."),
        "security", List.of(object("bearer", List.of())),
        "paths", paths(intents.keySet().stream().map(OpenApi::reference).toList()),
        "components",
            object(
                "securitySchemes",
                object("bearer", object("type", "http", "scheme", "bearer")),
                "schemas",
                schemas));
  }

  private Map<String, Object> paths(List<Map<String, Object>> intents) {
    var paths = new LinkedHashMap<String, Object>();
    var entity = object("name", "entity", "in", "query", "schema", TEXT);
    paths.put(
        "/foundgine/capabilities",
        object(
            "get",
            operation(
                "foundgine_capabilities",
                "What may be asked for, or one entity in full.",
                entity,
                null)));
    if (!intents.isEmpty()) {
      paths.put(
          "/foundgine/execute",
          post("foundgine_execute", "Runs one intent.", object("anyOf", intents)));
    }
    if (!readable.isEmpty()) {
      paths.put(
          "/foundgine/ground",
          post(
              "foundgine_ground",
              "Turns words into an intent, and runs nothing.",
              IntentSchemas.grounding()));
    }
    for (var offer : engine.offered(caller)) {
      paths.put(
          "/foundgine/capabilities/" + offer.name(),
          post(
              offer.name(),
              Objects.requireNonNullElse(offer.description(), offer.name()),
              CapabilitySchema.of(offer)));
    }
    if (engine.model().hasApprovals()) {
      paths.put(
          "/foundgine/approvals",
          object(
              "get",
              operation(
                  "foundgine_approvals",
                  "The open approvals that the caller asked for or may decide.",
                  null,
                  null)));
      var id = object("name", "id", "in", "path", "required", true, "schema", TEXT);
      var decision =
          record(object("decision", oneOf(List.of("approve", "reject"))), List.of("decision"));
      paths.put(
          "/foundgine/approvals/{id}",
          object(
              "post",
              operation(
                  "foundgine_decide", "Approves or rejects another actor's write.", id, decision)));
    }
    return paths;
  }

  private Map<String, Object> intents() {
    var intents = new LinkedHashMap<String, Object>();
    if (!readable.isEmpty()) {
      intents.put("Read", with(IntentSchemas.read(), object("resource", oneOf(readable))));
    }
    if (!writable.isEmpty()) {
      var rowOrRows = object("anyOf", List.of(OBJECT, OBJECTS));
      intents.put(
          "Write",
          with(IntentSchemas.write(), object("resource", oneOf(writable), "values", rowOrRows)));
    }
    return intents;
  }

  private static Map<String, Object> answer() {
    var problem =
        record(object("code", TEXT, "path", TEXT, "message", TEXT, "hint", TEXT), List.of("code"));
    return record(
        object(
            "status",
            oneOf(Arrays.stream(Status.values()).map(Status::wireName).toList()),
            "data",
            object(
                "description", "The rows; of a batch, by step.", "anyOf", List.of(OBJECTS, OBJECT)),
            "page",
            object(
                "type",
                "object",
                "properties",
                object("next", object("type", List.of("string", "null")))),
            "evidence",
            OBJECT,
            "receipt",
            OBJECT,
            "approval",
            OBJECT,
            "candidates",
            OBJECTS,
            "errors",
            object("type", "array", "items", problem)),
        List.of("status"));
  }

  private static Map<String, Object> post(String id, String summary, Map<String, Object> body) {
    return object("post", operation(id, summary, null, body));
  }

  private static Map<String, Object> operation(
      String id,
      String summary,
      @Nullable Map<String, Object> parameter,
      @Nullable Map<String, Object> body) {
    var answer = json(reference("Answer"));
    return object(
        "operationId",
        id,
        "summary",
        summary,
        "parameters",
        parameter == null ? null : List.of(parameter),
        "requestBody",
        body == null ? null : object("required", true, "content", json(body)),
        "responses",
        object(
            "200", object("description", "Done.", "content", answer),
            "default",
                object(
                    "description",
                    "A question, a wait for approval or a refusal: see 'status'.",
                    "content",
                    answer)));
  }

  /** {@code schema} with some of its properties replaced. */
  private static Map<String, Object> with(
      Map<String, Object> schema, Map<String, Object> properties) {
    Json.asObject(schema.get("properties")).putAll(properties);
    return schema;
  }

  private static Map<String, Object> oneOf(List<String> words) {
    return object("type", "string", "enum", words);
  }

  private static Map<String, Object> reference(String schema) {
    return object("$ref", "#/components/schemas/" + schema);
  }

  private static Map<String, Object> json(Map<String, Object> schema) {
    return object("application/json", object("schema", schema));
  }
}
