package dev.foundgine.postgres.oracle;

import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;

/** Answers a valid read intent from rows in memory, as plainly as possible. */
final class Evaluator {
  private Evaluator() {}

  /**
   * The answer, with all of its pages in one.
   *
   * @throws Undecided if more than one answer would be right
   */
  static Expected evaluate(View view, Map<String, Object> intent) {
    var entity = view.entity((String) intent.get("resource"));
    if (!view.role.mayRead(entity)) {
      return Expected.ending("denied");
    }
    var deniedFields = new TreeSet<String>();
    var filters = new Filters(view, deniedFields);
    Function<List<Row>, List<Line>> query;
    try {
      query =
          intent.containsKey("groupBy") || intent.containsKey("aggregate")
              ? new Totals(view, filters, entity, intent)::lines
              : new Selection(view, filters, deniedFields, entity, intent)::lines;
    } catch (Denied denied) {
      return Expected.ending("denied");
    }
    var unsettled = filters.settlePicks();
    if (!unsettled.isEmpty()) {
      return Expected.ending(unsettled.toArray(String[]::new));
    }
    var data = query.apply(view.rows(entity)).stream().map(Line::columns).toList();
    return new Expected(List.of("ok"), data, deniedFields);
  }
}
