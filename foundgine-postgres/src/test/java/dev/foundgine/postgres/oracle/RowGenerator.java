package dev.foundgine.postgres.oracle;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Random rows, with nulls, ties, cycles, and references to nothing or into another tenant. */
final class RowGenerator {
  private final Dice dice;
  private int serial;

  RowGenerator(Dice dice, int firstSerial) {
    this.dice = dice;
    serial = firstSerial;
  }

  Data generate(List<Table> tables) {
    var data = new Data(Map.of());
    for (var table : tables) {
      var rows = new ArrayList<Row>();
      for (int i = dice.between(8, table.owner == Table.Owner.SHARED ? 12 : 24); i > 0; i--) {
        rows.add(row(table, data.with(table.name, rows)));
        if (!hasUniqueKeys(table, rows)) {
          rows.removeLast();
        } else if (table.key.isEmpty() && dice.chance(15)) {
          rows.add(new Row(serial++, rows.getLast().values));
        }
      }
      data = data.with(table.name, rows);
    }
    return data;
  }

  Row row(Table table, Data data) {
    var values = new LinkedHashMap<String, Object>();
    for (var field : table.stored()) {
      values.put(
          field.name(), field.nullable() && dice.chance(20) ? null : field.sort().usual(dice));
    }
    if (table.hasTenantColumn()) {
      values.put(Table.TENANT, dice.of("a", "b"));
    }
    for (var link : table.links) {
      if (!link.many() && dice.chance(85)) {
        var tenant = dice.chance(85) ? values.get(Table.TENANT) : null;
        dice.any(
                data.of(link.target().name).stream()
                    .filter(
                        row ->
                            tenant == null
                                || tenant.equals(row.values.getOrDefault(Table.TENANT, tenant))))
            .ifPresent(row -> link.join().forEach((mine, its) -> values.put(mine, row.get(its))));
      }
    }
    return new Row(serial++, values);
  }

  static boolean hasUniqueKeys(Table table, List<Row> rows) {
    var key = table.primaryKey();
    return key.isEmpty()
        || rows.stream().map(row -> Values.identity(row.get(key))).distinct().count()
            == rows.size();
  }
}
