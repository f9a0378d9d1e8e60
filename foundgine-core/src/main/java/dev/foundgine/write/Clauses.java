package dev.foundgine.write;

import dev.foundgine.answer.Refusal;
import dev.foundgine.intent.IntentReader;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of a step or a batch, under their proper spellings. */
final class Clauses {
  private final Map<String, Object> members = new HashMap<>();

  Clauses(Map<String, ? extends @Nullable Object> given, List<String> keys) {
    given.forEach(
        (key, value) -> {
          var name = keys.contains(key) ? key : respelled(key, keys);
          if (name == null) {
            throw Refusal.invalid(
                "unknown_key",
                key,
                Names.quote(key) + " has no meaning in this operation.",
                Names.suggest(key, keys));
          }
          var plain = value == null ? null : IntentReader.unstringify(key, value);
          if (plain != null && members.put(name, plain) != null) {
            throw Refusal.invalid(
                "repeated_key", key, Names.quote(name) + " is given twice.", "Keep one.");
          }
        });
  }

  private static @Nullable String respelled(String key, List<String> keys) {
    var plain = Names.normalize(key);
    return plain.equals("rootentity")
        ? "resource"
        : keys.stream().filter(plain::equalsIgnoreCase).findFirst().orElse(null);
  }

  /** The operation of {@code intent}, in lower case. */
  static String operationOf(Map<String, ? extends @Nullable Object> intent) {
    for (var member : intent.entrySet()) {
      if (Names.normalize(member.getKey()).equals("operation")) {
        return String.valueOf(member.getValue()).toLowerCase(Locale.ROOT);
      }
    }
    return "";
  }

  @Nullable Object get(String key) {
    return members.get(key);
  }

  Object required(String key, String example) {
    var value = members.get(key);
    if (value == null) {
      throw Refusal.invalid(
          "missing_key",
          key,
          "This operation needs '" + key + "'.",
          "For example: \"" + key + "\": " + example + ".");
    }
    return value;
  }

  static Map<String, @Nullable Object> object(@Nullable Object value, String path, String example) {
    if (!(value instanceof Map)) {
      throw Refusal.invalid(
          "wrong_shape", path, "An object is needed here.", "For example: " + example);
    }
    return Json.asObject(value);
  }
}
