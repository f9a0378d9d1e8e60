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
import java.util.function.Predicate;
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
 * @param rowSecured the entities whose tables are under row-level security
 * @param undeclared the fields that look like references, and have no foreign key
 */
public record Draft(
    String text,
    List<String> entities,
    List<String> skipped,
    List<String> sensitive,
    List<String> shared,
    List<String> rowSecured,
    List<String> undeclared) {

  /** The name of the JSON Schema's file, which a draft expects beside it. */
  public static final String SCHEMA_FILE = "foundgine.schema.json";

  /** The role that reads every entity. */
  public static final String ROLE = "reader";

  /** Drafts a model whose relationships all come from foreign keys. */
  public static Draft of(Catalog catalog, List<String> schemas, @Nullable String tenantColumn) {
    return of(catalog, schemas, tenantColumn, false);
  }

  /**
   * Drafts a model.
   *
   * @param schemas those to draft; empty for all
   * @param tenantColumn the column that says whose a row is; null for a model without tenants
   * @param guess whether the {@link #undeclared} become relationships. No tenant rests on one.
   * @throws DraftException if a schema or the column is not there, or no table can be drafted
   */
  public static Draft of(
      Catalog catalog, List<String> schemas, @Nullable String tenantColumn, boolean guess) {
    var selection = new Selection(catalog, schemas);
    var secrets = new Secrets(catalog);
    var tenants =
        tenantColumn == null
            ? null
            : new Tenants(tenantColumn, catalog, selection.references(), secrets);
    if (tenants != null) {
      selection.drop(tenants::obstacle);
    }
    if (selection.tables().isEmpty()) {
      throw new DraftException(selection.whyEmpty());
    }
    var names = entityNames(selection.tables());
    var sketches = new LinkedHashMap<TableName, Sketch>();
    for (var table : selection.tables()) {
      var column = tenants == null ? null : tenants.column(table).orElse(null);
      var name = requireNonNull(names.get(table.tableName()));
      sketches.put(table.tableName(), new Sketch(name, table, column, secrets.of(table)));
    }
    var likely = selection.likelyReferences();
    var references = new ArrayList<>(selection.references());
    if (guess) {
      references.addAll(likely);
    }
    Relationships.add(sketches, references, tenants);

    var all = List.copyOf(sketches.values());
    var skipped = selection.skipped();
    return new Draft(
        new DraftWriter(tenants != null).write(all, skipped),
        all.stream().map(sketch -> sketch.name).toList(),
        skipped,
        all.stream().flatMap(s -> s.secrets.stream().map(column -> s.path(column.name()))).toList(),
        names(all, s -> tenants != null && s.tenantColumn == null && s.tenantVia == null),
        names(all, s -> s.table.is(Table.Trait.ROW_SECURED)),
        likely.stream()
            .map(
                r ->
                    requireNonNull(sketches.get(r.from().tableName()))
                        .path(r.key().columns().getFirst()))
            .toList());
  }

  private static List<String> names(List<Sketch> sketches, Predicate<Sketch> wanted) {
    return sketches.stream().filter(wanted).map(sketch -> sketch.name).toList();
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
