package dev.foundgine.postgres.draft;

import dev.foundgine.model.TableName;
import dev.foundgine.model.Type.Kind;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.syntax.Names;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks for signs that a table's rows are not for every tenant to read. */
final class Sharing {
  private static final Pattern PRIVATE_THING =
      Pattern.compile(
          """
          (?x) user | account | organi[sz]ation | log | audit | trail | history | event | job | queue | outbox
          | message | backup | archive | blob | file | attachment | upload | image
          """);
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

  /**
   * That the rows of {@code dependent} seem to belong to those of {@code owner}.
   *
   * @param evidence what says so, told of the dependent
   */
  private record Tie(TableName dependent, TableName owner, String evidence) {}

  private final Map<TableName, List<Tie>> tiesByOwner;
  private final Map<TableName, String> objections = new HashMap<>();

  /**
   * Judges every table.
   *
   * @param tables the whole catalog's, since a table may hang off one that is not drafted
   * @param tenanted those whose rows' tenant is known, by a column or a path
   */
  Sharing(List<Table> tables, String tenantColumn, Set<TableName> tenanted, Secrets secrets) {
    this.tenant =
        Names.normalize(Pointers.subject(tenantColumn).map(Words::snake).orElse(tenantColumn));
    this.pointers = new Pointers(tables);
    this.secrets = secrets;
    var ties =
        tables.stream()
            .flatMap(table -> Stream.concat(declaredTies(table), guessedTies(table)))
            .toList();
    this.tiesByOwner = ties.stream().collect(Collectors.groupingBy(Tie::owner));

    var names = tables.stream().map(Table::tableName).toList();
    names.stream()
        .filter(tenanted::contains)
        .forEach(name -> objections.put(name, "it holds tenants' rows"));
    objectToSigns(tables, tenanted);
    spread(names);
    objectToUnused(names, ownersOf(tenanted, ties));
    spread(names);
  }

  /** Why {@code table} should not be shared, if it should not. */
  Optional<String> objection(Table table) {
    return table.isView()
        ? Optional.of("a view without the tenant column may show every tenant's rows")
        : Optional.ofNullable(objections.get(table.tableName()))
            .map(objection -> objection + ", and nothing gives its rows' tenant");
  }

  private static Stream<Tie> declaredTies(Table table) {
    var name = table.tableName();
    var ties = Stream.<Tie>builder();
    for (var key : table.foreignKeys()) {
      ties.add(new Tie(name, key.target(), "it refers to " + key.target()));
      if (table.isUniqueWithin(Set.copyOf(key.columns()))) {
        ties.add(new Tie(key.target(), name, "a row of it is part of one row of " + name));
      }
    }
    return ties.build();
  }

  private Stream<Tie> guessedTies(Table table) {
    return Pointers.undeclared(table)
        .flatMap(
            column ->
                pointers.possibleTargets(column).stream()
                    .map(
                        owner ->
                            new Tie(
                                table.tableName(),
                                owner.tableName(),
                                "its column %s may refer to %s".formatted(column.name(), owner))));
  }

  private List<Tie> tiesTo(TableName owner) {
    return tiesByOwner.getOrDefault(owner, List.of());
  }

  /** All that {@code tables} lead to, in any number of steps. */
  private static Set<TableName> ownersOf(Set<TableName> tables, List<Tie> ties) {
    var reached = new HashSet<>(tables);
    for (boolean grew = true; grew; ) {
      grew =
          reached.addAll(
              ties.stream()
                  .filter(tie -> reached.contains(tie.dependent()))
                  .map(Tie::owner)
                  .toList());
    }
    return reached;
  }

  private void objectToSigns(List<Table> tables, Set<TableName> tenanted) {
    var lookedUp =
        tables.stream()
            .filter(table -> tenanted.contains(table.tableName()))
            .flatMap(table -> table.foreignKeys().stream())
            .map(Table.ForeignKey::target)
            .collect(Collectors.toSet());
    for (var table : tables) {
      if (!table.isView()) {
        sign(table, lookedUp.contains(table.tableName()))
            .ifPresent(sign -> objections.putIfAbsent(table.tableName(), sign));
      }
    }
  }

  /** What only a private table refers to may well be a part of it, as a file is of an upload. */
  private void objectToUnused(List<TableName> tables, Set<TableName> used) {
    for (var name : tables) {
      if (!used.contains(name)
          && tiesTo(name).stream().anyMatch(tie -> objections.containsKey(tie.dependent()))) {
        objections.putIfAbsent(name, "only tables that are left out use it");
      }
    }
  }

  /** Objects to all that hangs off a table that is objected to. */
  private void spread(List<TableName> tables) {
    var owners = new ArrayDeque<>(tables.stream().filter(objections::containsKey).toList());
    while (!owners.isEmpty()) {
      for (var tie : tiesTo(owners.remove())) {
        if (objections.putIfAbsent(tie.dependent(), tie.evidence()) == null) {
          owners.add(tie.dependent());
        }
      }
    }
  }

  /**
   * The first sign that the table shows by itself.
   *
   * @param lookedUp whether tenants' rows have a foreign key to it, which makes its JSON a list's
   *     settings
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
    if (PRIVATE_THING.matcher(endings.getLast()).matches()) {
      return Optional.of("its name suggests people, their files or a record of what they do");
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
