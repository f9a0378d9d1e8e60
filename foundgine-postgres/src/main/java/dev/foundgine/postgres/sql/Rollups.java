package dev.foundgine.postgres.sql;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Groups;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Source;
import dev.foundgine.model.Role;
import dev.foundgine.postgres.sql.ScanSql.Equality;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Aggregates over a row's lists that are taken for all rows in one pass, and joined to them.
 * PostgreSQL runs a subquery anew for each row, which without an index reads a whole table each
 * time.
 */
final class Rollups {
  private static final Set<Operator> ZERO_OF_NOTHING =
      Set.of(Operator.COUNT, Operator.COUNT_DISTINCT, Operator.SUM);

  private record Rollup(String alias, List<Equality> link, Scan rows, List<Expr> aggregates) {}

  private final Schema schema;
  private final ExpressionSql expressions;
  private final Map<Scan, Rollup> byScan = new LinkedHashMap<>();
  private final Set<Source> beingJoined = new HashSet<>();

  Rollups(Schema schema, ExpressionSql expressions) {
    this.schema = schema;
    this.expressions = expressions;
  }

  /**
   * Chooses those for which one pass cannot be much slower: one row alone would read the same
   * tables whole, or every row that matches needs its value. A page with indexes to follow may end
   * long before that, but totals cannot. Call it before any SQL is written.
   */
  void choose(Level top, Role role) {
    var everyRowNeeds = new HashSet<Expr.Subquery>();
    eachSubquery(top.withOutputs(List.of()), role, everyRowNeeds::add);
    eachSubquery(
        top,
        role,
        subquery -> {
          var scan = subquery.scan();
          var link = keys(firstHop(scan), role);
          var unindexed = lists(scan).map(schema::lacksAnIndex).toList();
          if (unindexed.isEmpty() || link.isEmpty() || !canBeGrouped(subquery)) {
            return;
          }
          boolean ofTop = isReachedOnce(owner(link), top.scan());
          boolean needed = ofTop && everyRowNeeds.contains(subquery);
          if (!unindexed.contains(false)
              || (needed && (unindexed.contains(true) || top.rows() instanceof Groups))) {
            add(
                subquery,
                link,
                ofTop ? leadsFrom(top.scan(), owner(link), firstHop(scan).link()) : Logic.TRUE);
          }
        });
  }

  /** Whether it is the scan's own source, or is joined to that with no list on the way. */
  private static boolean isReachedOnce(Source source, Scan scan) {
    var origin = source.origin();
    return source == scan.source()
        || (origin != null
            && !origin.join().many()
            && scan.joins().stream().anyMatch(join -> join.source() == source)
            && isReachedOnce(origin.from(), scan));
  }

  private void add(Expr.Subquery subquery, List<Equality> link, Expr wanted) {
    var aggregates =
        byScan
            .computeIfAbsent(
                subquery.scan(),
                scan ->
                    new Rollup(
                        "s" + byScan.size(), link, unlinked(scan, wanted), new ArrayList<>()))
            .aggregates();
    if (!aggregates.contains(subquery.aggregate())) {
      aggregates.add(subquery.aggregate());
    }
  }

  /**
   * That {@code link} leads from a row which meets those of its conditions that need no aggregate.
   */
  private static Expr leadsFrom(Scan owners, Source owner, Expr link) {
    var filter =
        Logic.and(
            Logic.conjuncts(owners.filter()).stream()
                .filter(part -> !Rewriter.contains(part, Expr.Subquery.class::isInstance))
                .toList());
    if (owner == owners.source()
        && Logic.conjuncts(Logic.and(owners.constraint(), filter)).stream()
            .allMatch(ScanSql::isTenantTest)) {
      return Logic.TRUE;
    }
    var read = sourcesRead(Logic.and(owners.constraint(), filter, link));
    var joins =
        owners.joins().stream()
            .filter(join -> read.stream().anyMatch(source -> source.descendsFrom(join.source())))
            .toList();
    return new Expr.Exists(new Scan(owners.source(), link, owners.constraint(), joins, filter));
  }

  /** Empty if the subquery is to be written as it is. */
  Optional<Sql> value(Expr.Subquery subquery) {
    var rollup = byScan.isEmpty() ? null : byScan.get(subquery.scan());
    int place = rollup == null ? -1 : rollup.aggregates().indexOf(subquery.aggregate());
    if (rollup == null || place < 0) {
      return Optional.empty();
    }
    var column = rollup.alias() + ".v" + place;
    var operator = ((Expr.Apply) ExpressionSql.unwrap(subquery.aggregate())).operator();
    return Optional.of(
        expressions
            .value(subquery.aggregate())
            .withText(
                ZERO_OF_NOTHING.contains(operator) ? "coalesce(" + column + ", '0')" : column));
  }

  /** What follows {@code source} in a {@code FROM}. The planner drops a join that goes unused. */
  String joinsTo(Source source) {
    if (byScan.isEmpty() || !beingJoined.add(source)) {
      return "";
    }
    var joins =
        byScan.values().stream()
            .filter(rollup -> owner(rollup.link()) == source)
            .map(this::join)
            .collect(Collectors.joining());
    beingJoined.remove(source);
    return joins;
  }

