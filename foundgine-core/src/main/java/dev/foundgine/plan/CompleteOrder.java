package dev.foundgine.plan;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Groups;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Links;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Output;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Sort;
import dev.foundgine.graph.Window;
import dev.foundgine.model.Member;
import dev.foundgine.model.Role;
import dev.foundgine.model.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes every order total, so that it is stable and can be paged.
 *
 * <pre>order by amount desc  ⇒  order by amount desc, id desc</pre>
 *
 * The tiebreak follows the last direction, so that one index can serve the whole order.
 */
final class CompleteOrder extends Rewrite {
  private final Role role;

  CompleteOrder(Role role) {
    this.role = role;
  }

  /** Whether the role may see what tells the level's rows apart. */
  static boolean showsIdentity(Role role, Level level) {
    return !level.identity().isEmpty()
        && level.identity().stream()
            .allMatch(part -> !(part instanceof Expr.Column column) || isShown(role, column));
  }

  private static boolean isShown(Role role, Expr.Column column) {
    var entity = column.source().entity();
    return role.mayRead(entity, column.field()) && role.condition(entity, column.field()).isEmpty();
  }

  @Override
  public Output output(Output output) {
    var rewritten = super.output(output);
    return rewritten instanceof Output.Nested nested && !nested.many()
        ? new Output.Nested(
            nested.name(),
            nested.member(),
            nested.level().withOrder(List.of()),
            false,
            nested.recursion())
        : rewritten;
  }

  @Override
  public Level level(Level original) {
    var level = super.level(original);
    var tiebreaks = tiebreaks(level);
    var windows = new ArrayList<Window>();
    for (var window : level.windows()) {
      windows.add(
          window.kind().isSequential()
              ? window.withOrder(complete(level, window.order(), tiebreaks))
              : window);
    }
    return level.withWindows(windows).withOrder(complete(level, level.order(), tiebreaks));
  }

  private static List<Sort> complete(Level level, List<Sort> order, List<Expr> tiebreaks) {
    boolean descending =
        level.rows() instanceof Scan && !order.isEmpty() && order.getLast().descending();
    var sorts = new LinkedHashMap<Expr, Sort>();
    order.forEach(sort -> sorts.putIfAbsent(sort.value(), sort));
    tiebreaks.forEach(value -> sorts.putIfAbsent(value, new Sort(value, descending)));
    return List.copyOf(sorts.values());
  }

  /**
   * Where the identity is hidden or missing, what the caller sees goes first, so it shows nothing.
   */
  private List<Expr> tiebreaks(Level level) {
    if (level.rows() instanceof Groups || showsIdentity(role, level)) {
      return level.identity();
    }
    var values = new ArrayList<Expr>();
    var entity = level.scan().source().entity();
    if (role.mayReadKey(entity)) {
      values.addAll(level.identity().subList(0, entity.key().size())); // Only the tenant is hidden.
    }
    level.values().stream()
        .map(Output.Value::value)
        .filter(
            value ->
                !(value instanceof Expr.Constant
                    || Rewriter.contains(value, Expr.Ref.class::isInstance)))
        .forEach(values::add);
    if (level.identity().isEmpty() && !(level.nested().isEmpty() && level.windows().isEmpty())) {
      var source = level.scan().source();
      source.entity().members(Member.Stored.class).stream()
          .map(field -> new Expr.Column(source, field))
          .filter(column -> isShown(role, column))
          .forEach(values::add);
    }
    if (!level.identity().isEmpty()) {
      // Rows that agree in this too look alike, whichever of them comes first.
      values.add(digest(level));
      values.addAll(level.identity());
    }
    return values;
  }

  /**
   * Stands for all that decides what a row looks like and where it stands, nested rows included.
   */
  private Expr digest(Level level) {
    var parts = new LinkedHashSet<Expr>();
    var inputs = new ArrayList<Expr>();
    level.values().forEach(output -> inputs.add(output.value()));
    level.order().forEach(sort -> inputs.add(sort.value()));
    for (var window : level.windows()) {
      inputs.add(window.value());
      inputs.addAll(window.per());
      window.order().forEach(sort -> inputs.add(sort.value()));
    }
    inputs.forEach(input -> addBeforeWindows(input, level, parts));
    for (var nested : level.nested()) {
      var scan = nested.level().scan();
      var sum = List.of(digest(nested.level()), Links.present(scan.source()));
      parts.add(new Expr.Subquery(scan, new Expr.Apply(Operator.SUM, sum, Type.LONG)));
    }
    return new Expr.Apply(Operator.DIGEST, List.copyOf(parts), Type.LONG);
  }

  /** A nested level's order is complete already, and so may hold its digest and hidden key. */
  private void addBeforeWindows(Expr input, Level level, Set<Expr> parts) {
    if (Rewriter.contains(input, Expr.Ref.class::isInstance)) {
      if (input instanceof Expr.Apply apply) {
        apply.operands().forEach(operand -> addBeforeWindows(operand, level, parts));
      }
    } else if (!(input instanceof Expr.Constant
        || (input instanceof Expr.Apply apply && apply.operator() == Operator.DIGEST)
        || (input instanceof Expr.Column column
            && level.identity().contains(column)
            && !isShown(role, column)))) {
      parts.add(input);
    }
  }
}
