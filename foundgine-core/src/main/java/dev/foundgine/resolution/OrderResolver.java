package dev.foundgine.resolution;

import dev.foundgine.graph.Sort;
import dev.foundgine.intent.Node;
import dev.foundgine.syntax.Ordering;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves an {@code orderBy}. */
record OrderResolver(Resolution resolution) {
  private static final String EXAMPLE = "[\"total desc\", \"name\"]";

  List<Sort> order(@Nullable Node terms, Context at) {
    var order = new ArrayList<Sort>();
    Nodes.each(
        terms,
        at,
        (term, here) -> {
          if (term instanceof Node.Obj(var entries)) {
            entries.forEach(
                entry ->
                    order.add(
                        sort(entry.key() + " " + Nodes.text(entry.value(), here, EXAMPLE), here)));
          } else {
            order.add(sort(Nodes.text(term, here, EXAMPLE), here));
          }
        });
    return order;
  }

  private Sort sort(String text, Context at) {
    resolution.spend(at);
    var ordering = Ordering.of(text);
    var value = new ExpressionResolver(resolution).value(ordering.subject(), at);
    ComparisonResolver.requireOrdered(value.type(), at);
    return new Sort(value, ordering.descending());
  }
}
