package dev.foundgine.postgres.catalog;

import static dev.foundgine.syntax.Names.quote;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.TableName;
import dev.foundgine.model.Type;
import dev.foundgine.model.Type.Kind;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares a model with the database that it describes. */
public final class ModelCheck {
  private final Catalog catalog;
  private final List<Fault> faults = new ArrayList<>();

  private ModelCheck(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Every disagreement, in the order of the model's lines. */
  public static List<Fault> faults(Model model, Catalog catalog) {
    var check = new ModelCheck(catalog);
    var tables = new HashMap<Entity, Table>();
    for (var entity : model.entities().all()) {
      check.entity(entity).ifPresent(table -> tables.put(entity, table));
    }
    check.faults.addAll(new ConstraintCheck(model, tables).faults(model.entities().all()));
    tables.forEach(
        (entity, table) ->
            check.faults.addAll(new WritableCheck(catalog, entity, table).faults(model)));
    return check.faults.stream().sorted(Comparator.comparingInt(f -> f.at().line())).toList();
  }

  /** The tables of the entities that can be read as the model describes them. */
  public static Map<Entity, Table> fitting(Model model, Catalog catalog) {
    var tables = new HashMap<Entity, Table>();
    for (var entity : model.entities().all()) {
      catalog.table(entity.table()).ifPresent(table -> tables.put(entity, table));
    }
    var fitting = new HashMap<>(tables);
    for (var entity : tables.keySet()) {
      var check = new ModelCheck(catalog);
      check.entity(entity);
      check.faults.addAll(new ConstraintCheck(model, tables).faults(List.of(entity)));
      if (check.faults.stream().anyMatch(Fault::isError)) {
        fitting.remove(entity);
      }
    }
    return fitting;
  }

  private Optional<Table> entity(Entity entity) {
    var found = catalog.table(entity.table());
    if (found.isEmpty()) {
      faults.add(
          Fault.error(
              entity.at(),
              "The database has no table or view %s for %s.".formatted(entity.table(), entity),
              suggestTable(entity.table())));
      return found;
    }
    var table = found.get();
    privileges(entity, table);
    if (table.is(Table.Trait.UNPOPULATED)) {
      faults.add(
          Fault.warning(
              entity.at(),
              "The materialized view %s cannot be read until it is populated.".formatted(table),
              "Run: REFRESH MATERIALIZED VIEW %s;".formatted(table.sql())));
    }
    entity.members(Member.Stored.class).forEach(field -> field(entity, field, table));
    return found;
  }

  private String suggestTable(TableName wanted) {
    var tables = catalog.tables();
    return Names.closest(wanted.name(), tables.stream().map(Table::name).toList())
        .flatMap(
            name ->
                tables.stream()
                    .filter(table -> table.name().equals(name))
                    .min(Comparator.comparing(table -> !table.schema().equals(wanted.schema()))))
        .map(table -> "Did you mean '" + table + "'?")
        .orElse("Check its name and schema, and that the URL names the right database.");
  }

  private void privileges(Entity entity, Table table) {
    var user = Table.quote(catalog.user());
    if (!table.is(Table.Trait.REACHABLE)) {
      faults.add(
          Fault.error(
              entity.at(),
              "The database user %s may not use the schema of %s.".formatted(user, table),
              "Run: " + catalog.grantOfUsage(table.schema())));
    }
    var denied =
        entity.members(Member.Stored.class).stream()
            .flatMap(field -> table.column(field.column()).stream())
            .filter(column -> !column.readable())
            .map(column -> Table.quote(column.name()))
            .distinct()
            .collect(Collectors.joining(", "));
    if (!denied.isEmpty()) {
      boolean some = table.columns().stream().anyMatch(Column::readable);
      faults.add(
          Fault.error(
              entity.at(),
              "The database user %s may not read %s%s."
                  .formatted(user, some ? denied + " of " : "", table),
              "Run: GRANT SELECT%s ON %s TO %s;"
                  .formatted(some ? " (" + denied + ")" : "", table.sql(), user)));
    }
  }

  private void field(Entity entity, Member.Stored field, Table table) {
    var column = table.column(field.column());
    var name = entity + "." + field.name();
    if (column.isPresent()) {
      type(name, field, column.get());
      values(name, field, column.get());
      catalog
          .barredSchemaOf(column.get())
          .filter(schema -> !schema.equals(table.schema()))
          .ifPresent(
              schema ->
                  faults.add(
                      Fault.warning(
                          field.at(),
                          "The database user %s may not use the schema of %s's type, so it cannot filter, page by or write that field."
                              .formatted(Table.quote(catalog.user()), name),
                          "Run: " + catalog.grantOfUsage(schema))));
      return;
    }
    var names = table.columns().stream().map(Column::name).toList();
    faults.add(
        Fault.error(
            field.at(),
            "%s has no column %s for %s.".formatted(table, quote(field.column()), name),
            Names.suggest(field.column(), names) + " Give its exact name under 'column'."));
  }

  private void type(String name, Member.Stored field, Column column) {
    var declared = field.type();
    var natural = ColumnTypes.natural(column);
    boolean sameShape = declared.array() == natural.array();
    if (declared.equals(ColumnTypes.preferred(column))
        || (sameShape && holds(declared.element(), natural.element()))) {
      return;
    }
    boolean workable =
        sameShape
            && ((declared.kind() == Kind.INT && natural.kind() == Kind.LONG)
                || (declared.kind() == Kind.TEXT && natural.kind() == Kind.UUID));
    faults.add(
        new Fault(
            workable ? Fault.Severity.WARNING : Fault.Severity.ERROR,
            field.at(),
            "%s is %s, but its column %s is %s."
                .formatted(name, declared, quote(column.name()), column.declaredType()),
            "Change the type to " + quote(ColumnTypes.preferred(column).toString()) + "."));
  }

  private static boolean holds(Type declared, Type natural) {
    return declared.equals(natural)
        || (declared.is(Kind.LONG) && natural.isInteger())
        || ((declared.is(Kind.DECIMAL) || declared.is(Kind.FLOAT)) && natural.isNumber());
  }

  /** A value added to an enum is only a warning, so that a migration does not stop the server. */
  private void values(String name, Member.Stored field, Column column) {
    var values = field.vocabulary().values();
    var labels = column.labels();
    if (!column.isEnum() || values.isEmpty() || Set.copyOf(values).equals(Set.copyOf(labels))) {
      return;
    }
    var unknown = absent(values, labels);
    var mend = "List the enum's values: %s.".formatted(Names.list(absent(labels, List.of())));
    faults.add(
        unknown.isEmpty()
            ? Fault.warning(
                field.at(),
                "The values of %s leave out %s, which the enum %s has."
                    .formatted(name, Names.list(absent(labels, values)), column.declaredType()),
                mend)
            : Fault.error(
                field.at(),
                "The values of %s include %s, which the enum %s lacks."
                    .formatted(name, Names.list(unknown), column.declaredType()),
                mend));
  }

  private static List<String> absent(List<String> wanted, List<String> from) {
    return wanted.stream().filter(value -> !from.contains(value)).map(Names::quote).toList();
  }
}
