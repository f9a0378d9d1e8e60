package dev.foundgine.postgres.draft;

import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.postgres.catalog.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A foreign key, declared or guessed, with the tables at both of its ends. */
record Reference(Table from, Table.ForeignKey key, Table to) {

  /** Why a model cannot follow it, if it cannot. */
  Optional<String> obstacle() {
    var mine = columns(from, key.columns());
    var theirs = columns(to, key.targetColumns());
    if (!mine.stream().allMatch(Column::readable) || !theirs.stream().allMatch(Column::readable)) {
      return Optional.of("one of its columns may not be read");
    }
    boolean comparable =
        IntStream.range(0, mine.size()).allMatch(i -> areJoinable(mine.get(i), theirs.get(i)));
    return comparable ? Optional.empty() : Optional.of("its columns' types or collations differ");
  }

  boolean isDeclared() {
    return from.foreignKeys().contains(key);
  }

  boolean isRequired() {
    return columns(from, key.columns()).stream().allMatch(Column::notNull);
  }

  private static boolean areJoinable(Column a, Column b) {
    return ColumnTypes.areComparable(a, b)
        && ColumnTypes.natural(a).commonWith(ColumnTypes.natural(b)).isPresent();
  }

  private static List<Column> columns(Table table, List<String> names) {
    return names.stream().map(name -> table.column(name).orElseThrow()).toList();
  }
}
