package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Sort;
import dev.foundgine.graph.Window;
import dev.foundgine.intent.Node;
import dev.foundgine.model.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves a {@code window} clause. */
record WindowResolver(Resolution resolution) {
  private static final String EXAMPLE = "{\"rank\": \"total desc\", \"per\": [\"state\"]}";

  /** Each kind as a request writes it, with the keys that it takes besides {@code per}. */
  private enum Form {
    RANK("rank", Window.Kind.RANK, "dense"),
    SHARE("share", Window.Kind.SHARE),
    TOTAL("total", Window.Kind.TOTAL),
    AVERAGE("average", Window.Kind.AVERAGE),
    RUNNING_TOTAL("runningTotal", Window.Kind.RUNNING_TOTAL, "orderBy"),
    CHANGE("change", Window.Kind.CHANGE, "orderBy"),
    PREVIOUS("previous", Window.Kind.PREVIOUS, "orderBy"),
    MOVING_AVERAGE("movingAverage", Window.Kind.MOVING_AVERAGE, "orderBy", "rows");

    static final List<String> NAMES = Arrays.stream(values()).map(form -> form.key).toList();

    final String key;
    final Window.Kind kind;

    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> keys;

    Form(String key, Window.Kind kind, String... options) {
      this.key = key;
      this.kind = kind;
      this.keys = Stream.concat(Stream.of(key, "per"), Arrays.stream(options)).toList();
    }
  }

  static boolean usesAny(Expr expr, List<Window> windows) {
    return Rewriter.contains(
        expr,
        node ->
            node instanceof Expr.Ref ref
                && windows.stream().anyMatch(window -> window.name().equals(ref.name())));
  }

  /** Adds each entry to {@code columns}. Those that are expressions need no window of their own. */
  List<Window> windows(@Nullable Node given, Columns columns) {
    var windows = new ArrayList<Window>();
    if (given == null) {
      return windows;
    }
    var at = columns.context().at("window");
    for (var entry : Nodes.object(given, at, "{\"place\": {\"rank\": \"total desc\"}}").entries()) {
      var here = at.at(entry.key());
      Expr column;
      if (entry.value() instanceof Node.Literal) {
        column =
            new ExpressionResolver(resolution)
                .value(
                    Nodes.text(entry.value(), here, "\"up / (total - up)\""),
                    columns.context().movedTo(here.path()));
      } else {
        var window = window("w" + windows.size(), entry.value(), here);
        requireIndependent(window, windows, here);
        windows.add(window);
        column = new Expr.Ref(window.name(), window.type());
      }
      columns.addAlias(entry.key(), column, here);
      at = at.namingIfFree(entry.key(), column);
    }
    return windows;
  }

  private static void requireIndependent(Window window, List<Window> earlier, Context at) {
    if (Stream.of(
            Stream.of(window.value()),
            window.per().stream(),
            window.order().stream().map(Sort::value))
        .flatMap(inputs -> inputs)
        .anyMatch(input -> usesAny(input, earlier))) {
      throw at.invalid(
          "window_of_window",
          "A window cannot be taken over another window's column.",
          "Take each over the rows' own values, and combine them in an expression, as in \"part\": \"sofar / all\".");
    }
  }

  private Window window(String name, Node node, Context at) {
    resolution.spend(at);
    var given = Nodes.object(node, at, EXAMPLE);
    var form = formOf(given, at);
    var options = Nodes.withKeys(given, form.keys, at);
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
    var subject = Objects.requireNonNull(options.get(form.key));
    var here = at.at(form.key);
    if (form == Form.RANK) {
      var dense = options.get("dense");
      var kind =
          dense != null && Nodes.flag(dense, at.at("dense")) ? Window.Kind.DENSE_RANK : form.kind;
      return new Window(name, kind, Logic.TRUE, per, orders.order(subject, here), 0, Type.LONG);
    }
    var value = expressions.value(Nodes.text(subject, here, "\"total\""), here);
    var type = typeOf(form, value.type(), here);
    return new Window(
        name,
        form.kind,
        value,
        per,
        orders.order(options.get("orderBy"), at.at("orderBy")),
        form == Form.MOVING_AVERAGE ? span(options.get("rows"), at.at("rows")) : 0,
        type);
  }

  private static Form formOf(Node.Obj given, Context at) {
    var named =
        given.entries().stream()
            .map(entry -> Nodes.keyword(entry.key(), Form.NAMES))
            .filter(Objects::nonNull)
            .toList();
    if (named.size() != 1) {
      throw at.invalid(
          "wrong_shape",
          "A window is exactly one of: " + String.join(", ", Form.NAMES) + ".",
          "For example: " + EXAMPLE);
    }
    return Form.values()[Form.NAMES.indexOf(named.getFirst())];
  }

  private static Type typeOf(Form form, Type of, Context at) {
    if (form == Form.PREVIOUS) {
      return of;
    }
    if (!of.isNumber()) {
      throw at.invalid(
          "wrong_type",
          "'" + form.key + "' takes a number, not " + of + ".",
          "'previous' takes any value, and an expression can compare it with the row's.");
    }
    return List.of(Form.SHARE, Form.AVERAGE, Form.MOVING_AVERAGE).contains(form)
        ? of.commonWith(Type.DECIMAL).orElseThrow()
        : Functions.widened(of);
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
