package dev.foundgine.postgres.draft;

import dev.foundgine.model.TableName;
import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.syntax.Names;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Works out whose rows each table holds. Only a table with no sign of belonging to tenants is
 * shared; one that does belong to them, in a way that a model cannot say, is left out.
 */
final class Tenants {
  private final String wanted;
  private final Map<TableName, String> columns = new HashMap<>();
  private final Map<TableName, Reference> paths = new HashMap<>();
  private final Sharing sharing;

  /**
   * Finds the tenants of the whole catalog.
   *
   * @param references those that the draft can follow
   */
  Tenants(String wanted, Catalog catalog, List<Reference> references, Secrets secrets) {
    this.wanted = wanted;
    var tables = catalog.tables();
    tables.forEach(table -> findColumn(table).ifPresent(c -> columns.put(table.tableName(), c)));
    if (columns.isEmpty()) {
      var known = tables.stream().flatMap(t -> t.columns().stream()).map(Column::name).toList();
      throw new DraftException(
          "No table has a column %s.%s"
              .formatted(
                  Names.quote(wanted),
                  Names.closest(wanted, known)
                      .map(near -> " Did you mean " + Names.quote(near) + "?")
                      .orElse("")));
    }
    findTableOfTenants(tables);
    findPaths(references);
    var tenanted = new HashSet<>(columns.keySet());
    tenanted.addAll(paths.keySet());
    this.sharing = new Sharing(tables, wanted, tenanted, secrets);
  }

  Optional<String> column(Table table) {
    return Optional.ofNullable(columns.get(table.tableName()));
  }

  /** The foreign key by which the rows of {@code table} have their tenant. */
  Optional<Reference> path(Table table) {
    return Optional.ofNullable(paths.get(table.tableName()));
  }

  /** Why {@code table} cannot be drafted safely, if it cannot. */
  Optional<String> obstacle(Table table) {
    if (hasKnownTenant(table)) {
      return Optional.empty();
    }
    if (columns.containsKey(table.tableName())) {
      return Optional.of("its tenant column may not be read");
    }
    return sharing.objection(table);
  }

  private boolean hasKnownTenant(Table table) {
    return paths.containsKey(table.tableName())
        || column(table).flatMap(table::column).filter(Column::readable).isPresent();
  }

  private Optional<String> findColumn(Table table) {
    return table.columns().stream()
        .map(Column::name)
        .filter(name -> Names.normalize(name).equals(Names.normalize(wanted)))
        .min(Comparator.comparing(name -> !name.equals(wanted)));
  }

  /** What a tenant column refers to holds a tenant too: each sees only its own row there. */
  private void findTableOfTenants(List<Table> tables) {
    for (var table : tables) {
      for (var key : table.foreignKeys()) {
        int place = key.columns().indexOf(findColumn(table).orElse(""));
        if (place >= 0) {
          columns.putIfAbsent(key.target(), key.targetColumns().get(place));
        }
      }
    }
    for (var table : tables) {
      if (pointerTo(table).equals(Names.normalize(wanted))) {
        table.column("id").ifPresent(id -> columns.putIfAbsent(table.tableName(), id.name()));
      }
    }
  }

  /** Takes the shortest paths, and a foreign key that may be null only where no other will do. */
  private void findPaths(List<Reference> references) {
    while (true) {
      var steps = references.stream().filter(this::extendsPaths).toList();
      if (steps.isEmpty()) {
        return;
      }
      var required = steps.stream().filter(Reference::isRequired).toList();
      (required.isEmpty() ? steps : required)
          .forEach(step -> paths.putIfAbsent(step.from().tableName(), step));
    }
  }

  private boolean extendsPaths(Reference step) {
    var from = step.from().tableName();
    var reached = Set.copyOf(step.key().targetColumns());
    // The loader takes a key that is only the tenant for one that repeats, unless it is joined on.
    boolean besideKey =
        column(step.to())
            .filter(tenant -> !reached.contains(tenant) && step.to().isUniqueWithin(Set.of(tenant)))
            .isPresent();
    return !columns.containsKey(from)
        && !paths.containsKey(from)
        && hasKnownTenant(step.to())
        && step.to().isUniqueWithin(reached)
        && !besideKey;
  }

  /** The normalized name of a column that points to {@code table} by convention. */
  private static String pointerTo(Table table) {
    return Names.normalize(Words.thing(table).snake()) + "id";
  }
}
