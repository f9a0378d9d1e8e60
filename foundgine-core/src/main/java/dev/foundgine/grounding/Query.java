package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import java.util.List;
import java.util.Map;

/**
 * All that a phrase asks for.
 *
 * @param lists related rows to be shown inside each row, each with the relationship's name
 * @param having conditions on the totals
 */
record Query(
    Noun noun,
    List<Quantity> shown,
    List<Map.Entry<String, Noun>> lists,
    List<Quantity> totals,
    List<Quantity> groups,
    List<Condition.Compare> having,
    List<Sort> order) {

  record Sort(Quantity by, boolean descending) {}

  static Query of(Noun noun) {
    return new Query(noun, List.of(), List.of(), List.of(), List.of(), List.of(), List.of());
  }

  Entity entity() {
    return noun.entity();
  }

  Query about(Noun rows) {
    return new Query(rows, shown, lists, totals, groups, having, order);
  }

  Query showing(List<Quantity> more) {
    return new Query(noun, Lists.join(shown, more), lists, totals, groups, having, order);
  }

  Query listing(String relationship, Noun rows) {
    var more = Lists.plus(lists, Map.entry(relationship, rows));
    return new Query(noun, shown, more, totals, groups, having, order);
  }

  Query totalling(List<Quantity> more) {
    return new Query(noun, shown, lists, Lists.join(totals, more), groups, having, order);
  }

  Query grouped(List<Quantity> keys) {
    return new Query(noun, shown, lists, totals, Lists.join(groups, keys), having, order);
  }

  Query keeping(List<Condition.Compare> more) {
    return new Query(noun, shown, lists, totals, groups, Lists.join(having, more), order);
  }

  Query sorted(Quantity by, boolean descending) {
    var more = Lists.plus(order, new Sort(by, descending));
    return new Query(noun, shown, lists, totals, groups, having, more);
  }
}
