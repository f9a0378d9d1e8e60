package dev.foundgine.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Copies a tree. A rewrite overrides the nodes that it changes. */
public class Rewriter {

  /** Calls {@code visitor} on {@code root} and every expression below it, in scans too. */
  public static void visit(Expr root, Consumer<Expr> visitor) {
    visiting(visitor).expr(root);
  }

  public static void visit(Level root, Consumer<Expr> visitor) {
    visiting(visitor).level(root);
  }

  public static boolean contains(Expr root, Predicate<Expr> wanted) {
    return finds(visitor -> visit(root, visitor), wanted);
  }

  public static boolean contains(Level root, Predicate<Expr> wanted) {
    return finds(visitor -> visit(root, visitor), wanted);
  }

  private static boolean finds(Consumer<Consumer<Expr>> walk, Predicate<Expr> wanted) {
    var found = new boolean[1];
    walk.accept(node -> found[0] |= wanted.test(node));
    return found[0];
  }

  private static Rewriter visiting(Consumer<Expr> visitor) {
    return new Rewriter() {
      @Override
      public Expr expr(Expr expr) {
        visitor.accept(expr);
        return super.expr(expr);
      }
    };
  }

  public Expr expr(Expr expr) {
    return switch (expr) {
      case Expr.Column leaf -> leaf;
      case Expr.Param leaf -> leaf;
      case Expr.Constant leaf -> leaf;
      case Expr.Ref leaf -> leaf;
      case Expr.Present leaf -> leaf;
      case Expr.Chosen leaf -> leaf;
      case Expr.Apply(var operator, var operands, var type) ->
          new Expr.Apply(operator, exprs(operands), type);
      case Expr.Exists(var scan) -> new Expr.Exists(scan(scan));
      case Expr.Subquery(var scan, var aggregate) -> new Expr.Subquery(scan(scan), expr(aggregate));
      case Expr.Lookup(var joins, var value) -> new Expr.Lookup(scans(joins), expr(value));
      case Expr.Link(var to, var condition) -> new Expr.Link(to, expr(condition));
      case Expr.Mention(var source, var member, var path, var body) ->
          new Expr.Mention(source, member, path, expr(body));
      case Expr.Requested(var list, var path, var body) ->
          new Expr.Requested(list, path, expr(body));
      case Expr.Rule(var source, var purpose, var body) ->
          new Expr.Rule(source, purpose, expr(body));
      case Expr.Masked(var source, var member, var rule, var value) ->
          new Expr.Masked(source, member, expr(rule), expr(value));
    };
  }

  public Scan scan(Scan scan) {
    return new Scan(
        scan.source(),
        expr(scan.link()),
        expr(scan.constraint()),
        scans(scan.joins()),
        expr(scan.filter()));
  }

  public Groups.Grain grain(Groups.Grain grain) {
    return new Groups.Grain(scan(grain.scan()), named(grain.keys()), named(grain.aggregates()));
  }

  public List<Output> outputs(List<Output> outputs) {
    return each(outputs, this::output);
  }

  public Output output(Output output) {
    return switch (output) {
      case Output.Value(var name, var value, var optional) ->
          new Output.Value(name, expr(value), optional);
      case Output.Nested nested ->
          new Output.Nested(
              nested.name(),
              nested.member(),
              level(nested.level()),
              nested.many(),
              nested.recursion());
    };
  }

  public Level level(Level level) {
    var rows =
        switch (level.rows()) {
          case Scan scan -> scan(scan);
          case Groups groups ->
              new Groups(each(groups.grains(), this::grain), expr(groups.having()));
        };
    var windows =
        each(
            level.windows(),
            w ->
                new Window(
                    w.name(),
                    w.kind(),
                    expr(w.value()),
                    exprs(w.per()),
                    sorts(w.order()),
                    w.span(),
                    w.type()));
    return new Level(
        rows,
        windows,
        expr(level.afterWindows()),
        outputs(level.outputs()),
        sorts(level.order()),
        level.limit(),
        exprs(level.identity()));
  }

  private List<Expr> exprs(List<Expr> exprs) {
    return each(exprs, this::expr);
  }

  private List<Scan> scans(List<Scan> scans) {
    return each(scans, this::scan);
  }

  private List<Sort> sorts(List<Sort> sorts) {
    return each(sorts, sort -> new Sort(expr(sort.value()), sort.descending()));
  }

  private List<Expr.Named> named(List<Expr.Named> columns) {
    return each(columns, column -> new Expr.Named(column.name(), expr(column.value())));
  }

  /** A new shape is walked dozens of times, and its lists are too short to repay a stream. */
  private static <T> List<T> each(List<T> items, UnaryOperator<T> rewrite) {
    return switch (items.size()) {
      case 0 -> List.of();
      case 1 -> List.of(rewrite.apply(items.getFirst()));
      case 2 -> List.of(rewrite.apply(items.getFirst()), rewrite.apply(items.getLast()));
      default -> {
        var rewritten = new ArrayList<>(items);
        rewritten.replaceAll(rewrite);
        yield Collections.unmodifiableList(rewritten);
      }
    };
  }
}
