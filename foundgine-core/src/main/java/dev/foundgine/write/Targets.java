package dev.foundgine.write;

import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.PreparedRead;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Expr;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import dev.foundgine.value.ValueWriter;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The identities of the rows that a step is about. */
record Targets(Entity entity, List<Type> types, List<List<@Nullable Object>> rows) {

  static Targets of(PreparedRead read, Table table) {
    var layout = read.ir().layout();
    return new Targets(
        layout.level().scan().source().entity(),
        layout.level().identity().stream().map(Expr::type).toList(),
        IntStream.range(0, table.size()).mapToObj(row -> layout.identityOf(table, row)).toList());
  }

  int size() {
    return rows.size();
  }

  static Targets all(List<Targets> parts) {
    var first = parts.getFirst();
    return new Targets(
        first.entity, first.types, parts.stream().flatMap(part -> part.rows.stream()).toList());
  }

  Targets only(int row) {
    return new Targets(entity, types, List.of(rows.get(row)));
  }

  /** An array for each part of the identity, as a statement takes them. */
  List<@Nullable Object> columns() {
    if (types.stream().anyMatch(Type::array)) {
      throw Refusal.invalid(
          "read_only_resource",
          "resource",
          entity.name() + " has an array in its key, so its rows cannot be written this way.",
          "The model has to give it a key of plain values.");
    }
    return IntStream.range(0, types.size())
        .<@Nullable Object>mapToObj(part -> rows.stream().map(row -> row.get(part)).toList())
        .toList();
  }

  /** One row's identity as JSON: a value, or a list of them. */
  String key(int row) {
    var parts = parts(row);
    return parts.size() == 1 ? parts.getFirst().text() : Json.text(parts);
  }

  List<Json.Raw> parts(int row) {
    return IntStream.range(0, types.size())
        .mapToObj(part -> ValueWriter.raw(types.get(part), rows.get(row).get(part)))
        .toList();
  }
}
