package dev.foundgine.postgres.draft;

import static java.util.Objects.requireNonNull;

import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An entity in the making. Its members' declarations are plain maps, lists and texts. */
final class Sketch {
  final String name;
  final Table table;
  final Scope scope = new Scope();
  final Map<String, Object> fields = new LinkedHashMap<>();
  final Map<String, Object> relationships = new LinkedHashMap<>();
  final @Nullable String label;
  final List<Column> secrets;

  /** The relationships that no foreign key stands behind. */
  final Set<String> guessed = new HashSet<>();

  /** The column that holds a row's tenant. */
  final @Nullable String tenantColumn;

  /** The relationship by which a row has its tenant. */
  @Nullable String tenantVia;

  private final Map<String, String> fieldsByColumn = new HashMap<>();

  Sketch(String name, Table table, @Nullable String tenantColumn, List<Column> secrets) {
    this.name = name;
    this.table = table;
    this.secrets = secrets.stream().filter(Column::readable).toList();
    this.tenantColumn = tenantColumn;
    ModelFile.RESERVED_NAMES.forEach(scope::reserve);
    if (tenantColumn != null) {
      // As the name of the tenant field, it would say the opposite.
      scope.reserve("shared");
    }
    // Of two columns that want one name, it goes to the one that it stands for by default.
    columns().stream()
        .sorted(Comparator.comparing(c -> !Names.snakeCase(words(c).camel()).equals(c.name())))
        .forEach(column -> fieldsByColumn.put(column.name(), claim(column)));
    columns().forEach(column -> fields.put(field(column.name()), declaration(column)));
    this.label = label().orElse(null);
    scope.reserve("caller");
  }

  /** What one row is, by the table's name. */
  Words thing() {
    return Words.thing(table);
  }

  /** What its rows are, by the table's name. */
  Words things() {
    return Words.of(table.name()).or("row").plural();
  }

  List<Column> columns() {
    return table.columns().stream().filter(Column::readable).toList();
  }

  void relate(String relationship, Object declaration, boolean declared) {
    relationships.put(relationship, declaration);
    if (!declared) {
      guessed.add(relationship);
    }
  }

  String field(String column) {
    return requireNonNull(fieldsByColumn.get(column));
  }

  /** As {@code Entity.field}. */
  String path(String column) {
    return name + "." + field(column);
  }

  /** The columns of the primary key, or else of the narrowest unique index that will do. */
  List<String> key() {
    var key =
        table.indexes().stream()
            .filter(index -> index.isKey() && index.columns().stream().allMatch(this::identifies))
            .min(
                Comparator.comparing((Table.Index index) -> !index.primary())
                    .thenComparing(index -> index.columns().size()))
            .map(Table.Index::columns)
            .orElse(List.of());
    var withinTenant = key.stream().filter(column -> !column.equals(tenantColumn)).toList();
    return withinTenant.isEmpty() ? key : withinTenant;
  }

  private boolean identifies(String columnName) {
    var column = table.column(columnName).orElseThrow();
    return column.readable() && (column.notNull() || table.kind() == Table.Kind.MATERIALIZED_VIEW);
  }

  private static Words words(Column column) {
    return Words.of(column.name()).or("column");
  }

  private String claim(Column column) {
    var words = words(column);
    return ModelFile.RESERVED_NAMES.contains(Names.normalize(words.snake()))
        ? scope.claim(words.then("value").camel())
        : scope.claim(words.camel());
  }

  private Object declaration(Column column) {
    var type = ColumnTypes.preferred(column).toString();
    boolean byDefault = Names.snakeCase(field(column.name())).equals(column.name());
    var declaration =
        Json.object(
            "type", type,
            "column", byDefault ? null : column.name(),
            "values", column.isEnum() ? column.labels() : null,
            "sensitive", secrets.contains(column) ? true : null,
            "description",
                column.comment() == null && column.bound() != null
                    ? "A " + column.declaredType() + ", which 'contains' the values within it."
                    : column.comment());
    return declaration.size() == 1 ? type : declaration;
  }

  private Optional<String> label() {
    var texts =
        columns().stream()
            .filter(column -> ColumnTypes.isString(column) && !secrets.contains(column))
            .toList();
    return Labels.name(thing(), texts)
        .map(column -> field(column.name()))
        .or(() -> addFullName(Labels.personalName(texts)))
        .or(() -> Labels.nextBestName(thing(), texts).map(column -> field(column.name())));
  }

  private Optional<String> addFullName(List<Column> parts) {
    if (parts.isEmpty()) {
      return Optional.empty();
    }
    var first = field(parts.getFirst().name());
    var last = field(parts.getLast().name());
    var both = first + " + ' ' + " + last;
    var formula =
        parts.stream().allMatch(Column::notNull)
            ? both
            : "coalesce(%s, %s, %s)".formatted(both, last, first);
    var fullName = scope.claim("fullName");
    fields.put(fullName, Json.object("type", "text", "is", formula));
    return Optional.of(fullName);
  }
}
