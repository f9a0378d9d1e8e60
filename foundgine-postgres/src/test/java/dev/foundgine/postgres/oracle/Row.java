package dev.foundgine.postgres.oracle;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A stored row. It is equal only to itself, since a table without a key may repeat its values. */
final class Row {
  /** Stays the same when the row is changed. */
  final int serial;

  final Map<String, Object> values;

  Row(int serial, Map<String, Object> values) {
    this.serial = serial;
    this.values = values;
  }

  Object get(String field) {
    return values.get(field);
  }

  List<Object> get(List<String> fields) {
    return fields.stream().map(values::get).toList();
  }

  Row with(String field, Object value) {
    var changed = new LinkedHashMap<>(values);
    changed.put(field, value);
    return new Row(serial, changed);
  }
}
