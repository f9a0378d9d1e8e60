package dev.foundgine.postgres.draft;

import static java.util.Objects.requireNonNull;

import dev.foundgine.model.TableName;
import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.syntax.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A first model of a database, for a person to edit.
 *
 * @param text the model file
 * @param entities their names
 * @param skipped what is left out and why, a line each
 * @param sensitive the fields that look like secrets, as {@code Entity.field}
 * @param shared in a model with tenants, the entities that all of them read
 */
public record Draft(
    String text,
    List<String> entities,
    List<String> skipped,
    List<String> sensitive,
    List<String> shared) {

  /** The name of the JSON Schema's file, which a draft expects beside it. */
  public static final String SCHEMA_FILE = "foundgine.schema.json";

  /** The role that reads every entity. */
  public static final String ROLE = "reader";

  /**
   * Drafts a model.
   *
   * @param schemas those to draft; empty for all
   * @param tenantColumn the column that says whose a row is; null for a model without tenants
   * @throws DraftException if a schema or the column is not there, or no table can be drafted
   */
  public static Draft of(Catalog catalog, List<String> schemas, @Nullable String tenantColumn) {
    var selection = new Selection(catalog, schemas);
    var tenants =
        tenantColumn == null ? null : new Tenants(tenantColumn, catalog, selection.references());
    if (tenants != null) {
      selection.drop(tenants::obstacle);
    }
    var skipped = selection.skipped();
    if (selection.tables().isEmpty()) {
      throw new DraftException(
          skipped.isEmpty()
              ? "The database has no tables or views. Check that the URL names the right one."
              : "No table can be drafted.\n  " + String.join("\n  ", skipped));
    }
    var names = entityNames(selection.tables());
    var sketches = new LinkedHashMap<TableName, Sketch>();
    for (var table : selection.tables()) {
      var column = tenants == null ? null : tenants.column(table).orElse(null);
      var name = requireNonNull(names.get(table.tableName()));
      sketches.put(table.tableName(), new Sketch(name, table, column));
    }
    Relationships.add(sketches, selection.references(), tenants);

    var all = List.copyOf(sketches.values());
    return new Draft(
        new DraftWriter(tenants != null).write(all, skipped),
        all.stream().map(sketch -> sketch.name).toList(),
        skipped,
        all.stream()
            .flatMap(
                sketch ->
                    sketch.columns().stream()
                        .filter(Guesses::isSecret)
                        .map(column -> sketch.name + "." + sketch.field(column.name())))
            .toList(),
        all.stream()
            .filter(s -> tenants != null && s.tenantColumn == null && s.tenantVia == null)
            .map(sketch -> sketch.name)
            .toList());
  }

  /** The JSON Schema of model files. */
  public static byte[] schema() {
    try (var json = requireNonNull(Draft.class.getResourceAsStream("/" + SCHEMA_FILE))) {
      return json.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A table whose name others have too takes its schema's as well, unless SQL finds it without. */
  private static Map<TableName, String> entityNames(List<Table> tables) {
    var namesakes = tables.stream().collect(Collectors.groupingBy(Draft::normalizedName));
    var scope = new Scope();
    var names = new HashMap<TableName, String>();
    var qualified = new ArrayList<Table>();
    // Of "Order" and order, the one that needs no quotes keeps the name.
    var inOrder = new ArrayList<>(tables);
    inOrder.sort(Comparator.comparing(table -> !words(table).snake().equals(table.name())));
    for (var table : inOrder) {
      if (table.is(Table.Trait.ON_SEARCH_PATH)
          || requireNonNull(namesakes.get(normalizedName(table))).stream()
              .allMatch(other -> other.schema().equals(table.schema()))) {
        names.put(table.tableName(), scope.claim(words(table).pascal()));
      } else {
        qualified.add(table);
      }
    }
    for (var table : qualified) {
      var name = Words.of(table.schema()).or("schema").then(words(table));
      names.put(table.tableName(), scope.claim(name.pascal()));
    }
    return names;
  }

  private static String normalizedName(Table table) {
    return Names.normalize(words(table).snake());
  }

  private static Words words(Table table) {
    return Words.of(table.name()).or("table");
  }
}
