package dev.foundgine.postgres.sql;

import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Layout;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.model.Type;
import dev.foundgine.plan.Plan;
import dev.foundgine.postgres.catalog.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes the query for the rows of one level, and those of the levels below it. Each is a relation
 * of its own, tied to the one above by keys, so no row is ever multiplied.
 */
final class LevelSql {

  private static final String KEY = "\"#key\"";

  /** What every level of a statement shares. */
  record Shared(
      Schema schema, Parameters parameters, ExpressionSql expressions, List<LevelSql> levels) {}

  /**
   * A column of the level's relation that is fetched.
   *
   * @param origin the expression that the relation has in that column
   */
  record Fetched(Wire wire, Expr value, Sql origin) {
    /**
     * A number of declared precision is short, and measuring it would mean writing it out twice.
     */
    boolean canBeLong(Schema schema) {
      return wire.sized()
          && !(value.type().isNumber()
              && schema
                  .columnOf(value)
                  .filter(column -> column.length() > 0 && column.length() < 40)
                  .isPresent());
    }
  }

  private final Shared shared;
  private final ExpressionSql expressions;
  private final RowsSql rows;
  private final Layout layout;
  private final String name;
  private final Map<String, String> columns = new LinkedHashMap<>();
  private final List<Fetched> fetched = new ArrayList<>();
  private final List<LevelSql> children = new ArrayList<>();
  private @Nullable Tie tie;

  /**
   * How a level hangs on the one above.
   *
   * @param parentKey the fetched column of the parent that equals {@code key}, the child's own
   * @param byCondition whether the way to the parents is a condition that replaces the link, rather
   *     than something to read them from
   * @param fromRows that way, where the level above is a relation of rows
   * @param fromArray the same where it is one row of arrays; null if that would not do
   */
  record Tie(
      int parentKey, int key, boolean byCondition, String fromRows, @Nullable String fromArray) {}

  LevelSql(Shared shared, Layout layout) {
    this.shared = shared;
    this.expressions = shared.expressions();
    this.rows = new RowsSql(expressions);
    this.layout = layout;
    this.name = "r" + shared.levels().size();
    shared.levels().add(this);
    rows.define(layout.level());
    layout
        .columns()
        .forEach(
            value ->
                fetched.add(
                    sharingASubquery(value)
                        .orElseGet(() -> fetched(expressions.fetchable(value), value))));
    for (var nested : layout.nested()) {
      var child = new LevelSql(shared, nested);
      child.tie = tie(child);
      children.add(child);
    }
  }

  String name() {
    return name;
  }

  Layout layout() {
    return layout;
  }

  /** The layout's columns, and after them the keys that tie it to other levels. */
  List<Fetched> fetched() {
    return fetched;
  }

  List<Wire> wires() {
    return fetched.stream().map(Fetched::wire).toList();
  }

  /** The name of a fetched column's array. */
  static String arrayColumn(int index) {
    return "a" + index;
  }

  List<LevelSql> children() {
    return children;
  }

  Tie tie() {
    return Objects.requireNonNull(tie);
  }

  /** The top level: one row more than a page, so that it is known whether another follows. */
  Select top(ExecutionIR ir, boolean atMostOneRow) {
    var level = layout.level();
    if (atMostOneRow) {
      return withColumns(rows.select(level));
    }
    var limit = List.of(pageRows() + " + 1");
    if (ir.position().isEmpty()) {
      var page = ordered(rows.select(level)).then("LIMIT", limit);
      return ir.plan().paging() == Plan.Paging.OFFSET
          ? page.then("OFFSET", List.of(shared.parameters().count("offset", Arguments::offset)))
          : page;
    }
    var guard = expressions.condition(ir.plan().seekGuard());
    var stretches =
        new SeekSql(expressions, shared.schema(), level.order(), ir.position())
            .stretches().stream()
                .map(
                    seek ->
                        ordered(
                                rows.select(level)
                                    .where(
                                        guard.equals("true")
                                            ? seek
                                            : "CASE WHEN " + guard + " THEN " + seek + " END"))
                            .then("LIMIT", limit))
                .toList();
    if (stretches.size() == 1) {
      return stretches.getFirst();
    }
    var order =
        level.order().stream()
            .map(
                sort ->
                    column(expressions.fetchable(sort.value()).text())
                        + RowsSql.direction(sort, expressions::isNeverNull))
            .toList();
    var stacked =
        stretches.stream()
            .map(stretch -> "(" + stretch + ")")
            .collect(Collectors.joining(" UNION ALL "));
    return new Select("(" + stacked + ") stretches")
        .column("*")
        .then("ORDER BY", order)
        .then("LIMIT", limit);
  }

