package dev.foundgine.postgres.sql;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Groups;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Sort;
import dev.foundgine.graph.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes what a level reads from: its scan or its groups, and its windows. */
record RowsSql(ExpressionSql expressions) {

  /** The level's rows, with nothing selected yet. */
  Select select(Level level) {
    var rows =
        switch (level.rows()) {
          case Scan scan -> expressions.scans().select(scan);
          case Groups groups -> groups(groups);
        };
    return level.windows().isEmpty() ? rows : withWindows(rows, level);
  }

  /** Makes known what the level's joins, groups and windows give, so that it can be referred to. */
  void define(Level level) {
    if (!(level.rows() instanceof Scan scan
        && scan.joins().isEmpty()
        && level.windows().isEmpty())) {
      select(level);
    }
  }

  /** A digest of nested rows is costly, so it is taken only where rows tie. */
  static boolean isOnlyForTies(Sort sort) {
    return sort.value() instanceof Expr.Apply digest
        && digest.operator() == Operator.DIGEST
        && Rewriter.contains(digest, Expr.Subquery.class::isInstance);
  }

  List<String> order(Select rows, List<Sort> order) {
    var earlier = new ArrayList<String>();
    var terms = new ArrayList<String>();
    for (var sort : order) {
      var value = expressions.sortable(sort.value()).text();
      terms.add(
          (!earlier.isEmpty() && isOnlyForTies(sort)
                  ? "CASE WHEN count(*) OVER (PARTITION BY "
                      + String.join(", ", earlier)
                      + ") > 1 THEN "
                      + value
                      + " END"
                  : value)
              + direction(rows, sort));
      earlier.add(value);
    }
    return terms;
  }

  private String direction(Select rows, Sort sort) {
    return direction(sort, value -> expressions.isNeverNullAmong(rows, value));
  }

  /** Says where nulls go only where there can be some, since an index has them first going down. */
  static String direction(Sort sort, Predicate<Expr> neverNull) {
    return !sort.descending() ? "" : neverNull.test(sort.value()) ? " DESC" : " DESC NULLS LAST";
  }

  private Select groups(Groups groups) {
    var grains = groups.grains();
    var grouped = grains.size() == 1 ? grain(grains.getFirst(), grains, Map.of()) : merged(grains);
    if (!groups.having().equals(Logic.TRUE)) {
      grouped.fenced();
    }
    return new Select(grouped.as("g")).where(expressions.condition(groups.having()));
  }

  /** One grain's groups. The other grains' aggregates, of the given types, are null in it. */
  private Select grain(Groups.Grain grain, List<Groups.Grain> all, Map<String, Sql> others) {
    var select = expressions.scans().select(grain.scan());
    grain.keys().forEach(key -> column(select, key.name(), expressions.value(key.value())));
    for (var each : all) {
      for (var aggregate : each.aggregates()) {
        var other = each.equals(grain) ? null : others.get(aggregate.name());
        column(
            select,
            aggregate.name(),
            other == null
                ? expressions.value(aggregate.value())
                : other.withText("NULL::" + other.type()));
      }
    }
    return grain.keys().isEmpty()
        ? select.then("GROUP BY", List.of("()"))
        : select.groupedByFirst(grain.keys().size());
  }

  /** Every grain has every group, so stacking them and grouping again lines them up, nulls too. */
  private Select merged(List<Groups.Grain> grains) {
    var aggregates = new HashMap<String, Sql>();
    grains.forEach(
        grain ->
            grain
                .aggregates()
                .forEach(
                    aggregate ->
                        aggregates.put(aggregate.name(), expressions.value(aggregate.value()))));
    // Materialized, or PostgreSQL starts a worker for each, which takes longer than small grains
    // do.
    var relations = new ArrayList<String>();
    var stacked = new ArrayList<String>();
    for (int i = 0; i < grains.size(); i++) {
      relations.add(
          "g"
              + i
              + " AS MATERIALIZED ("
              + grain(grains.get(i), grains, aggregates).column(i, "grain")
              + ")");
      stacked.add("TABLE g" + i);
    }
    var select =
        new Select(
            "(WITH "
                + String.join(", ", relations)
                + " "
                + String.join(" UNION ALL ", stacked)
                + ") grains");
    var keys = grains.getFirst().keys();
    keys.forEach(key -> select.column(ref(key)));
    for (int i = 0; i < grains.size(); i++) {
      for (var aggregate : grains.get(i).aggregates()) {
        select.column(
            "(array_agg(%s) FILTER (WHERE grain = %d))[1]".formatted(ref(aggregate), i),
            ref(aggregate));
      }
    }
    return select.groupedByFirst(keys.size());
  }

  /** A scan's rows come out under the scan's own alias, so all else can be written as usual. */
  private Select withWindows(Select rows, Level level) {
    var from =
        level.rows() instanceof Scan scan
            ? expressions.scans().withStoredColumns(rows, scan.source())
            : rows.column("g.*");
    level.windows().forEach(window -> column(from, window.name(), window(from, window)));
    from.fenced();
    var select =
        level.rows() instanceof Scan scan
            ? new Select(
                from.as(expressions.scans().alias(scan.source()))
                    + expressions.scans().joinedTo(scan))
            : new Select(from.as("g"));
    return select.where(expressions.condition(level.afterWindows()));
  }

  private Sql window(Select rows, Window window) {
    var value = expressions.value(window.value());
    var per = window.per().stream().map(key -> expressions.value(key).text()).toList();
    var over =
        (per.isEmpty() ? "" : "PARTITION BY " + String.join(", ", per))
            + (window.order().isEmpty()
                ? ""
                : window.order().stream()
                    .map(sort -> expressions.sortable(sort.value()) + direction(rows, sort))
                    .collect(Collectors.joining(", ", " ORDER BY ", "")));
    var roomy = FunctionSql.roomy(value);
    return switch (window.kind()) {
      case RANK -> new Sql("rank() OVER (" + over + ")", Sql.INT8);
      case DENSE_RANK -> new Sql("dense_rank() OVER (" + over + ")", Sql.INT8);
      case SHARE -> {
        var part = value.as(Sql.typeOf(window.type()));
        yield FunctionSql.trimmed(
            part.withText("(%s / NULLIF(sum(%s) OVER (%s), 0))".formatted(part, value, over)));
      }
      case TOTAL -> roomy.withText("coalesce(sum(%s) OVER (%s), 0)".formatted(value, over));
      case AVERAGE ->
          FunctionSql.trimmed(
              new Sql("avg(%s) OVER (%s)".formatted(value, over), Sql.typeOf(window.type())));
      case PREVIOUS -> value.withText("lag(%s) OVER (%s)".formatted(value, over));
      case RUNNING_TOTAL ->
          roomy.withText(
              "coalesce(sum(%s) OVER (%s ROWS UNBOUNDED PRECEDING), 0)".formatted(value, over));
      case MOVING_AVERAGE ->
          FunctionSql.trimmed(
              new Sql(
                  "avg(%s) OVER (%s ROWS %d PRECEDING)".formatted(value, over, window.span() - 1),
                  Sql.typeOf(window.type())));
      case CHANGE -> roomy.withText("(%s - lag(%s) OVER (%s))".formatted(roomy, value, over));
    };
  }

  private void column(Select select, String name, Sql value) {
    select.column(value, expressions.define(name, value));
  }

  private String ref(Expr.Named column) {
    return expressions.value(new Expr.Ref(column.name(), column.value().type())).text();
  }
}
