package dev.foundgine.samples.workload;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** JSON, with exact decimals. */
final class Json {
  static final JsonMapper MAPPER =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();

  private Json() {}

  /** An object that keeps its members in order, so that one seed gives one report. */
  static Map<String, Object> object(Object... namesAndValues) {
    var members = new LinkedHashMap<String, Object>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      members.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return members;
  }

  static Map<String, Object> with(Map<String, Object> members, Object... namesAndValues) {
    var more = new LinkedHashMap<>(members);
    more.putAll(object(namesAndValues));
    return more;
  }

  /** One member of each of {@code rows}, as text. */
  static List<String> column(JsonNode rows, String name) {
    return rows.valueStream().map(row -> row.path(name).asString("")).toList();
  }
}
