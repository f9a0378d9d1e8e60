package dev.foundgine.postgres.sql;

import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Layout;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import dev.foundgine.model.Type;
import dev.foundgine.plan.Plan;
import dev.foundgine.postgres.catalog.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes the query for the rows of one level, and those of the levels below it. Each is a relation
 * of its own, tied to the one above by keys, so no row is ever multiplied.
 */
final class LevelSql {
  private static final Set<String> PLAIN_KEYS =
      Set.of(Sql.INT4, Sql.INT8, Sql.TEXT, "uuid", "date");
  private static final String KEY = "\"#key\"";

  /** What every level of a statement shares. */
  record Shared(
      Schema schema,
      Parameters parameters,
      ExpressionSql expressions,
      Limits limits,
      List<LevelSql> levels) {}

  /**
   * A column of the level's relation that is fetched.
   *
   * @param origin the expression that the relation has in that column
   */
  record Fetched(Wire wire, Expr value, Sql origin) {}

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
   * @param parents what to read the parents from, unless {@code condition} replaces the link
   */
  record Tie(int parentKey, int key, @Nullable String parents, @Nullable String condition) {}

  LevelSql(Shared shared, Layout layout) {
    this.shared = shared;
    this.expressions = shared.expressions();
    this.rows = new RowsSql(expressions);
    this.layout = layout;
    this.name = "r" + shared.levels().size();
    shared.levels().add(this);
    rows.select(layout.level()); // Defines the columns of its groups and windows.
    layout
        .columns()
        .forEach(
            value ->
                fetched.add(
                    sharingASubquery(value).orElseGet(() -> fetched(fetchable(value), value))));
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
          ? page.then("OFFSET", List.of(shared.parameters().number("offset", Arguments::offset)))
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
                    column(fetchable(sort.value()).text())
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

  /** A nested level: one row more than a whole answer may have, so that too many are noticed. */
  Select nested() {
    var level = layout.level();
    var tied = tie();
    var most = List.of(String.valueOf(shared.limits().get(Limit.TOTAL_ROWS) + 1L));
    var condition = tied.condition();
    if (condition != null) {
      var scan = level.scan();
      var unlinked =
          new Scan(scan.source(), Logic.TRUE, scan.constraint(), scan.joins(), scan.filter());
      return ordered(
              expressions
                  .scans()
                  .select(
                      shared.schema().leadsAnIndex(linkedColumn())
                          ? ScanSql.withTenantOpaque(unlinked)
                          : unlinked)
                  .where(condition))
          .then("LIMIT", most);
    }
    var parents = Objects.requireNonNull(tied.parents());
    var limit = level.limit();
    if (limit == null) {
      return ordered(rows.select(level).besides(parents)).then("LIMIT", most);
    }
    var each =
        ordered(rows.select(level)).then("LIMIT", List.of(shared.parameters().of(limit).text()));
    return new Select("LATERAL " + each.as("each"))
        .besides(parents)
        .column("each.*")
        .then("LIMIT", most);
  }

  /** Whether keys and indexes alone lead to its rows and those below, with no choice of a way. */
  boolean suitsOnePlan() {
    var level = layout.level();
    return level.rows() instanceof Scan scan
        && !Rewriter.contains(scan.filter(), Expr.Exists.class::isInstance)
        && (tie == null
            ? expressions.scans().isPinned(scan)
            : tie.condition() != null
                && shared.schema().isIndexed(linkedColumn())
                && scan.filter().equals(Logic.TRUE))
        && children.stream().allMatch(LevelSql::suitsOnePlan);
  }

  private Expr.Column linkedColumn() {
    return expressions.scans().equalities(layout.level().scan().link()).getFirst().theirs();
  }

  private Tie tie(LevelSql child) {
    var level = child.layout.level();
    var parent = layout.level().scan().source();
    var parentRows = name + (shared.levels().getFirst().equals(this) ? " LIMIT " + pageRows() : "");
    var link = expressions.scans().equalities(level.scan().link());
    if (level.limit() == null
        && link.size() == 1
        && link.getFirst() instanceof ScanSql.Equality(var theirs, var mine)
        && isPlainKey(theirs, mine)) {
      var key = expressions.value(mine);
      var keys = "SELECT " + column(key.text()) + "::" + key.type() + " FROM " + parentRows;
      // An array of keys is quickest through an index; without one, only IN can hash them.
      var test =
          shared.schema().isIndexed(theirs) ? " = ANY(ARRAY(" + keys + "))" : " IN (" + keys + ")";
      return new Tie(
          fetch(key, mine),
          child.fetch(expressions.value(theirs), theirs),
          null,
          expressions.value(theirs) + test);
    }
    // The parent's columns stand in for it under its alias, and their text is the key: Java could
    // not tell which values PostgreSQL takes for equal.
    var read = new LinkedHashMap<String, String>();
    Rewriter.visit(
        level.scan().link(),
        node -> {
          if (node instanceof Expr.Column column && column.source() == parent) {
            read.put(expressions.reference(column), Table.quote(column.field().column()));
          }
        });
    var key =
        new Sql("ROW(" + String.join(", ", read.keySet()) + ")::text COLLATE \"C\"", Sql.TEXT);
    var parents =
        new Select("(SELECT * FROM " + parentRows + ") page")
            .column("DISTINCT ON (1) " + column(key.text()), KEY);
    read.forEach((reference, stored) -> parents.column(column(reference), stored));
    var alias = expressions.scans().alias(parent);
    var text = new Expr.Constant(null, Type.TEXT);
    return new Tie(
        fetch(key, text),
        child.fetch(new Sql(alias + "." + KEY, Sql.TEXT), text),
        parents.as(alias),
        null);
  }

  private boolean isPlainKey(Expr.Column theirs, Expr.Column mine) {
    return PLAIN_KEYS.contains(expressions.value(theirs).type())
        && shared.schema().column(theirs).collation() == null
        && shared.schema().column(mine).collation() == null;
  }

  /** A json column is fetched as it was written, which jsonb would normalize. */
  private Sql fetchable(Expr value) {
    return value instanceof Expr.Column column && value.type().is(Type.Kind.JSON)
        ? new Sql(expressions.reference(column), "json")
        : expressions.value(value);
  }

  /** Aggregates over the same rows are taken in one pass, and come out as one array of texts. */
  private Optional<Fetched> sharingASubquery(Expr value) {
    if (!(ExpressionSql.unwrap(value) instanceof Expr.Subquery subquery)) {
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
    return shared.parameters().number("rows", Arguments::pageRows);
  }
}
