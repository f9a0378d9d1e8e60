package dev.foundgine.postgres.catalog;

import static java.util.Objects.requireNonNull;

import dev.foundgine.model.TableName;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts the rows of {@link CatalogQueries} together. Each row's {@code id} is its table's. */
final class TableAssembly {
  /** What PostgreSQL adds to a length in a type's modifier. */
  private static final int HEADER_BYTES = 4;

  private final Map<Long, Row> tables = new LinkedHashMap<>();
  private final Map<Long, Row> types = new HashMap<>();
  private final Set<String> builtInTypes = new HashSet<>();
  private final Map<Long, List<Row>> partitions = new HashMap<>();
  private final Map<Long, List<Row>> columns = new HashMap<>();
  private final Map<Long, List<Row>> indexes = new HashMap<>();
  private final Map<Long, List<Row>> foreignKeys = new HashMap<>();

  void tables(RowSet<Row> rows) {
    rows.forEach(row -> tables.put(row.getLong("id"), row));
    group(rows.stream().filter(row -> row.getLong("root") != null).toList(), "root", partitions);
  }

  void types(RowSet<Row> rows) {
    for (var row : rows) {
      types.put(row.getLong("id"), row);
      if (isBuiltIn(row)) {
        builtInTypes.add(row.getString("name"));
      }
    }
  }

  void columns(RowSet<Row> rows) {
    group(rows, "id", columns);
  }

  void indexes(RowSet<Row> rows) {
    group(rows, "id", indexes);
  }

  void foreignKeys(RowSet<Row> rows) {
    group(rows, "id", foreignKeys);
  }

  List<Table> assemble() {
    return tables.values().stream().map(this::table).toList();
  }

  private Table table(Row row) {
    return new Table(
        row.getString("schema"),
        row.getString("name"),
        kind(row),
        Arrays.stream(Table.Trait.values())
            .filter(trait -> row.getBoolean(trait.name().toLowerCase(Locale.ROOT)))
            .collect(Collectors.toUnmodifiableSet()),
        row.getString("comment"),
        // A column and its type may have been dropped between two of the statements.
        of(row, columns)
            .filter(c -> types.containsKey(c.getLong("type")))
            .map(c -> column(c, c.getLong("type")))
            .toList(),
        Stream.concat(Stream.of(row), of(row, partitions))
            .flatMap(part -> of(part, foreignKeys))
            .filter(key -> tables.containsKey(key.getLong("target")))
            .map(this::foreignKey)
            .distinct()
            .toList(),
        Stream.concat(of(row, indexes).map(TableAssembly::index), ofAllPartitions(row)).toList());
  }

  private static Table.Kind kind(Row table) {
    return switch (table.getString("kind")) {
      case "p" -> Table.Kind.PARTITIONED_TABLE;
      case "v" -> Table.Kind.VIEW;
      case "m" -> Table.Kind.MATERIALIZED_VIEW;
      case "f" -> Table.Kind.FOREIGN_TABLE;
      default -> Table.Kind.TABLE;
    };
  }

  private Column column(Row row, long typeId) {
    var type = requireNonNull(types.get(typeId));
    int modifier = row.getInteger("modifier");
    boolean array = false;
    while (true) {
      modifier = Math.max(modifier, type.getInteger("modifier"));
      Long inner = type.getLong("base");
      if (inner == null && !array) {
        inner = type.getLong("element");
        array = inner != null;
      }
      if (inner == null) {
        break;
      }
      type = requireNonNull(types.get(inner));
    }
    var schema = type.getString("schema");
    var name = type.getString("name");
    var distinctName = isBuiltIn(type) || !builtInTypes.contains(name) ? name : schema + "." + name;
    return new Column(
        row.getString("name"),
        distinctName,
        Table.quote(schema) + "." + Table.quote(name),
        type.getString("operator_schema"),
        array || type.getLong("bound") == null ? null : column(row, type.getLong("bound")),
        array,
        List.of(type.getArrayOfStrings("labels")),
        length(distinctName, modifier),
        modifier,
        row.getBoolean("not_null"),
        row.getString("comment"),
        row.getString("declared"),
        row.getString("collation"),
        row.getBoolean("readable"));
  }

  private static int length(String type, int modifier) {
    int bound = Math.max(0, modifier - HEADER_BYTES);
    return switch (type) {
      case "varchar", "bpchar" -> bound;
      case "numeric" -> bound >> 16;
      default -> 0;
    };
  }

  private Table.ForeignKey foreignKey(Row row) {
    var target = requireNonNull(tables.get(row.getLong("target")));
    return new Table.ForeignKey(
        List.of(row.getArrayOfStrings("columns")),
        new TableName(target.getString("schema"), target.getString("name")),
        List.of(row.getArrayOfStrings("target_columns")));
  }

  private static Table.Index index(Row row) {
    return new Table.Index(
        row.getLong("index"),
        List.of(row.getArrayOfStrings("columns")),
        row.getBoolean("is_unique"),
        row.getBoolean("is_primary"),
        row.getBoolean("is_partial"),
        row.getString("name"),
        row.getString("method"),
        Set.copyOf(List.of(row.getArrayOfStrings("classes"))));
  }

  /** What is unique in each partition is not unique in all of them together. */
  private Stream<Table.Index> ofAllPartitions(Row table) {
    return of(table, partitions)
        .filter(part -> kind(part) != Table.Kind.PARTITIONED_TABLE)
        .map(
            part ->
                of(part, indexes)
                    .map(TableAssembly::index)
                    .map(
                        index ->
                            new Table.Index(
                                0,
                                index.columns(),
                                false,
                                false,
                                index.partial(),
                                "",
                                index.method(),
                                index.operatorClasses()))
                    .toList())
        .reduce((common, next) -> common.stream().filter(next::contains).toList())
        .orElse(List.of())
        .stream();
  }

  private static boolean isBuiltIn(Row type) {
    return type.getString("schema").equals("pg_catalog");
  }

  private static Stream<Row> of(Row table, Map<Long, List<Row>> byTable) {
    return byTable.getOrDefault(table.getLong("id"), List.of()).stream();
  }

  private static void group(Iterable<Row> rows, String column, Map<Long, List<Row>> groups) {
    rows.forEach(
        row -> groups.computeIfAbsent(row.getLong(column), id -> new ArrayList<>()).add(row));
  }
}
