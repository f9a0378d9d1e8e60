package dev.foundgine.postgres.draft;

import dev.foundgine.model.TableName;
import dev.foundgine.modelfile.edit.YamlText;
import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.postgres.catalog.Table.Trait;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The tables and foreign keys that go into a draft, and why the others do not. */
final class Selection {
  private static final String OWN_SCHEMA = "foundgine";

  private final Map<TableName, Table> tables = new LinkedHashMap<>();
  private final List<String> skipped = new ArrayList<>();
  private final Catalog catalog;
  private final Set<String> closedSchemas = new LinkedHashSet<>();

  /** Takes every schema if {@code schemas} is empty. */
  Selection(Catalog catalog, List<String> schemas) {
    this.catalog = catalog;
    var known = catalog.tables().stream().map(Table::schema).distinct().toList();
    var wanted = schemas.isEmpty() ? known : schemas.stream().map(s -> schema(s, known)).toList();
    var inSchemas = catalog.tables().stream().filter(t -> wanted.contains(t.schema())).toList();
    var partitions = inSchemas.stream().filter(table -> table.is(Trait.PARTITION)).toList();
    if (!partitions.isEmpty()) {
      skip(
          Names.list(partitions.stream().map(Table::toString).toList()),
          "a partition is read through its table");
    }
    inSchemas.stream()
        .filter(table -> !table.is(Trait.PARTITION))
        .forEach(table -> tables.put(table.tableName(), table));
    drop(this::obstacle);
  }

  /** Takes a schema's exact name, or its spelling in SQL. */
  private static String schema(String given, List<String> known) {
    return known.contains(given)
        ? given
        : TableName.parse(given)
            .map(TableName::name)
            .filter(known::contains)
            .orElseThrow(
                () ->
                    new DraftException(
                        "The database has no schema %s with a table in it. %s"
                            .formatted(Names.quote(given), Names.suggest(given, known))));
  }

  private Optional<String> obstacle(Table table) {
    if (table.schema().equals(OWN_SCHEMA)) {
      return Optional.of("it is Foundgine's own");
    }
    if (table.is(Trait.OF_EXTENSION)) {
      return Optional.of("it belongs to an extension");
    }
    if (table.columns().isEmpty()) {
      return Optional.of("it has no columns");
    }
    if (!table.is(Trait.REACHABLE)) {
      closedSchemas.add(table.schema());
      return Optional.of(catalog.user() + " has no USAGE privilege on its schema");
    }
    if (table.columns().stream().noneMatch(Column::readable)) {
      closedSchemas.add(table.schema());
      return Optional.of(noSelect());
    }
    return table.is(Trait.UNPOPULATED)
        ? Optional.of("the materialized view is not populated; REFRESH it first")
        : Optional.empty();
  }

  /** Leaves out each table for which there is a reason to. */
  void drop(Function<Table, Optional<String>> reasons) {
    for (var table : tables()) {
      reasons
          .apply(table)
          .ifPresent(
              reason -> {
                tables.remove(table.tableName());
                skip(table.toString(), reason);
              });
    }
  }

  List<Table> tables() {
    return List.copyOf(tables.values());
  }

  /** The foreign keys between the selected tables that a model can follow. */
  List<Reference> references() {
    return tables.values().stream()
        .flatMap(
            table ->
                table.foreignKeys().stream()
                    .filter(key -> obstacle(table, key).isEmpty())
                    .flatMap(key -> reference(table, key).stream()))
        .toList();
  }

  /** The references between the selected tables that only their columns' names declare. */
  List<Reference> likelyReferences() {
    // Of the whole catalog, or a namesake would stand in for a table that is left out.
    var pointers = new Pointers(catalog.tables());
    return tables.values().stream()
        .flatMap(pointers::likelyReferences)
        .filter(likely -> obstacle(likely.from(), likely.key()).isEmpty())
        .toList();
  }

  /** Why there is nothing to draft, and what to do about it. */
  String whyEmpty() {
    if (skipped.isEmpty()) {
      return "The database has no tables or views. Check that the URL names the right one.";
    }
    var grants =
        closedSchemas.stream()
            .map(
                schema ->
                    "%s GRANT SELECT ON ALL TABLES IN SCHEMA %s TO %s;"
                        .formatted(
                            catalog.grantOfUsage(schema),
                            Table.quote(schema),
                            Table.quote(catalog.user())))
            .map(YamlText::visible)
            .toList();
    return "No table can be drafted.\n  "
        + String.join("\n  ", skipped)
        + (grants.isEmpty()
            ? ""
            : "\nTo let the user read a schema, run:\n  " + String.join("\n  ", grants));
  }

  /** What is left out and why, a line each. */
  List<String> skipped() {
    var lines = new ArrayList<>(skipped);
    for (var table : tables.values()) {
      var hidden = table.columns().stream().filter(c -> !c.readable()).map(Column::name).toList();
      if (!hidden.isEmpty()) {
        lines.add(line("%s (%s)".formatted(table, Names.list(hidden)), noSelect()));
      }
      for (var key : table.foreignKeys()) {
        var what = "the foreign key %s (%s)".formatted(table, Names.list(key.columns()));
        obstacle(table, key).ifPresent(reason -> lines.add(line(what, reason)));
      }
    }
    return lines;
  }

  private Optional<String> obstacle(Table table, Table.ForeignKey key) {
    return reference(table, key)
        .map(Reference::obstacle)
        .orElse(Optional.of(key.target() + " is not in the draft"));
  }

  private Optional<Reference> reference(Table table, Table.ForeignKey key) {
    return Optional.ofNullable(tables.get(key.target())).map(to -> new Reference(table, key, to));
  }

  private String noSelect() {
    return catalog.user() + " has no SELECT privilege";
  }

  private void skip(String what, String reason) {
    skipped.add(line(what, reason));
  }

  private static String line(String what, String reason) {
    return YamlText.visible(what + ": " + reason + ".");
  }
}
