package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Rows;
import dev.foundgine.intent.Node;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Puts the clauses of one level together. */
final class LevelResolver {
  private final Resolution resolution;
  private final FilterResolver filters;
  private final ExpressionResolver expressions;

  LevelResolver(Resolution resolution) {
    this.resolution = resolution;
    this.filters = new FilterResolver(resolution);
    this.expressions = new ExpressionResolver(resolution);
  }

  /**
   * The rows that meet {@code besides} and the {@code where}, with their selection in {@code
   * columns}.
   */
  Level rows(Node.Obj query, Expr besides, Columns columns) {
    var filter = where(query, besides, columns.rowContext());
    var scope = columns.context().row().scope();
    return finish(query, columns, List.of(), having -> scope.scan(Logic.and(filter, having)));
  }

  private Expr where(Node.Obj query, Expr besides, Context at) {
    return Logic.and(besides, filters.condition(query.get("where"), at.at("where")));
  }

  Level totals(Node.Obj query, Expr besides, Context at) {
    var filter = where(query, besides, at);
    if (query.get("select") != null) {
      throw at.at("select")
          .invalid(
              "select_with_totals",
              "Totals have no 'select': their rows hold the keys and the aggregates.",
              "Move fields to 'groupBy' and totals to 'aggregate'.");
    }
    var grouping = new Grouping(at.row().scope());
    var columns = new Columns(at.grouped(grouping));
    var keys = new ArrayList<Expr>();
    var paths = new Paths(resolution);
    eachNamed(
        query,
        "groupBy",
        at,
        (name, text, here) -> {
          var syntax = paths.syntaxOf(text, here);
          var key =
              grouping.addKey(
                  syntax,
                  new GroupKeyResolver(resolution, expressions, paths).key(syntax, here),
                  here);
          keys.add(key);
          if (syntax instanceof Syntax.Path path && !ExpressionResolver.isCaller(path, here)) {
            var spelling =
                paths.members(at.row().entity(), path.names(), here).stream()
                    .map(member -> member.name())
                    .collect(Collectors.joining("."));
            columns.addAlias(name.equals(text) ? spelling : name, key, here);
            columns.alsoCall(text, key);
          } else {
            columns.addAlias(name, key, here);
          }
        });
    eachNamed(
        query,
        "aggregate",
        at,
        (name, text, here) ->
            columns.addAlias(
                name, expressions.value(text, columns.context().at(here.path())), here));
    if (columns.outputs().isEmpty()) {
      throw at.at("aggregate")
          .invalid(
              "wrong_shape",
              "Totals need a key or an aggregate.",
              "For example: {\"aggregate\": {\"n\": \"count()\"}}.");
    }
    return finish(query, columns, keys, having -> grouping.groups(filter, having));
  }

  private interface NamedExpression {
    void accept(String name, String text, Context at);
  }

  /** Visits a clause whose items are expressions, each under an alias or else its own text. */
  private void eachNamed(Node.Obj query, String clause, Context at, NamedExpression visitor) {
    var example = "[\"field\", {\"alias\": \"expression\"}]";
    Nodes.each(
        query.get(clause),
        at.at(clause),
        (item, here) -> {
          if (item instanceof Node.Obj(var entries)) {
            for (var entry : entries) {
              resolution.spend(here);
              visitor.accept(
                  entry.key(),
                  Nodes.text(entry.value(), here.at(entry.key()), example),
                  here.at(entry.key()));
            }
          } else {
            resolution.spend(here);
            var text = Nodes.text(item, here, example);
            visitor.accept(text, text, here);
          }
        });
  }

  /** Windows, {@code having} and order, which can all use the aliases in {@code columns}. */
  private Level finish(
      Node.Obj query, Columns columns, List<Expr> identity, Function<Expr, Rows> rowsWhere) {
    var windows = new WindowResolver(resolution).windows(query.get("window"), columns);
    var having =
        Logic.conjuncts(filters.condition(query.get("having"), columns.context().at("having")))
            .stream()
            .collect(
                Collectors.partitioningBy(condition -> WindowResolver.usesAny(condition, windows)));
    var order =
        new OrderResolver(resolution).order(query.get("orderBy"), columns.context().at("orderBy"));
    var limit = query.get("limit");
    return new Level(
        rowsWhere.apply(Logic.and(having.getOrDefault(false, List.of()))),
        windows,
        Logic.and(having.getOrDefault(true, List.of())),
        columns.outputs(),
        order,
        limit == null
            ? null
            : new Expr.Param(
                new Input.RowLimit(limit, columns.context().at("limit").path()), Type.INT),
        identity);
  }
}