  /**
   * A nested level: one row more than {@code mostRows}, so that too many are noticed.
   *
   * @param parents one of its tie's ways to the level above
   */
  Select nested(String parents, long mostRows) {
    var level = layout.level();
    var most = List.of(String.valueOf(mostRows + 1));
    if (tie().byCondition()) {
      var unlinked = level.scan().withLink(Logic.TRUE);
      return ordered(
              expressions
                  .scans()
                  .select(
                      shared.schema().leadsAnIndex(linkedColumn())
                          ? ScanSql.withTenantOpaque(unlinked)
                          : unlinked)
                  .where(parents))
          .then("LIMIT", most);
    }

    var limit = level.limit();
    if (limit == null) {
      return ordered(rows.select(level).besides(parents)).then("LIMIT", most);
    }
    var count = shared.parameters().count(limit);
    if (level.scan().link() instanceof Expr.Link link
        && shared.schema().lacksAnIndex(link)
        && !level.order().isEmpty()
        && level.order().stream().noneMatch(RowsSql::isOnlyForTies)) {
      return firstOfEachInOnePass(parents, count).then("LIMIT", most);
    }
    var each = ordered(rows.select(level)).then("LIMIT", List.of(count));
    return new Select("LATERAL " + each.as("each"))
        .besides(parents)
        .column("each.*")
        .then("LIMIT", most);
  }

  /** Where each parent's first rows would each take a read of the whole table. */
  private Select firstOfEachInOnePass(String parents, String count) {
    var all = withColumns(rows.select(layout.level()).besides(parents));
    var order = String.join(", ", rows.order(all, layout.level().order()));
    all.column(
        "row_number() OVER (PARTITION BY %s ORDER BY %s)"
            .formatted(fetched.get(tie().key()).origin(), order),
        "place");
    return new Select(all.as("each"))
        .column("*")
        .where("place <= " + count)
        .then("ORDER BY", List.of("place"));
  }

  /** Whether keys and indexes alone lead to its rows and those below, with no choice of a way. */
  boolean suitsOnePlan() {
    var level = layout.level();
    return level.rows() instanceof Scan scan
        && !Rewriter.contains(scan.filter(), Expr.Exists.class::isInstance)
        && (tie == null
            ? expressions.scans().isPinned(scan)
            : tie.byCondition()
                && shared.schema().isIndexed(linkedColumn())
                && scan.filter().equals(Logic.TRUE))
        && children.stream().allMatch(LevelSql::suitsOnePlan);
  }

  private Expr.Column linkedColumn() {
    return expressions.scans().equalities(layout.level().scan().link()).getFirst().theirs();
  }

  private Tie tie(LevelSql child) {
    var level = child.layout.level();
    var link = expressions.scans().equalities(level.scan().link());
    if (level.limit() == null && expressions.scans().isPlain(link)) {
      return tieByCondition(child, link.getFirst().theirs(), link.getFirst().mine());
    }
    return tieByParents(child);
  }

  private Tie tieByCondition(LevelSql child, Expr.Column theirs, Expr.Column mine) {
    var key = expressions.value(mine);
    var childKey = expressions.value(theirs);
    int parentKey = fetch(key, mine);
    var keys = "SELECT " + column(key.text()) + "::" + key.type() + " FROM " + parentRows();
    // An array of keys is quickest through an index; without one, only IN can hash them.
    boolean indexed = shared.schema().isIndexed(theirs);
    return new Tie(
        parentKey,
        child.fetch(childKey, theirs),
        true,
        childKey + (indexed ? " = ANY(ARRAY(" + keys + "))" : " IN (" + keys + ")"),
        indexed ? childKey + " = ANY(" + parentArray(parentKey) + ")" : null);
  }

