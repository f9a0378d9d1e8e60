package dev.foundgine.postgres.draft;

import dev.foundgine.model.TableName;
import dev.foundgine.model.Type.Kind;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.syntax.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Looks for signs that a table's rows are not for every tenant to read. */
final class Sharing {
  private static final Pattern OF_ACTIVITY =
      Pattern.compile("log|audit|trail|history|event|job|queue|outbox|message|backup|archive");
  private static final Pattern PERSONAL =
      Pattern.compile(
          """
          (?x) .*email(address)? | .*phone(number)? | street.* | address(line)?\\d? | (address)?line1
          | ip(address)? | username | birth(date|day) | dateofbirth
          """);

  /** What the tenant column points to, normalized: "org" for {@code org_id}. */
  private final String tenant;

  private final Pointers pointers;
  private final Secrets secrets;

  /** For each table, those whose rows seem to belong to its own. */
  private final Map<TableName, List<TableName>> dependents = new HashMap<>();

  private final Map<TableName, String> objections = new HashMap<>();

  /**
   * Judges every table.
   *
   * @param tables the whole catalog's, since a table may hang off one that is not drafted
   * @param tenanted those that have a column for their tenant
   */
  Sharing(List<Table> tables, String tenantColumn, Set<TableName> tenanted, Secrets secrets) {
    this.tenant =
        Names.normalize(Pointers.subject(tenantColumn).map(Words::snake).orElse(tenantColumn));
    this.pointers = new Pointers(tables);
    this.secrets = secrets;
    tables.forEach(this::findOwners);
    var ofTenants =
        spread(tables.stream().map(Table::tableName).filter(tenanted::contains).toList());
    var suspects = new LinkedHashMap<TableName, String>();
    for (var table : tables) {
      var name = table.tableName();
      if (!ofTenants.contains(name) && !table.isView()) {
        boolean lookedUp =
            dependents.getOrDefault(name, List.of()).stream().anyMatch(ofTenants::contains);
        sign(table, lookedUp)
            .ifPresent(sign -> suspects.put(name, sign + ", and nothing gives its rows' tenant"));
      }
    }
    objections.putAll(suspects);
    spread(suspects.keySet());
  }

  /** Why {@code table} should not be shared, if it should not. */
  Optional<String> objection(Table table) {
    return table.isView()
        ? Optional.of("a view without the tenant column may show every tenant's rows")
        : Optional.ofNullable(objections.get(table.tableName()));
  }

  private void findOwners(Table table) {
    for (var key : table.foreignKeys()) {
      belongs(table.tableName(), key.target());
      // A row that only one other may refer to is a part of that one.
      if (table.isUniqueWithin(Set.copyOf(key.columns()))) {
        belongs(key.target(), table.tableName());
      }
    }
    Pointers.undeclared(table)
        .flatMap(column -> pointers.possibleTargets(column).stream())
        .forEach(owner -> belongs(table.tableName(), owner.tableName()));
  }

  private void belongs(TableName dependent, TableName owner) {
    dependents.computeIfAbsent(owner, name -> new ArrayList<>()).add(dependent);
  }

  /** Objects to all that hangs off {@code roots}, and returns it with them. */
  private Set<TableName> spread(Collection<TableName> roots) {
    var reached = new HashSet<>(roots);
    var owners = new ArrayDeque<>(roots);
    while (!owners.isEmpty()) {
      var owner = owners.remove();
      for (var dependent : dependents.getOrDefault(owner, List.of())) {
        if (reached.add(dependent)) {
          owners.add(dependent);
          objections.putIfAbsent(
              dependent,
              "its rows seem to belong to those of %s, but no foreign key that can be followed gives their tenant"
                  .formatted(owner));
        }
      }
    }
    return reached;
  }

  /**
   * The first sign that the table shows by itself.
   *
   * @param lookedUp whether tenants' rows refer to it, which makes its JSON a list's settings
   */
  private Optional<String> sign(Table table, boolean lookedUp) {
    var endings = Words.thing(table).endings();
    if (endings.contains(tenant) || endings.getLast().startsWith(tenant)) {
      return Optional.of("it may be the list of tenants");
    }
    if (table.is(Table.Trait.ROW_SECURED)) {
      return Optional.of("it is under row-level security");
    }
    if (table.is(Table.Trait.INHERITED_FROM)) {
      return Optional.of("it shows the rows of the tables that inherit from it");
    }
    if (OF_ACTIVITY.matcher(endings.getLast()).matches()) {
      return Optional.of("its name suggests a record of what tenants do");
    }
    return column(table, this::namesTenant, "seems to name a tenant")
        .or(() -> column(table, secrets.of(table)::contains, "looks like a secret"))
        .or(() -> column(table, Sharing::isPersonal, "looks personal"))
        .or(() -> column(table, c -> pointsAnywhere(table, c), "may point to any tenant's row"))
        .or(() -> column(table, c -> !lookedUp && isPayload(c), "may hold any tenant's data"));
  }

  private static Optional<String> column(Table table, Predicate<Column> test, String sign) {
    return table.columns().stream()
        .filter(test)
        .findFirst()
        .map(column -> "its column " + column.name() + " " + sign);
  }

  private boolean namesTenant(Column column) {
    return Pointers.subject(column.name())
        .orElse(Words.of(column.name()))
        .endings()
        .contains(tenant);
  }

  /** Whether it is a reference, and neither a foreign key nor its name says to what. */
  private boolean pointsAnywhere(Table table, Column column) {
    var name = Words.of(column.name()).snake();
    boolean reference =
        name.matches(".+_((uu)?ids?|by)|owner|author|user")
            || (name.matches(".{3,}id") && ColumnTypes.natural(column).isInteger());
    if (!reference
        || name.matches("parent_?id")
        || Pointers.undeclared(table).noneMatch(column::equals)) {
      return false;
    }
    var targets = pointers.possibleTargets(column);
    return targets.isEmpty() || (!targets.contains(table) && Pointers.isPolymorphic(table, column));
  }

  private static boolean isPersonal(Column column) {
    return ColumnTypes.natural(column).kind() != Kind.BOOL
        && PERSONAL.matcher(Names.normalize(column.name())).matches();
  }

  private static boolean isPayload(Column column) {
    var kind = ColumnTypes.natural(column).kind();
    return kind == Kind.JSON
        || kind == Kind.BYTES
        || Names.normalize(column.name()).matches("payload|args|arguments|body|content");
  }
}
