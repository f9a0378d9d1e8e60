package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Links;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Source;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** A scan under construction: it gathers the joins that its expressions turn out to need. */
final class Scope {
  record Step(Source from, Member.Relationship relationship) {}

  private final Scan base;
  private final Row root;
  private final Map<Step, Scan> joins = new LinkedHashMap<>();
  private final Map<Step, Scope> aggregated = new HashMap<>();
  private final Set<Source> lists = new HashSet<>();
  private final Set<Source> named = new HashSet<>();
  private final Set<Source> testedForNull = new HashSet<>();

  Scope(Scan base, int depth) {
    this.base = base;
    this.root = new Row(base.source(), this, depth);
  }

  static Scope over(Source source) {
    return new Scope(new Scan(source, Logic.TRUE, Logic.TRUE), 0);
  }

  Row root() {
    return root;
  }

  /** Joins {@code relationship} to {@code from}, once however often it is asked for. */
  Source join(Model model, Source from, Member.Relationship relationship, String path) {
    if (model.isMany(from.entity(), relationship)) {
      var list =
          joins.computeIfAbsent(
              new Step(from, relationship),
              step -> Links.reached(Links.hops(model, from, relationship, path)));
      lists.add(list.source());
      return list.source();
    }
    var reached = from;
    for (var hop : model.hops(from.entity(), relationship)) {
      reached =
          joins
              .computeIfAbsent(
                  new Step(reached, hop.join()),
                  step -> Links.follow(model, step.from(), hop.join(), path))
              .source();
    }
    named.add(reached);
    return reached;
  }

  /** The one scope in which this scope's rows aggregate over a list. */
  Scope aggregated(Step list, Supplier<Scope> opening) {
    return aggregated.computeIfAbsent(list, first -> opening.get());
  }

  void noteNullTest(Source joined) {
    testedForNull.add(joined);
  }

  Scan scan(Expr filter) {
    return base.withJoins(List.copyOf(joins.values())).withFilter(Logic.and(base.filter(), filter));
  }

  /** The scan with one row for each row of {@code deepest}: other lists are not joined. */
  Scan scan(Expr filter, Source deepest) {
    var scan = scan(filter);
    return scan.withJoins(
        scan.joins().stream()
            .filter(
                join ->
                    lists.stream()
                        .filter(join.source()::descendsFrom)
                        .allMatch(deepest::descendsFrom))
            .toList());
  }

  /** Whether every path reached a row, but for those at or past a relationship tested for null. */
  Expr pathsReachRows() {
    var conditions = new ArrayList<Expr>();
    for (var join : joins.values()) {
      var excuses = new ArrayList<Expr>(List.of(Links.present(join.source())));
      for (var other : joins.values()) {
        if (testedForNull.contains(other.source()) && join.source().descendsFrom(other.source())) {
          excuses.add(Logic.not(Links.present(other.source())));
        }
      }
      if (!mayBeMissing(join.source())) {
        conditions.add(Logic.or(excuses));
      }
    }
    return Logic.and(conditions);
  }

  /**
   * A null test of a {@code through} covers its hops, but for one that is also used by its name.
   */
  private boolean mayBeMissing(Source joined) {
    return testedForNull.contains(joined)
        || (!named.contains(joined)
            && testedForNull.stream().anyMatch(tested -> tested.descendsFrom(joined)));
  }
}
