package dev.foundgine.postgres.oracle;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The rows of each entity, by its name. */
record Data(Map<String, List<Row>> rows) {
  List<Row> of(String entity) {
    return rows.getOrDefault(entity, List.of());
  }

  Data with(String entity, List<Row> replacement) {
    var changed = new LinkedHashMap<>(rows);
    changed.put(entity, replacement);
    return new Data(changed);
  }

  Data without(Predicate<Row> dropped) {
    var changed = new LinkedHashMap<>(rows);
    changed.replaceAll((entity, all) -> all.stream().filter(dropped.negate()).toList());
    return new Data(changed);
  }

  Stream<Row> all() {
    return rows.values().stream().flatMap(List::stream);
  }
}
