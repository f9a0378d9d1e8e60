package dev.foundgine.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.answer.Refusal;
import dev.foundgine.intent.IntentReader;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import dev.foundgine.model.Role;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.SyntaxException;
import dev.foundgine.value.ValueReader;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One request to write.
 *
 * @param request what is asked, without its envelope; with the key, it decides what is a replay
 * @param role the caller's own, or a command's
 * @param work does it, and returns the answer's {@code data}; it may be run several times
 * @param mostCharacters past which the answer leaves its {@code data} out
 */
public record WriteRequest(
    Map<String, ? extends @Nullable Object> request,
    @Nullable Object idempotencyKey,
    boolean dryRun,
    Role role,
    Function<Unit, Object> work,
    int mostCharacters) {

  /** The key, which only a dry run can do without. */
  String key(Limits limits) {
    if (idempotencyKey == null && dryRun) {
      return "";
    }
    var hint =
        "Add \"idempotencyKey\": a text of your own that is new for each write, and the same when you send that write again.";
    if (!(idempotencyKey instanceof String || idempotencyKey instanceof Number)
        || idempotencyKey.toString().isBlank()) {
      throw Refusal.invalid(
          "missing_idempotency_key", "idempotencyKey", "A write needs an idempotencyKey.", hint);
    }
    var key = idempotencyKey.toString();
    if (key.getBytes(UTF_8).length > limits.get(Limit.IDEMPOTENCY_KEY_BYTES)) {
      throw limits.exceeded(
          Limit.IDEMPOTENCY_KEY_BYTES,
          "idempotencyKey",
          "The key has more bytes",
          "Use a shorter one, such as a UUID.");
    }
    try {
      return (String) ValueReader.read(Type.TEXT, key, ZoneOffset.UTC);
    } catch (SyntaxException e) {
      throw Refusal.invalid("bad_value", "idempotencyKey", e.getMessage(), hint);
    }
  }

  /**
   * The request as JSON that does not depend on the order of its keys, or on how a client sent it.
   */
  String canonical() {
    var plain = new HashMap<String, @Nullable Object>();
    request.forEach(
        (key, value) ->
            plain.put(key, value == null ? null : IntentReader.unstringify(key, value)));
    return Json.text(sorted(plain));
  }

  private static @Nullable Object sorted(@Nullable Object value) {
    return switch (value) {
      case Map<?, ?> members -> {
        var sorted = new TreeMap<String, @Nullable Object>();
        members.forEach((key, member) -> sorted.put(key.toString(), sorted(member)));
        yield sorted;
      }
      case List<?> items -> items.stream().map(WriteRequest::sorted).toList();
      case null, default -> value;
    };
  }
}
