package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Source;
import dev.foundgine.intent.Node;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A pick's {@code over}: conditions on the lists that its ranking aggregates. */
final class Narrowing {
  private final Resolution resolution;
  private final Context at;
  private final Map<List<Member.Join>, Node.Entry> filters = new LinkedHashMap<>();
  private final Set<Node.Entry> used = new HashSet<>();

  Narrowing(Resolution resolution, Node.Obj over, Context at) {
    this.resolution = resolution;
    this.at = at;
    for (var entry : over.entries()) {
      var joins = new ArrayList<Member.Join>();
      var entity = at.row().entity();
      for (var name : Paths.split(entry.key())) {
        var relationship =
            resolution.names.member(
                entity, name, at.at(entry.key()).path(), Member.Relationship.class, "relationship");
        resolution.model.hops(entity, relationship).stream()
            .map(Model.Hop::join)
            .forEach(joins::add);
        entity = resolution.model.target(entity, relationship);
      }
      if (filters.put(joins, entry) != null) {
        throw at.at(entry.key())
            .invalid(
                "repeated_key", "That list is narrowed twice.", "Join the conditions with 'and'.");
      }
    }
  }

  Expr conditionFor(Row list) {
    var entry = filters.get(joinsTo(list.source()));
    if (entry == null) {
      return Logic.TRUE;
    }
    used.add(entry);
    var here = at.at(entry.key());
    return new Expr.Requested(
        list.source(),
        here.path(),
        new FilterResolver(resolution).condition(entry.value(), here.on(list)));
  }

  /** Refuses a condition that narrowed nothing, rather than rank as if it had not been given. */
  void requireAllUsed(Member.Ranking ranking) {
    for (var entry : filters.values()) {
      if (!used.contains(entry)) {
        throw at.at(entry.key())
            .invalid(
                "unused_over",
                "The ranking "
                    + Names.quote(ranking.name())
                    + " does not aggregate over "
                    + Names.quote(entry.key())
                    + ".",
                "It ranks by "
                    + ranking.by().text()
                    + ". To narrow the candidates themselves, use 'where'.");
      }
    }
  }

  private static List<Member.Join> joinsTo(Source source) {
    var joins = new ArrayList<Member.Join>();
    for (var origin = source.origin(); origin != null; origin = origin.from().origin()) {
      joins.addFirst(origin.join());
    }
    return joins;
  }
}
