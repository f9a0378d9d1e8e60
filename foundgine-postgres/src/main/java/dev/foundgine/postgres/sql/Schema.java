package dev.foundgine.postgres.sql;

import dev.foundgine.answer.Refusal;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Links;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Source;
import dev.foundgine.model.Declaration;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.TableName;
import dev.foundgine.model.Tenancy;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.postgres.catalog.ModelCheck;
import dev.foundgine.postgres.catalog.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables and columns behind a model. It refuses an entity that no longer fits its table. */
public final class Schema {
  private final Catalog catalog;
  private final SearchEngines engines;
  private final Map<Entity, Table> tables;
  private final Map<Entity, Map<String, Column>> columns = new HashMap<>();

  public Schema(Model model, Catalog catalog) {
    this.catalog = catalog;
    this.engines = SearchEngines.of(catalog);
    this.tables = ModelCheck.fitting(model, catalog);
    tables.forEach(
        (entity, table) ->
            columns.put(
                entity,
                table.columns().stream()
                    .collect(Collectors.toMap(Column::name, Function.identity()))));
  }

  SearchEngines engines() {
    return engines;
  }

  public Catalog catalog() {
    return catalog;
  }

  Table table(Source source) {
    return table(source.entity());
  }

  public Table table(Entity entity) {
    return fitting(tables.get(entity));
  }

  /** The entity goes unnamed: it may be one that only a rule reads. */
  private static <T> T fitting(@Nullable T found) {
    if (found == null) {
      throw Refusal.unavailable(
          "schema_changed",
          "The database has changed, and the model no longer fits a table that this request needs.",
          "Its operator has to mend one of them; the server's log says what differs.");
    }
    return found;
  }

  /** The table's foreign keys, as far as both ends are fields of entities. */
  public List<Member.Join> foreignKeys(Model model, Entity entity) {
    var joins = new ArrayList<Member.Join>();
    for (var key : table(entity).foreignKeys()) {
      for (var target : model.entities().all()) {
        var pairs = new ArrayList<Member.Join.Pair>();
        for (int i = 0; i < key.columns().size() && isStoredIn(target, key.target()); i++) {
          var theirs = fieldOf(target, key.targetColumns().get(i));
          fieldOf(entity, key.columns().get(i))
              .ifPresent(
                  mine -> theirs.ifPresent(other -> pairs.add(new Member.Join.Pair(mine, other))));
        }
        if (pairs.size() == key.columns().size()) {
          joins.add(
              new Member.Join(
                  new Declaration(target.name(), List.of(), null, entity.at()),
                  false,
                  target.name(),
                  List.copyOf(pairs)));
        }
      }
    }
    return joins;
  }

  /** Whether a foreign key of {@code table} may admit a row that a read would not find. */
  boolean refersToSecuredRows(Table table) {
    return table.foreignKeys().stream()
        .flatMap(key -> catalog.table(key.target()).stream())
        .anyMatch(target -> target.is(Table.Trait.ROW_SECURED));
  }

  private boolean isStoredIn(Entity entity, TableName name) {
    return catalog
        .table(entity.table())
        .filter(table -> table.tableName().equals(name))
        .isPresent();
  }

  private static Optional<String> fieldOf(Entity entity, String column) {
    return entity.members(Member.Stored.class).stream()
        .filter(field -> field.column().equals(column))
        .map(Member::name)
        .findFirst();
  }

  Column column(Expr.Column read) {
    return Objects.requireNonNull(
        fitting(columns.get(read.source().entity())).get(read.field().column()));
  }

  /** The column that {@code value} is, if it is nothing more. */
  Optional<Column> columnOf(Expr value) {
    return ExpressionSql.unwrap(value) instanceof Expr.Column read
        ? Optional.of(column(read))
        : Optional.empty();
  }

  /** Nothing enforces a foreign table's NOT NULL, and a table that inherits one can drop it. */
  boolean isNeverNull(Expr value) {
    return value instanceof Expr.Column read
        && column(read).notNull()
        && table(read.source()).kind() != Table.Kind.FOREIGN_TABLE
        && !table(read.source()).is(Table.Trait.INHERITED_FROM);
  }

  boolean isInPrimaryKey(Expr.Column read) {
    return table(read.source()).keys().stream()
        .anyMatch(key -> key.primary() && key.columns().contains(read.field().column()));
  }

  /** Whether the scan holds each column of a unique key to one value. */
  boolean findsOneRow(Scan scan) {
    var fixed = new HashSet<String>();
    for (var condition : Logic.conjuncts(Logic.and(scan.constraint(), scan.filter()))) {
      if (ExpressionSql.unwrap(condition)
              instanceof Expr.Apply(var operator, var operands, var type)
          && operator == Operator.MATCHES
          && operands.getFirst() instanceof Expr.Column column
          && operands.getLast() instanceof Expr.Param
          && comparesAsStored(column)) {
        fixed.add(column.field().column());
      }
    }
    return table(scan.source()).isUniqueWithin(fixed);
  }

  /** Whether it is compared without a cast that would put its indexes out of reach. */
  boolean comparesAsStored(Expr.Column read) {
    var compared = Sql.ofColumn("", column(read), read.type());
    return compared.text().isEmpty()
        || compared.own() != null
        || ColumnTypes.isString(column(read));
  }

  boolean leadsAnIndex(Expr.Column read) {
    return table(read.source()).indexes().stream()
        .anyMatch(
            index -> !index.partial() && index.columns().getFirst().equals(read.field().column()));
  }

  /** Whether it can hold a value that its field's type refuses, as {@code jsonb} does a NUL. */
  boolean canFailToConvert(Expr.Column read) {
    var stored = column(read).type();
    return stored.equals("json")
        || (stored.equals(Sql.NUMERIC) && read.type().kind() == Type.Kind.FLOAT);
  }

  /** Whether some index starts with the column, or has only the tenant before it. */
  boolean isIndexed(Expr.Column read) {
    return indexesFrom(read).anyMatch(index -> !index.partial());
  }

  /** Whether following the link surely reads a whole table. A view may well have indexes below. */
  boolean lacksAnIndex(Expr.Link link) {
    var kind = table(link.to()).kind();

    return kind != Table.Kind.VIEW
        && kind != Table.Kind.FOREIGN_TABLE
        && !table(link.to()).is(Table.Trait.INHERITED_FROM)
        && Links.pairs(link.to()).stream()
            .map(pair -> new Expr.Column(link.to(), link.to().entity().stored(pair.theirs())))
            .allMatch(column -> indexesFrom(column).findAny().isEmpty());
  }

  private Stream<Table.Index> indexesFrom(Expr.Column read) {
    var tenant =
        read.source().entity().tenancy() instanceof Tenancy.ByField(var field)
            ? field.column()
            : "";
    return table(read.source()).indexes().stream()
        .filter(
            index ->
                index.columns().stream()
                    .dropWhile(name -> name.equals(tenant))
                    .findFirst()
                    .filter(read.field().column()::equals)
                    .isPresent());
  }
}
