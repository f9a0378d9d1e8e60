package dev.foundgine.server.schema;

import static dev.foundgine.syntax.Json.object;

import java.util.List;
import java.util.Map;

/**
 * The open requests. An agent pays for this text on every turn, so it is terse, and nothing in it
 * grows with the model. Each schema is a plain object, because clients refuse richer ones.
 */
public final class IntentSchemas {
  static final Map<String, Object> IDEMPOTENCY_KEY =
      argument("string", "New for each write. Resend the same key to retry safely.");
  static final Map<String, Object> DRY_RUN = argument("boolean", "Preview; changes nothing.");
  static final Map<String, Object> CLAIMS =
      argument("object", "Only if asked for: {\"reason\":..,\"changeTicket\":..}");

  private IntentSchemas() {}

  public static Map<String, Object> read() {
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
                notIn between isNull contains startsWith endsWith. A date is its midnight. Keys are ANDed; \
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
                share, total, average, runningTotal, change, previous, movingAverage (with rows), or an expression.\
                """));
    properties.put("claims", CLAIMS);
    return record(properties, List.of("resource"));
  }

  public static Map<String, Object> write() {
    var properties =
        object(
            "operation",
            object(
                "type", "string", "enum", List.of("create", "update", "delete", "upsert", "batch")),
            "resource",
            argument("string", "The entity."),
            "values",
            list(object("type", "object"), "create, upsert: the rows. The server sets the tenant."),
            "on",
            list(object("type", "string"), "upsert: the unique fields to match."),
            "where",
            argument("object", "update, delete: as in a query."),
            "set",
            argument("object", "update: {\"f\":v}, {\"qty\":{\"add\":-3}}"),
            "expect",
            argument("integer", "How many rows where must match. Default 1."),
            "select",
            list(object(), "What to return of the rows."),
            "steps",
            list(
                object("type", "object"),
                """
                batch, one transaction: [{"name":"o","operation":"create",..},\
                {..,"values":{"orderId":{"from":"o.id"}}}]\
                """),
            "idempotencyKey",
            IDEMPOTENCY_KEY,
            "dryRun",
            DRY_RUN,
            "claims",
            CLAIMS);
    return record(properties, List.of("operation", "idempotencyKey"));
  }

  public static Map<String, Object> grounding() {
    var properties =
        object("text", argument("string", "The request, in the user's words."), "claims", CLAIMS);
    return record(properties, List.of("text"));
  }

  static Map<String, Object> record(Map<String, Object> properties, List<String> required) {
    return object(
        "type",
        "object",
        "properties",
        properties,
        "required",
        required.isEmpty() ? null : required);
  }

  static Map<String, Object> argument(String type, String description) {
    return object("type", type, "description", description);
  }

  private static Map<String, Object> list(Map<String, Object> items, String description) {
    return object("type", "array", "items", items, "description", description);
  }
}
