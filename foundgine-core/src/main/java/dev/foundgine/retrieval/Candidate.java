package dev.foundgine.retrieval;

import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Pick;
import dev.foundgine.value.ValueWriter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row that a pick could mean.
 *
 * @param shown the key, label and summary that the caller may see, as JSON
 * @param key the key as a pick takes it
 * @param name its label as a pick takes it, if it has one that the caller may read
 * @param score its value in a ranking, or how well it matches
 */
public record Candidate(
    List<@Nullable Object> identity,
    Map<String, Object> shown,
    Object key,
    String title,
    @Nullable String name,
    @Nullable Object score) {

  /** Equal for two candidates exactly when they are the same row. */
  Object row() {
    return identity.stream()
        .map(part -> part instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : part)
        .toList();
  }

  Candidate withScore(Object other) {
    return new Candidate(identity, shown, key, title, name, other);
  }

  static List<Candidate> of(Pick pick, ExecutionIR ir, Table table) {
    var layout = ir.layout();
    var outputs = layout.level().values();
    var identity = layout.level().identity();
    var role = ir.plan().decision().role();
    var candidates = new ArrayList<Candidate>();
    for (int row = 0; row < table.size(); row++) {
      var parts = layout.identityOf(table, row);
      var key = new LinkedHashMap<String, Object>();
      var keyText = new ArrayList<String>();
      for (int i = 0; i < parts.size(); i++) {
        var field = ((Expr.Column) identity.get(i)).field();
        // Past the key comes the tenant, for a role that sees them all, which may not be readable.
        if (role.mayRead(pick.entity(), field) && role.condition(pick.entity(), field).isEmpty()) {
          key.put(field.name(), ValueWriter.raw(field.type(), parts.get(i)));
          keyText.add(ValueWriter.display(field.type(), parts.get(i)));
        }
      }
      var shown = new LinkedHashMap<>(key);
      String name = null;
      Object score = null;
      for (int i = 0; i < outputs.size(); i++) {
        var output = outputs.get(i);
        var value = table.value(row, layout.valueColumn(i));
        switch (output.name()) {
          case Pick.NAME -> name = (String) value;
          case Pick.SCORE -> score = value;
          default -> shown.put(output.name(), ValueWriter.raw(output.value().type(), value));
        }
      }
      var id = String.join(", ", keyText);
      candidates.add(
          new Candidate(
              parts,
              shown,
              key.size() == 1 ? key.values().iterator().next() : key,
              name == null || name.equals(id) ? id : name + " (" + id + ")",
              name,
              score));
    }
    return candidates;
  }
}