  /** The parent's columns stand in for it under its alias. */
  private Tie tieByParents(LevelSql child) {
    var parent = layout.level().scan().source();
    var linked = new LinkedHashSet<Expr.Column>();
    Rewriter.visit(
        child.layout.level().scan().link(),
        node -> {
          if (node instanceof Expr.Column column && column.source() == parent) {
            linked.add(column);
          }
        });
    var read = new LinkedHashMap<String, String>();
    linked.forEach(
        column -> read.put(expressions.reference(column), Table.quote(column.field().column())));
    // But for a plain key, Java could not tell which values PostgreSQL takes for equal.
    boolean plain = linked.size() == 1 && expressions.scans().isPlainKey(linked.getFirst());
    var value = plain ? linked.getFirst() : new Expr.Constant(null, Type.TEXT);
    var key =
        plain
            ? expressions.value(value)
            : new Sql(
                "ROW(" + String.join(", ", read.keySet()) + ")::text COLLATE \"C\"", Sql.TEXT);
    int parentKey = fetch(key, value);
    var fromRows =
        new Select("(SELECT * FROM " + parentRows() + ") page")
            .column("DISTINCT ON (1) " + column(key.text()), KEY);
    read.forEach((reference, stored) -> fromRows.column(column(reference), stored));
    var alias = expressions.scans().alias(parent);
    return new Tie(
        parentKey,
        child.fetch(key.withText(alias + "." + KEY), value),
        false,
        fromRows.as(alias),
        plain
            ? new Select("unnest(" + parentArray(parentKey) + ") parent")
                .distinct()
                .column("parent", KEY)
                .column("parent", read.firstEntry().getValue())
                .as(alias)
            : null);
  }

  /** The top level's last row only shows that another page follows. */
  private String parentRows() {
    return name + (isTop() ? " LIMIT " + pageRows() : "");
  }

  private String parentArray(int column) {
    return name + "." + arrayColumn(column) + (isTop() ? "[:" + pageRows() + "]" : "");
  }

  private boolean isTop() {
    return shared.levels().getFirst().equals(this);
  }

  /** Aggregates over the same rows are taken in one pass, and come out as one array of texts. */
  private Optional<Fetched> sharingASubquery(Expr value) {
    if (!(ExpressionSql.unwrap(value) instanceof Expr.Subquery subquery)
        || expressions.rollups().value(subquery).isPresent()) {
      return Optional.empty();
    }
    var sharing =
        layout.columns().stream()
            .map(ExpressionSql::unwrap)
            .filter(
                other -> other instanceof Expr.Subquery each && each.scan().equals(subquery.scan()))
            .distinct()
            .toList();
    if (sharing.size() == 1
        || layout.level().order().stream()
            .anyMatch(sort -> sharing.contains(ExpressionSql.unwrap(sort.value())))) {
      return Optional.empty();
    }
    var rowsOfAll = expressions.scans().select(subquery.scan());
    var aggregates =
        sharing.stream()
            .map(each -> expressions.value(((Expr.Subquery) each).aggregate()))
            .toList();
    if (aggregates.stream().anyMatch(aggregate -> aggregate.own() != null)) {
      return Optional.empty();
    }
    var all =
        rowsOfAll.column(
            aggregates.stream()
                .map(aggregate -> "(" + aggregate + ")::text")
                .collect(Collectors.joining(", ", "ARRAY[", "]")));
    var own = aggregates.get(sharing.indexOf(subquery));
    var item = own.withText(column("(" + all + ")") + "[" + (sharing.indexOf(subquery) + 1) + "]");
    return Optional.of(new Fetched(Wire.of(item, value.type()), value, own));
  }

  private Fetched fetched(Sql sql, Expr value) {
    return new Fetched(Wire.of(sql.withText(column(sql.text())), value.type()), value, sql);
  }

  /** The place of a key among the fetched columns, to which it is added if it is not one yet. */
  private int fetch(Sql key, Expr value) {
    var wanted = fetched(key, value);
    if (!fetched.contains(wanted)) {
      fetched.add(wanted);
    }
    return fetched.indexOf(wanted);
  }

  private String column(String expression) {
    return columns.computeIfAbsent(expression, added -> "c" + columns.size());
  }

  private Select withColumns(Select select) {
    columns.forEach(select::column);
    return select;
  }

  private Select ordered(Select select) {
    return withColumns(select).then("ORDER BY", rows.order(select, layout.level().order()));
  }

  private String pageRows() {
    return shared.parameters().count("rows", Arguments::pageRows);
  }
}
