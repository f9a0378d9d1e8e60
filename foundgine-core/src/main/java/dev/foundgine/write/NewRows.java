package dev.foundgine.write;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * Rows to create.
 *
 * @param alike the places of the rows that can go in together, since they give the same fields
 */
record NewRows(List<Step.Values> all, List<List<Integer>> alike) {

  static NewRows of(List<Step.Values> rows) {
    var alike = new LinkedHashMap<Object, List<Integer>>();
    List<Integer> places = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      var fields = rows.get(i).fields();
      boolean alone = fields.isEmpty() || rows.get(i).hasArray();
      // Fields are slow to hash, and most rows give those of the row before.
      if (alone || i == 0 || !fields.equals(rows.get(i - 1).fields())) {
        places = alike.computeIfAbsent(alone ? i : fields, first -> new ArrayList<>());
      }
      places.add(i);
    }
    return new NewRows(rows, List.copyOf(alike.values()));
  }
}
