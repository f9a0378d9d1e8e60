package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Groups;
import dev.foundgine.graph.Source;
import dev.foundgine.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Groups under construction: it gathers the keys, and the aggregates by the rows they run over. */
final class Grouping {
  private final Scope scope;
  private final List<Expr.Named> keys = new ArrayList<>();
  private final Map<Syntax, Expr.Ref> keysBySyntax = new HashMap<>();
  private final Map<Source, List<Expr.Named>> grains = new LinkedHashMap<>();
  private int aggregates;

  Grouping(Scope scope) {
    this.scope = scope;
  }

  Expr.Ref addKey(Syntax syntax, Expr value) {
    var known = keysBySyntax.get(syntax);
    if (known != null) {
      return known;
    }
    var ref = new Expr.Ref("k" + keys.size(), value.type());
    keys.add(new Expr.Named(ref.name(), value));
    keysBySyntax.put(syntax, ref);
    return ref;
  }

  /** The key that was written as {@code syntax}. */
  Expr.@Nullable Ref key(Syntax syntax) {
    return keysBySyntax.get(syntax);
  }

  Expr.Ref addAggregate(Expr aggregate, @Nullable Row deepest) {
    var ref = new Expr.Ref("a" + aggregates++, aggregate.type());
    var over = deepest == null ? scope.root() : deepest;
    grains
        .computeIfAbsent(over.source(), source -> new ArrayList<>())
        .add(new Expr.Named(ref.name(), aggregate));
    return ref;
  }

  Groups groups(Expr filter, Expr having) {
    if (grains.isEmpty()) {
      grains.put(scope.root().source(), List.of());
    }
    var built = new ArrayList<Groups.Grain>();
    grains.forEach(
        (source, named) ->
            built.add(
                new Groups.Grain(
                    scope.scan(filter, source), List.copyOf(keys), List.copyOf(named))));
    return new Groups(built, having);
  }
}
