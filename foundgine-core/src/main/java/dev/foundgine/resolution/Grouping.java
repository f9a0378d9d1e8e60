package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Groups;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Source;
import dev.foundgine.model.Member;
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
  private @Nullable Expr manyValuedKey;

  Grouping(Scope scope) {
    this.scope = scope;
  }

  Expr.Ref addKey(Syntax syntax, Expr value, Context at) {
    var known = keysBySyntax.get(syntax);
    if (known != null) {
      return known;
    }
    if (value instanceof Expr.Apply each && each.operator() == Operator.EACH) {
      if (manyValuedKey != null) {
        throw at.invalid(
            "two_lists",
            "Only one key can come from a list or an array.",
            "Start from the resource that it lists, or join two of its fields into one key: \"list.a + ' ' + list.b\".");
      }
      manyValuedKey = each.operands().getFirst();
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

  Expr.Ref addAggregate(Expr aggregate, @Nullable Row deepest, Context at) {
    if (deepest != null
        && manyValuedKey instanceof Expr.Subquery key
        && wayToFirstList(key.scan().source()).equals(wayToFirstList(deepest.source()))) {
      // Each group would get the whole list, where the caller means its own part of it.
      throw at.invalid(
          "to_many_path",
          "An aggregate cannot run over the list that a key comes from.",
          "Start from "
              + wayToFirstList(deepest.source()).getLast().target()
              + ", and group by its fields.");
    }
    var ref = new Expr.Ref("a" + aggregates++, aggregate.type());
    var over = deepest == null ? scope.root() : deepest;
    grains
        .computeIfAbsent(over.source(), source -> new ArrayList<>())
        .add(new Expr.Named(ref.name(), aggregate));
    return ref;
  }

  private static List<Member.Join> wayToFirstList(Source source) {
    var origin = source.origin();
    if (origin == null) {
      return new ArrayList<>();
    }
    var way = wayToFirstList(origin.from());
    if (way.isEmpty() || !way.getLast().many()) {
      way.add(origin.join());
    }
    return way;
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
