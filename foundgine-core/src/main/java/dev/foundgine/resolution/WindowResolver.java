package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Window;
import dev.foundgine.intent.Node;
import dev.foundgine.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Resolves one entry of {@code window}. */
record WindowResolver(Resolution resolution) {
  private static final List<String> KINDS =
      List.of("rank", "share", "runningTotal", "change", "movingAverage");
  private static final String EXAMPLE = "{\"rank\": \"total desc\", \"per\": [\"state\"]}";

  Window window(String name, Node node, Context at) {
    resolution.spend(at);
    var given = Nodes.object(node, at, EXAMPLE);
    var kinds =
        given.entries().stream()
            .map(entry -> Nodes.keyword(entry.key(), KINDS))
            .filter(Objects::nonNull)
            .toList();
    if (kinds.size() != 1) {
      throw at.invalid(
          "wrong_shape",
          "A window is exactly one of: " + String.join(", ", KINDS) + ".",
          "For example: " + EXAMPLE);
    }
    var kind = kinds.getFirst();
    var keys =
        switch (kind) {
          case "rank" -> List.of(kind, "per", "dense");
          case "share" -> List.of(kind, "per");
          case "movingAverage" -> List.of(kind, "per", "orderBy", "rows");
          default -> List.of(kind, "per", "orderBy");
        };
    var options = Nodes.withKeys(given, keys, at);
    var expressions = new ExpressionResolver(resolution);
    var orders = new OrderResolver(resolution);
    var per = new ArrayList<Expr>();
    Nodes.each(
        options.get("per"),
        at.at("per"),
        (item, here) -> {
          resolution.spend(here);
          per.add(expressions.value(Nodes.text(item, here, "\"state\""), here));
        });
    var subject = Objects.requireNonNull(options.get(kind));
    if (kind.equals("rank")) {
      var dense = options.get("dense");
      var ranking =
          dense != null && Nodes.flag(dense, at.at("dense"))
              ? Window.Kind.DENSE_RANK
              : Window.Kind.RANK;
      return new Window(
          name, ranking, Logic.TRUE, per, orders.order(subject, at.at(kind)), 0, Type.LONG);
    }
    var value = expressions.value(Nodes.text(subject, at.at(kind), "\"total\""), at.at(kind));
    if (!value.type().isNumber()) {
      throw at.at(kind)
          .invalid("wrong_type", "'" + kind + "' takes a number, not " + value.type() + ".", null);
    }
    if (kind.equals("share")) {
      return new Window(
          name,
          Window.Kind.SHARE,
          value,
          per,
          List.of(),
          0,
          value.type().commonWith(Type.DECIMAL).orElseThrow());
    }
    var order = orders.order(options.get("orderBy"), at.at("orderBy"));
    if (kind.equals("movingAverage")) {
      return new Window(
          name,
          Window.Kind.MOVING_AVERAGE,
          value,
          per,
          order,
          span(options.get("rows"), at.at("rows")),
          value.type().commonWith(Type.DECIMAL).orElseThrow());
    }
    var running = kind.equals("change") ? Window.Kind.CHANGE : Window.Kind.RUNNING_TOTAL;
    return new Window(name, running, value, per, order, 0, Functions.widened(value.type()));
  }

  private static int span(@Nullable Node rows, Context at) {
    var text = rows instanceof Node.Literal literal ? String.valueOf(literal.value()) : "";
    if (!text.matches("[1-9]\\d{0,3}")) {
      throw at.invalid(
          "bad_value",
          "A moving average needs a number of 'rows', from 1 to 9999.",
          "For example: \"rows\": 7.");
    }
    return Integer.parseInt(text);
  }
}
