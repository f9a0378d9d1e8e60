package dev.foundgine.server.graphql.response;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.util.ByteArrayBuilder;

/**
 * One value within JSON that the engine wrote. That JSON is known to be sound, so finding a value's
 * end takes only a count of brackets, and its numbers and text are copied as they stand.
 */
final class JsonSlice {
  static final JsonSlice NULL = new JsonSlice(Json.bytes(null));

  private final byte[] json;
  private final int from;
  private final int to;

  JsonSlice(byte[] json) {
    this(json, 0, json.length);
  }

  private JsonSlice(byte[] json, int from, int to) {
    this.json = json;
    this.from = from;
    this.to = to;
  }

  /** A name as a string. Names hold letters, digits and '_', and so nothing to escape. */
  static JsonSlice quoted(String name) {
    return new JsonSlice(('"' + name + '"').getBytes(UTF_8));
  }

  int size() {
    return to - from;
  }

  boolean isObject() {
    return json[from] == '{';
  }

  boolean isArray() {
    return json[from] == '[';
  }

  boolean is(JsonSlice other) {
    return Arrays.equals(json, from, to, other.json, other.from, other.to);
  }

  /** Whether this is a string whose first character is {@code first}. */
  boolean startsWith(char first) {
    return json[from + 1] == first;
  }

  /** An array's items, or an object's names and values in turn. */
  List<JsonSlice> children() {
    var children = new ArrayList<JsonSlice>();
    int end = to - 1;
    int start = from + 1;
    int depth = 0;
    for (int i = start; i < end; i++) {
      byte next = json[i];
      if (next == '"') {
        i = closingQuote(i);
      } else if (next == '{' || next == '[') {
        depth++;
      } else if (next == '}' || next == ']') {
        depth--;
      } else if (depth == 0 && (next == ',' || next == ':')) {
        children.add(new JsonSlice(json, start, i));
        start = i + 1;
      }
    }
    if (start < end) {
      children.add(new JsonSlice(json, start, end));
    }
    return children;
  }

  /** The value under {@code name}, in its quotes, among an object's {@link #children}. */
  static @Nullable JsonSlice member(List<JsonSlice> members, JsonSlice name) {
    for (int i = 0; i < members.size(); i += 2) {
      if (members.get(i).is(name)) {
        return members.get(i + 1);
      }
    }
    return null;
  }

  void writeTo(ByteArrayBuilder out) {
    out.write(json, from, size());
  }

  private int closingQuote(int opening) {
    int i = opening + 1;
    while (json[i] != '"') {
      i += json[i] == '\\' ? 2 : 1;
    }
    return i;
  }
}
