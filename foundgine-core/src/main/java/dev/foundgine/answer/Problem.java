package dev.foundgine.answer;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry of an answer's {@code errors}. It holds no SQL, table name or stored value.
 *
 * @param code a stable name for the kind of problem
 * @param path where in the request it is; empty for the request as a whole
 * @param hint what to send instead
 */
public record Problem(String code, String path, String message, @Nullable String hint) {

  Map<String, Object> toJson() {
    var json = new LinkedHashMap<String, Object>();
    json.put("code", code);
    json.put("path", path);
    json.put("message", message);
    if (hint != null) {
      json.put("hint", hint);
    }
    return json;
  }
}
