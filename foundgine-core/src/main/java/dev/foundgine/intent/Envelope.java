package dev.foundgine.intent;

import dev.foundgine.answer.Refusal;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.SyntaxException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What any request may carry, taken off its body.
 *
 * @param body all that is particular to the request
 * @param actor who the request says is asking, which is only ever compared
 */
public record Envelope(
    Map<String, @Nullable Object> body,
    @Nullable Object actor,
    @Nullable Object claims,
    @Nullable Object idempotencyKey,
    boolean dryRun,
    boolean explain) {
  private static final Set<String> IDENTITY_KEYS = Set.of("tenant", "tenantid", "role", "caller");

  /**
   * Reads a request's bytes.
   *
   * @throws Refusal if they are too many, or not a JSON object
   */
  public static Map<String, @Nullable Object> parse(byte[] request, Limits limits) {
    if (request.length > limits.get(Limit.REQUEST_BYTES)) {
      throw limits.exceeded(Limit.REQUEST_BYTES, "", "The request has more bytes", "Split it.");
    }
    try {
      return Json.asObject(Json.parse(request));
    } catch (SyntaxException e) {
      throw Refusal.invalid(
          "malformed_json",
          "",
          "The request is not a JSON object: " + e.getMessage() + ".",
          "Send one object, such as {\"resource\": \"…\"}.");
    }
  }

  /** {@code declared} are the normalized names of a capability's arguments, which may be any. */
  public static Envelope open(
      Map<String, ? extends @Nullable Object> request, Set<String> declared) {
    var body = new LinkedHashMap<String, @Nullable Object>();
    var taken = new HashMap<String, @Nullable Object>();
    request.forEach(
        (key, value) -> {
          var name = Names.normalize(key);
          switch (name) {
            case "actor", "claims", "idempotencykey", "dryrun", "explain" -> {
              if (taken.containsKey(name)) {
                throw Refusal.invalid(
                    "repeated_key", key, Names.quote(key) + " is given twice.", "Keep one.");
              }
              taken.put(name, value);
            }
            default -> {
              if (IDENTITY_KEYS.contains(name) && !declared.contains(name)) {
                throw identityInRequest(key);
              }
              body.put(
                  name.equals("operation") && !declared.contains(name) && !body.containsKey(name)
                      ? name
                      : key,
                  value);
            }
          }
        });
    return new Envelope(
        body,
        taken.get("actor"),
        taken.get("claims"),
        taken.get("idempotencykey"),
        flag("dryRun", taken.get("dryrun")),
        flag("explain", taken.get("explain")));
  }

  public static Refusal identityInRequest(String path) {
    return Refusal.denied(
        "identity_in_request",
        path,
        "A request cannot say who is asking.",
        "Remove it: identity comes from the bearer token.");
  }

  /** Whether the body is an intent that changes anything. */
  public boolean isWrite() {
    return isWrite(body);
  }

  public static boolean isWrite(Map<String, ? extends @Nullable Object> intent) {
    var operation = intent.get("operation");
    return operation != null && !operation.toString().equalsIgnoreCase("query");
  }

  public Envelope withBody(Map<String, @Nullable Object> other) {
    return new Envelope(other, actor, claims, idempotencyKey, dryRun, explain);
  }

  /** Strict, because a dry run that is misread as none would write. */
  private static boolean flag(String name, @Nullable Object value) {
    if (value == null || value.toString().equalsIgnoreCase("false")) {
      return false;
    }
    if (value.toString().equalsIgnoreCase("true")) {
      return true;
    }
    throw Refusal.invalid("wrong_shape", name, "'" + name + "' is true or false.", null);
  }
}
