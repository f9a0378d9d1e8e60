package dev.foundgine.postgres.sql;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Source;
import dev.foundgine.model.Member;
import dev.foundgine.postgres.catalog.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes scans: what is read, what is joined to it, and the conditions on both. */
final class ScanSql {
  private static final Set<String> PLAIN_KEYS =
      Set.of(Sql.INT4, Sql.INT8, Sql.TEXT, "uuid", "date");

  private final Schema schema;
  private final ExpressionSql expressions;
  private final Map<Source, String> aliases = new HashMap<>();
  private final Set<Source> joined = new HashSet<>();

  /** One equality of a link: a column of the rows that it reaches, and one of where it starts. */
  record Equality(Expr.Column theirs, Expr.Column mine) {}

  ScanSql(Schema schema, ExpressionSql expressions) {
    this.schema = schema;
    this.expressions = expressions;
  }

  String alias(Source source) {
    return aliases.computeIfAbsent(source, added -> "t" + aliases.size());
  }

  /** Whether a row may have no row of {@code source} at all. */
  boolean isJoined(Source source) {
    return joined.contains(source);
  }

  /** The equalities of {@code link} if it has nothing else, and each is of one type; else none. */
  List<Equality> equalities(Expr link) {
    var equalities = columnsCompared(link);
    for (var each : equalities) {
      if (!expressions.value(each.theirs()).type().equals(expressions.value(each.mine()).type())) {
        return List.of();
      }
    }
    return equalities;
  }

  /** The same, of whatever types. */
  static List<Equality> columnsCompared(Expr link) {
    var equalities = new ArrayList<Equality>();
    for (var part :
        link instanceof Expr.Link direct ? Logic.conjuncts(direct.condition()) : List.of(link)) {
      if (!(part instanceof Expr.Apply(var operator, var operands, var type)
          && operator == Operator.MATCHES
          && operands.getFirst() instanceof Expr.Column theirs
          && operands.getLast() instanceof Expr.Column mine)) {
        return List.of();
      }
      equalities.add(new Equality(theirs, mine));
    }
    return equalities;
  }

  /** Whether a link is one equality of plain keys. */
  boolean isPlain(List<Equality> link) {
    return link.size() == 1
        && isPlainKey(link.getFirst().theirs())
        && isPlainKey(link.getFirst().mine());
  }

  /** Whether two of its values are equal in Java exactly when they are in PostgreSQL. */
  boolean isPlainKey(Expr.Column column) {
    return PLAIN_KEYS.contains(expressions.value(column).type())
        && schema.column(column).collation() == null;
  }

  /** The rows of {@code scan}, with nothing selected yet. */
  Select select(Scan scan) {
    return selectFor(List.of(), scan);
  }

  /**
   * The same once for each value of {@code starts}, columns of its first hop, as k0, k1 and so on.
   */
  Select selectFor(List<Expr.Column> starts, Scan scan) {
    var select = new Select(table(scan.source()) + joinedTo(scan));
    var link = scan.link();
    var startValues = starts.stream().map(start -> expressions.value(start).text()).toList();
    if (link instanceof Expr.Exists(var between) && !equalities(between.filter()).isEmpty()) {
      // From the rows between, rather than trying every row at the far end against them.
      var far = equalities(between.filter());
      var keys = far.stream().map(Equality::mine).toList();
      var way =
          select(
              between.withFilter(
                  Logic.and(
                      keys.stream()
                          .map(key -> Logic.not(Expr.test(Operator.IS_NULL, key)))
                          .toList())));
      if (starts.isEmpty() && isPlain(far) && schema.isIndexed(far.getFirst().theirs())) {
        // The index passes over repeated keys.
        select.where(
            expressions.value(far.getFirst().theirs())
                + " = ANY(ARRAY("
                + way.column(expressions.value(keys.getFirst()))
                + "))");
        link = Logic.TRUE;
      } else {
        keys.stream().map(expressions::reference).distinct().forEach(way::column);
        var alias = alias(keys.getFirst().source());
        var carried = new ArrayList<String>();
        for (var start : startValues) {
          var name = Table.quote("#k" + carried.size());
          way.column(start, name);
          carried.add(alias + "." + name);
        }
        startValues = carried;
        select.besides("LATERAL " + way.distinct().as(alias));
        link = between.filter();
      }
    }
    for (int i = 0; i < starts.size(); i++) {
      select.column(startValues.get(i), "k" + i);
    }
    Logic.conjuncts(Logic.and(link, constraint(scan), guardedFilter(scan)))
        .forEach(part -> select.where(expressions.condition(part)));
    return select;
  }

  /**
   * The plan guards what a request computes. Only here is it known that a mere read can fail too.
   */
  private Expr guardedFilter(Scan scan) {
    return scan.guarded(
        scan.filter(), part -> Rewriter.contains(part, node -> canFailOnARowOf(scan, node)));
  }

  private boolean canFailOnARowOf(Scan scan, Expr node) {
    return node instanceof Expr.Column column
        ? schema.canFailToConvert(column)
            && (column.source() == scan.source()
                || scan.joins().stream().anyMatch(join -> join.source() == column.source()))
        : expressions.comparisons().parsesARow(node);
  }

