package dev.foundgine.retrieval;

import dev.foundgine.execution.Layout;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Pick;
import dev.foundgine.value.ValueWriter;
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
 * @param score its value in a ranking, or how well it matches
 */
public record Candidate(
    List<@Nullable Object> identity,
    Map<String, Object> shown,
    Object key,
    String title,
    @Nullable Object score) {

  static List<Candidate> of(Pick pick, Layout layout, Table table) {
    var outputs = layout.level().values();
    var entity = pick.entity();
    var candidates = new ArrayList<Candidate>();
    for (int row = 0; row < table.size(); row++) {
      var shown = new LinkedHashMap<String, Object>();
      var key = new LinkedHashMap<String, Object>();
      var keyText = new ArrayList<String>();
      String label = null;
      Object score = null;
      for (int i = 0; i < outputs.size(); i++) {
        var name = outputs.get(i).name();
        var type = outputs.get(i).value().type();
        var value = table.value(row, layout.valueColumn(i));
        if (name.equals(Pick.SCORE)) {
          score = value;
          continue;
        }
        shown.put(name, ValueWriter.raw(type, value));
        if (i < entity.key().size()) {
          key.put(name, ValueWriter.raw(type, value));
          keyText.add(ValueWriter.display(type, value));
        }
        if (value != null
            && entity.label().filter(field -> field.name().equals(name)).isPresent()) {
          label = ValueWriter.display(type, value);
        }
      }
      var id = String.join(", ", keyText);
      candidates.add(
          new Candidate(
              layout.identityOf(table, row),
              shown,
              key.size() == 1 ? key.values().iterator().next() : key,
              label == null || label.equals(id) ? id : label + " (" + id + ")",
              score));
    }
    return candidates;
  }
}
