package dev.foundgine.postgres.catalog;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Location;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Tenancy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks what a model claims of keys and joins against the database's indexes. */
final class ConstraintCheck {
  private final Model model;
  private final Map<Entity, Table> tables;
  private final List<Fault> faults = new ArrayList<>();
  private final Set<String> suggestedIndexes = new HashSet<>();

  /** Checks the entities in {@code tables}; the others' tables are missing. */
  ConstraintCheck(Model model, Map<Entity, Table> tables) {
    this.model = model;
    this.tables = tables;
  }

  List<Fault> faults(Collection<Entity> entities) {
    for (var entity : entities) {
      var table = tables.get(entity);
      if (table != null) {
        columns(table, entity.key()).ifPresent(key -> key(entity, table, key));
        entity.members(Member.Join.class).forEach(join -> join(entity, table, join));
      }
    }
    return faults;
  }

  private void key(Entity entity, Table table, List<Column> key) {
    if (key.isEmpty()) {
      return;
    }
    var claim = "The key of " + entity + " has to tell rows apart";
    if (unique(entity.at(), entity, table, key, claim, "Name other fields")) {
      key.stream()
          .filter(column -> !column.notNull() && table.kind() != Table.Kind.MATERIALIZED_VIEW)
          .forEach(
              column ->
                  faults.add(
                      Fault.warning(
                          entity.at(),
                          "%s, but %s can be null in many of them."
                              .formatted(claim, Table.quote(column.name())),
                          "Run: ALTER TABLE %s ALTER %s SET NOT NULL;"
                              .formatted(table.sql(), Table.quote(column.name())))));
    }
  }

  private void join(Entity entity, Table table, Member.Join join) {
    var target = model.target(join);
    var targetTable = tables.get(target);
    if (targetTable == null) {
      return;
    }
    var mine = columns(table, join.on().stream().map(on -> entity.stored(on.mine())).toList());
    var theirs =
        columns(targetTable, join.on().stream().map(on -> target.stored(on.theirs())).toList());
    if (mine.isEmpty() || theirs.isEmpty()) {
      return;
    }
    var name = entity + "." + join.name();
    for (int i = 0; i < join.on().size(); i++) {
      comparable(join.at(), name, mine.get().get(i), theirs.get().get(i));
    }
    if (entity.tenancy() instanceof Tenancy.Via via && via.relationship().equals(join)) {
      tenantPath(join.at(), name, targetTable, theirs.get());
    } else if (join.many()) {
      indexed(join.at(), name, target, targetTable, theirs.get());
    } else {
      var claim = name + " has to reach at most one row";
      unique(join.at(), target, targetTable, theirs.get(), claim, "Make it 'many'");
    }
  }

  private void comparable(Location at, String name, Column mine, Column theirs) {
    if (!ColumnTypes.areComparable(mine, theirs)) {
      faults.add(
          Fault.error(
              at,
              "%s joins %s with %s, which PostgreSQL cannot compare."
                  .formatted(name, described(mine), described(theirs)),
              "Join columns of one type, or cast one of them in a view."));
    }
  }

  private static String described(Column column) {
    var collation = column.collation() == null ? "" : ", collation " + column.collation();
    return "%s (%s%s)".formatted(Table.quote(column.name()), column.declaredType(), collation);
  }

  /** An error even where the database cannot tell: a repeat would show a row to two tenants. */
  private void tenantPath(Location at, String name, Table table, List<Column> columns) {
    if (!table.isUniqueWithin(names(columns))) {
      faults.add(
          Fault.error(
              at,
              "The tenant comes via %s, but nothing keeps %s of %s unique across tenants, so a row could belong to several."
                  .formatted(name, list(names(columns)), table),
              "Give the entity a tenant field of its own, or join a table on columns that have a"
                  + " unique index by themselves."));
    }
  }

  private boolean unique(
      Location at, Entity entity, Table table, List<Column> columns, String claim, String mend) {
    var within = withTenant(entity, columns);
    if (table.isUniqueWithin(within)) {
      return true;
    }
    // A unique index on an expression may well make the columns unique, for all that can be seen.
    boolean refuted =
        !table.keys().isEmpty()
            && table.indexes().stream()
                .noneMatch(i -> i.unique() && i.columns().contains(Table.Index.EXPRESSION));
    var create = "CREATE UNIQUE INDEX ON %s %s;".formatted(table.sql(), list(within));
    if (refuted) {
      var keys = table.keys().stream().map(key -> list(key.columns())).toList();
      faults.add(
          Fault.error(
              at,
              "%s, but %s is unique by %s, not by %s."
                  .formatted(claim, table, String.join(" and by ", keys), list(within)),
              mend + ", or run: " + create));
    } else {
      faults.add(
          Fault.warning(
              at,
              "%s, and the database does not guarantee that %s is unique in %s."
                  .formatted(claim, list(within), table),
              canBeIndexed(table) && !table.is(Table.Trait.INHERITED_FROM)
                  ? "Run: " + create
                  : "Make sure that no two rows agree in it."));
    }
    return false;
  }

  private void indexed(Location at, String name, Entity target, Table table, List<Column> columns) {
    var known = withTenant(target, columns);
    var joined = names(columns);
    // An index helps if it gets to a joined column past none but the tenant's.
    boolean helped =
        table.indexes().stream()
            .filter(index -> !index.partial())
            .flatMap(index -> index.columns().stream().takeWhile(known::contains))
            .anyMatch(column -> joined.contains(column) && !isOnlyTenant(target, joined, column));
    var create = "CREATE INDEX ON %s %s;".formatted(table.sql(), list(known));
    if (!helped && canBeIndexed(table) && suggestedIndexes.add(create)) {
      faults.add(
          Fault.warning(
              at,
              "%s has no index to follow, so it reads all of %s.".formatted(name, table),
              "Run: " + create));
    }
  }

  /** Whether {@code column} is the tenant's, in a join that has more selective columns too. */
  private static boolean isOnlyTenant(Entity entity, Set<String> joined, String column) {
    return joined.size() > 1 && tenantColumn(entity).equals(Optional.of(column));
  }

  private static boolean canBeIndexed(Table table) {
    return table.kind() != Table.Kind.VIEW && table.kind() != Table.Kind.FOREIGN_TABLE;
  }

  /** Empty if one is missing, which is reported at its field. */
  private static Optional<List<Column>> columns(Table table, List<Member.Stored> fields) {
    var found = fields.stream().flatMap(field -> table.column(field.column()).stream()).toList();
    return found.size() == fields.size() ? Optional.of(found) : Optional.empty();
  }

  private static Optional<String> tenantColumn(Entity entity) {
    return entity.tenancy() instanceof Tenancy.ByField byField
        ? Optional.of(byField.field().column())
        : Optional.empty();
  }

  private static Set<String> withTenant(Entity entity, List<Column> columns) {
    var names = new LinkedHashSet<String>();
    tenantColumn(entity).ifPresent(names::add);
    names.addAll(names(columns));
    return names;
  }

  private static Set<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static String list(Collection<String> columns) {
    return columns.stream().map(Table::quote).collect(Collectors.joining(", ", "(", ")"));
  }
}