  String exists(Scan original) {
    var link = equalities(original.link());
    var scan = isPlain(link) ? linkingInnerListsTo(original, link.getFirst()) : original;
    var picked = pickedInstead(scan);
    if (picked.isPresent()) {
      return "(" + expressions.condition(picked.get()) + ")";
    }
    var origin = scan.source().origin();
    if (origin == null
        || !origin.join().many()
        || link.size() != 1
        || !schema.leadsAnIndex(link.getFirst().theirs())) {
      return "EXISTS (" + select(scan) + ")";
    }
    return "EXISTS (" + select(withTenantOpaque(scan)) + ")";
  }

  /** PostgreSQL joins an EXISTS within an EXISTS only if it refers to no row outside both. */
  private Scan linkingInnerListsTo(Scan scan, Equality link) {
    return scan.withFilter(
        Logic.and(
            Logic.conjuncts(scan.filter()).stream().map(part -> relinked(part, link)).toList()));
  }

  private Expr relinked(Expr part, Equality outer) {
    if (ExpressionSql.unwrap(part) instanceof Expr.Exists(var inner)
        && inner.link() instanceof Expr.Link) {
      var hop = equalities(inner.link());
      if (hop.size() == 1 && hop.getFirst().mine().equals(outer.mine())) {
        return new Expr.Exists(
            inner.withLink(Expr.test(Operator.MATCHES, hop.getFirst().theirs(), outer.theirs())));
      }
    }
    return part;
  }

  /** Whether the scan's rows are given by unique keys, so that one plan suits any values. */
  boolean isPinned(Scan scan) {
    return schema
        .table(scan.source())
        .isUniqueWithin(givenColumns(Logic.and(scan.constraint(), scan.filter())));
  }

  /** The scan's constraint, which must not lure the planner away from a key that finds the rows. */
  Expr constraint(Scan scan) {
    return schema.table(scan.source()).isUniqueWithin(givenColumns(scan.filter()))
        ? withTenantOpaque(scan).constraint()
        : scan.constraint();
  }

  /**
   * For rows that are reached by a key, and so are of the tenant already. Shown that test, the
   * planner would take it to rule most of them out, and might read the whole tenant instead.
   */
  static Scan withTenantOpaque(Scan scan) {
    var parts =
        Logic.conjuncts(scan.constraint()).stream()
            .map(
                part ->
                    isTenantTest(part)
                        ? Expr.test(Operator.IF, part, Logic.TRUE, Logic.FALSE)
                        : part);
    return scan.withConstraint(Logic.and(parts.toList()));
  }

  /**
   * The columns that {@code condition} holds to one value or a list, in a form that an index
   * serves.
   */
  private Set<String> givenColumns(Expr condition) {
    var given = new HashSet<String>();
    for (var part : Logic.conjuncts(condition)) {
      if (ExpressionSql.unwrap(part) instanceof Expr.Apply(var operator, var operands, var type)
          && Set.of(Operator.MATCHES, Operator.IN, Operator.ROW_IN).contains(operator)
          && operands.getLast() instanceof Expr.Param) {
        operands.stream()
            .filter(Expr.Column.class::isInstance)
            .map(Expr.Column.class::cast)
            .filter(schema::comparesAsStored)
            .forEach(column -> given.add(column.field().column()));
      }
    }
    return given;
  }

  /** All that follows the scan's own table in a {@code FROM}. */
  String joinedTo(Scan scan) {
    return expressions.rollups().joinsTo(scan.source()) + joins(scan.joins());
  }

  String joins(List<Scan> joins) {
    var text = new StringBuilder();
    for (var join : joins) {
      var source = join.source();
      if (join.link() instanceof Expr.Link) {
        text.append(" LEFT JOIN ")
            .append(table(source))
            .append(" ON ")
            .append(
                expressions.condition(Logic.and(join.link(), join.constraint(), join.filter())));
      } else {
        // A link through other tables would run once for each pair of rows in an ON clause.
        text.append(" LEFT JOIN LATERAL ")
            .append(withStoredColumns(select(join), source).fenced().as(alias(source)))
            .append(" ON true");
      }
      joined.add(source);
      text.append(expressions.rollups().joinsTo(source));
    }
    return text.toString();
  }

  /** Selects the source's columns under their own names, so that the result can stand in for it. */
  Select withStoredColumns(Select select, Source source) {
    source.entity().members(Member.Stored.class).stream()
        .map(field -> expressions.reference(new Expr.Column(source, field)))
        .distinct()
        .forEach(select::column);
    return select;
  }

  /** A retrieval has just found the picked row, so a reference to it needs no second look at it. */
  Optional<Expr> pickedInstead(Scan scan) {
    var link = equalities(scan.link());
    return link.size() == 1
            && scan.filter()
                instanceof
                Expr.Rule(var source, var purpose, Expr.Apply(var operator, var operands, var type))
            && purpose == Expr.Rule.Purpose.PICKED
            && operands.getFirst().equals(link.getFirst().theirs())
        ? Optional.of(Expr.test(Operator.EQUALS, link.getFirst().mine(), operands.getLast()))
        : Optional.empty();
  }

  static boolean isTenantTest(Expr condition) {
    return condition instanceof Expr.Rule rule
        && rule.purpose() == Expr.Rule.Purpose.TENANT
        && rule.body() instanceof Expr.Apply;
  }

  private String table(Source source) {
    return schema.table(source).sql() + " " + alias(source);
  }
}
