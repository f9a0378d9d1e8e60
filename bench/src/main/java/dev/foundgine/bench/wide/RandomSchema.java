package dev.foundgine.bench.wide;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A schema that follows from a seed: made-up names, and columns and references drawn at random. Its
 * first five tables hold the rows that requests ask for, and are the same whatever its size.
 */
final class RandomSchema {
  private static final int PARENTS = 2_000;
  private static final int CHILDREN = 40_000;
  private static final int WIDE_COLUMNS = 500;
  private static final int CORE_TABLES = 5;

  /** Each type, and how the row {@code i} gets a value of it. */
  private static final List<List<String>> TYPES =
      List.of(
          List.of("int", "i * 31 % 1000"),
          List.of("bigint", "i * 7919::bigint"),
          List.of("numeric(12, 2)", "i % 9973 / 100.0"),
          List.of("float8", "i / 8.0"),
          List.of("text", "left(md5(i::text), 12)"),
          List.of("boolean", "i % 3 = 0"),
          List.of("date", "date '2025-01-01' + i % 700"),
          List.of("timestamptz", "to_timestamp(1.7e9 + i * 61)"),
          List.of("uuid", "md5(i::text)::uuid"),
          List.of("jsonb", "jsonb_build_object('n', i)"),
          List.of("int[]", "array[i, i + 1]"));

  private final Random random;
  private final Set<String> words = new HashSet<>();
  private final List<String> tables = new ArrayList<>();
  private final StringBuilder sql =
      new StringBuilder("create schema drawn; set search_path = drawn;\n");
  private final Map<String, Object> names = new HashMap<>();

  RandomSchema(long seed, int size) {
    random = new Random(seed);
    addCore();
    for (int table = CORE_TABLES; table < size; table++) {
      var columns = columns(2 + random.nextInt(14), this::word);
      columns.add(new Column("name", "text", "'Row ' || i"));
      random
          .ints(1 + random.nextInt(3), 0, tables.size())
          .distinct()
          .forEach(target -> columns.add(reference(tables.get(target), "1 + i % 10")));
      table(20, columns);
    }
  }

  String sql() {
    return sql.toString();
  }

  /** What stands for each variable of {@code wide.yaml}. */
  Map<String, Object> names() {
    return names;
  }

  private record Column(String name, String type, String value) {}

  private void addCore() {
    var labels =
        Stream.generate(() -> capitalize(word()) + " " + capitalize(word()))
            .limit(PARENTS)
            .toList();
    var parentColumns = columns(1 + random.nextInt(8), this::word);
    parentColumns.add(
        new Column("name", "text", "(array['" + String.join("','", labels) + "'])[i]"));
    parentColumns.add(new Column("above", "int", "nullif((i + 1) / 3, 0)"));
    var parent = table(PARENTS, parentColumns);

    var amount = word();
    var time = word();
    var childColumns = columns(1 + random.nextInt(8), this::word);
    childColumns.add(reference(parent, "1 + i * 7919 % " + PARENTS));
    childColumns.add(new Column(amount, "numeric(10, 2) not null", "i * 37 % 99991 / 100.0"));
    childColumns.add(
        new Column(
            time, "timestamptz not null", "to_timestamp(1.7e9 + i * 104729::bigint % 9999991)"));
    var child = table(CHILDREN, childColumns);
    sql.append(
        "create index on %s (above); create index on %s (%s, id);\n"
            .formatted(parent, child, time));

    var column = word();
    var numbers = IntStream.rangeClosed(1, WIDE_COLUMNS).iterator();
    var wideColumns = columns(WIDE_COLUMNS, () -> column + numbers.nextInt());
    // PostgreSQL's rows hold 8 kB, which is too little for that many of the longer types.
    wideColumns.replaceAll(
        each -> each.type.matches("jsonb|int\\[]") ? new Column(each.name, "int", "i") : each);
    var wide = table(100, wideColumns);
    var note =
        table(
            1_000,
            List.of(
                new Column(
                    "body",
                    "text",
                    "repeat(left(md5(i::text), 20), case when i in (10, 1000) then i * 50 else 1 end)")));
    var scratch =
        table(
            1_000,
            List.of(new Column("name", "text", "'Row ' || i"), new Column("amount", "int", "i")));
    // Later tables may refer to the first two alone, so that a delete from the last cascades
    // nowhere.
    tables.retainAll(List.of(parent, child));

    var name = labels.get(PARENTS / 2);
    names.putAll(
        Map.of(
            "Parent",
            capitalize(parent),
            "parent",
            parent,
            "Child",
            capitalize(child),
            "children",
            child + "s",
            "childKey",
            "id",
            "amount",
            amount,
            "time",
            time,
            "text",
            "name"));
    names.putAll(
        Map.of(
            "Named", capitalize(parent), "label", "name", "name", name, "slip", name.substring(1)));
    names.putAll(
        Map.of(
            "Wide",
            capitalize(wide),
            "column",
            column,
            "Note",
            capitalize(note),
            "Scratch",
            capitalize(scratch)));
  }

  private String table(int rows, List<Column> columns) {
    var table = word();
    tables.add(table);
    sql.append(
        """
        create table %s (id int generated by default as identity (start 1000000) primary key, %s);
        insert into %1$s select i, %s from generate_series(1, %d) i;
        """
            .formatted(
                table,
                columns.stream()
                    .map(column -> column.name + " " + column.type)
                    .collect(Collectors.joining(", ")),
                columns.stream().map(Column::value).collect(Collectors.joining(", ")),
                rows));
    columns.stream()
        .filter(column -> column.type.contains("references"))
        .forEach(column -> sql.append("create index on %s (%s);\n".formatted(table, column.name)));
    return table;
  }

  private List<Column> columns(int count, Supplier<String> name) {
    var columns = new ArrayList<Column>();
    while (columns.size() < count) {
      var type = TYPES.get(random.nextInt(TYPES.size()));
      columns.add(new Column(name.get(), type.getFirst(), type.getLast()));
    }
    return columns;
  }

  private static Column reference(String table, String value) {
    return new Column(table + "_id", "int not null references " + table, value);
  }

  /** A word that has not been used, and whose plural adds an s. */
  private String word() {
    while (true) {
      var word = new StringBuilder();
      for (var letters :
          List.of("bdfgkmpvz", "aeiou", "bdgklmnrvz", "aiou", "dklnptvz", "aou", "lrt")) {
        word.append(letters.charAt(random.nextInt(letters.length())));
      }
      if (words.add(word.toString())) {
        return word.toString();
      }
    }
  }

  private static String capitalize(String word) {
    return Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }
}
