package dev.foundgine.result;

import dev.foundgine.capacity.Budget;
import dev.foundgine.execution.Layout;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Output;
import dev.foundgine.model.Limits;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;

/** How one level's rows are written, worked out once for each shape of request. */
public final class RowShape {

  sealed interface Part {
    SerializableString name();
  }

  record Value(SerializableString name, Type type, int column) implements Part {}

  record Nested(
      SerializableString name, int index, RowShape shape, boolean many, @Nullable String recursion)
      implements Part {}

  final Layout layout;
  final List<Part> parts = new ArrayList<>();

  /** Each row of {@code table} as JSON of its own, within the limits of one answer. */
  public List<Json.Raw> each(Table table, Limits limits, Budget.Lease memory) {
    var writer = new RowWriter(limits, memory);
    var rows = new ArrayList<Json.Raw>();
    try (var json = writer.json()) {
      json.writeStartArray();
      for (int row = 0; row < table.size(); row++) {
        int start = writer.size() + (row == 0 ? 0 : 1); // After the comma.
        writer.row(this, table, row);
        rows.add(new Json.Raw(writer.flushed().textFrom(start)));
      }
      json.writeEndArray();
    }
    return rows;
  }

  public RowShape(Layout layout) {
    this(layout, layout.level().outputs().size());
  }

  /** Of the level's first {@code shown} outputs alone. */
  public RowShape(Layout layout, int shown) {
    this.layout = layout;
    int values = 0;
    int nested = 0;
    for (var output : layout.level().outputs().subList(0, shown)) {
      var name = new SerializedString(output.name());
      parts.add(
          switch (output) {
            case Output.Value value ->
                new Value(name, value.value().type(), layout.valueColumn(values++));
            case Output.Nested child ->
                new Nested(
                    name,
                    nested,
                    new RowShape(layout.nested().get(nested++)),
                    child.many(),
                    child.recursion());
          });
    }
  }
}