  private String join(Rollup rollup) {
    var keys = rollup.link().stream().map(Equality::theirs).toList();
    var grouped = expressions.scans().selectFor(keys, rollup.rows());
    var conditions = new ArrayList<String>();
    for (int i = 0; i < keys.size(); i++) {
      var mine = expressions.value(rollup.link().get(i).mine());
      conditions.add("%s.k%d %s %s".formatted(rollup.alias(), i, mine.operator("="), mine));
    }
    IntStream.range(0, rollup.aggregates().size())
        .forEach(i -> grouped.column(expressions.value(rollup.aggregates().get(i)), "v" + i));
    return " LEFT JOIN %s ON %s"
        .formatted(
            grouped.groupedByFirst(keys.size()).as(rollup.alias()),
            String.join(" AND ", conditions));
  }

  /**
   * Leaves out rules and the members that the role names: they read hidden values, and a failure on
   * those of a row that nobody asked about would show something of them.
   */
  private static void eachSubquery(Level level, Role role, Consumer<Expr.Subquery> visitor) {
    new Rewriter() {
      @Override
      public Expr expr(Expr expr) {
        if (expr instanceof Expr.Subquery subquery) {
          visitor.accept(subquery);
        }
        return expr instanceof Expr.Rule
                || (expr instanceof Expr.Mention mention
                    && !role.unrestricted()
                    && role.names(mention.source().entity(), mention.member()))
            ? expr
            : super.expr(expr);
      }
    }.level(level);
  }

  /** The links by which the scan and its joins reach many rows. */
  private static Stream<Expr.Link> lists(Scan scan) {
    var own =
        scan.link() instanceof Expr.Exists(var between)
            ? Stream.concat(lists(between), toMany(between.filter()))
            : toMany(scan.link());
    return Stream.concat(own, scan.joins().stream().flatMap(Rollups::lists));
  }

  private static Stream<Expr.Link> toMany(Expr link) {
    return link instanceof Expr.Link hop && Objects.requireNonNull(hop.to().origin()).join().many()
        ? Stream.of(hop)
        : Stream.empty();
  }

  /**
   * None unless grouping by the far columns tells rows apart exactly as the link does, and the role
   * could group by them itself.
   */
  private List<Equality> keys(Scan hop, Role role) {
    var keys = ScanSql.columnsCompared(hop.link());
    var entity = hop.source().entity();
    return keys.stream()
            .allMatch(
                key ->
                    comparesAlike(key.theirs(), key.mine())
                        && (entity.isTenantField(key.theirs().field())
                            || role.mayRead(entity, key.theirs().field())))
        ? keys
        : List.of();
  }

  private boolean comparesAlike(Expr.Column theirs, Expr.Column mine) {
    return Objects.equals(schema.column(theirs).collation(), schema.column(mine).collation())
        && ((theirs.type().isInteger() && mine.type().isInteger())
            || expressions.value(theirs).type().equals(expressions.value(mine).type()));
  }

  /** Whether it is one aggregate, and reads nothing of the rows around it but by its link. */
  private boolean canBeGrouped(Expr.Subquery subquery) {
    return sourcesRead(
                new Expr.Subquery(unlinked(subquery.scan(), Logic.TRUE), subquery.aggregate()))
            .isEmpty()
        && !(subquery.scan().link() instanceof Expr.Exists(var between)
            && expressions.scans().equalities(between.filter()).isEmpty())
        && ExpressionSql.unwrap(subquery.aggregate()) instanceof Expr.Apply apply
        && apply.operator().isAggregate();
  }

  /** Those whose rows come from outside {@code whole}. */
  private static Set<Source> sourcesRead(Expr whole) {
    var inside = new HashSet<Source>();
    var read = new HashSet<Source>();
    new Rewriter() {
      @Override
      public Scan scan(Scan scan) {
        inside.add(scan.source());
        return super.scan(scan);
      }

      @Override
      public Expr expr(Expr expr) {
        if (expr instanceof Expr.Column column) {
          read.add(column.source());
        } else if (expr instanceof Expr.Present present) {
          read.add(present.source());
        }
        return super.expr(expr);
      }
    }.expr(whole);
    read.removeAll(inside);
    return read;
  }

  private static Scan firstHop(Scan scan) {
    return scan.link() instanceof Expr.Exists(var between) ? between : scan;
  }

  /** With {@code instead} in place of its first hop's link. */
  private static Scan unlinked(Scan scan, Expr instead) {
    var hop = firstHop(scan);
    var free = hop.withLink(Logic.TRUE).withConstraint(Logic.and(hop.constraint(), instead));
    return scan.link() instanceof Expr.Exists ? scan.withLink(new Expr.Exists(free)) : free;
  }

  private static Source owner(List<Equality> link) {
    return link.getFirst().mine().source();
  }
}
