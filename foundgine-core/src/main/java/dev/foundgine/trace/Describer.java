package dev.foundgine.trace;

import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Arguments;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Groups;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Output;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Sort;
import dev.foundgine.graph.Source;
import dev.foundgine.graph.Window;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.value.ValueWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells out a tree for people to read, with the values of one run in it. */
final class Describer {
  private static final Map<Operator, String> SYMBOLS =
      Map.ofEntries(
          Map.entry(Operator.AND, "&&"),
          Map.entry(Operator.OR, "||"),
          Map.entry(Operator.EQUALS, "=="),
          Map.entry(Operator.MATCHES, "=="),
          Map.entry(Operator.LESS, "<"),
          Map.entry(Operator.AT_MOST, "<="),
          Map.entry(Operator.GREATER, ">"),
          Map.entry(Operator.AT_LEAST, ">="),
          Map.entry(Operator.IN, "in"),
          Map.entry(Operator.ADD, "+"),
          Map.entry(Operator.CONCATENATE, "+"),
          Map.entry(Operator.SUBTRACT, "-"),
          Map.entry(Operator.MULTIPLY, "*"),
          Map.entry(Operator.DIVIDE, "/"),
          Map.entry(Operator.REMAINDER, "%"));

  private final Arguments arguments;
  private final boolean expanded;

  /** {@code expanded} spells out predicates and computed fields rather than naming them. */
  Describer(Arguments arguments, boolean expanded) {
    this.arguments = arguments;
    this.expanded = expanded;
  }

  static String name(Source source, Member member) {
    return source.entity().name() + "." + Names.capitalize(member.name());
  }

  Map<String, Object> level(Level level) {
    var described = new LinkedHashMap<String, Object>();
    switch (level.rows()) {
      case Scan scan -> described.putAll(scan(scan));
      case Groups groups -> {
        described.put("op", "Group");
        described.put(
            "grains",
            groups.grains().stream()
                .map(
                    grain ->
                        Json.object(
                            "from",
                            scan(grain.scan()),
                            "keys",
                            named(grain.keys()),
                            "aggregates",
                            named(grain.aggregates())))
                .toList());
        described.putAll(Json.object("having", conditions(groups.having())));
      }
    }
    var nested = new LinkedHashMap<String, Object>();
    level.nested().forEach(output -> nested.put(output.name(), level(output.level())));
    described.putAll(
        Json.object(
            "windows", unlessEmpty(level.windows().stream().map(this::window).toList()),
            "afterWindows", conditions(level.afterWindows()),
            "project", level.values().stream().map(this::output).toList(),
            "order", order(level.order()),
            "nested", nested.isEmpty() ? null : nested));
    return described;
  }

  @Nullable List<String> order(List<Sort> order) {
    return unlessEmpty(
        order.stream()
            .map(sort -> text(sort.value()) + (sort.descending() ? " desc" : ""))
            .toList());
  }

  @Nullable List<String> conditions(Expr condition) {
    return unlessEmpty(Logic.conjuncts(condition).stream().map(this::text).toList());
  }

  private Map<String, Object> scan(Scan scan) {
    return Json.object(
        "op", "Scan",
        "entity", scan.source().entity().name(),
        "link", conditions(scan.link()),
        "constraints", conditions(scan.constraint()),
        "joins", unlessEmpty(scan.joins().stream().map(this::scan).toList()),
        "filters", conditions(scan.filter()));
  }

  private String output(Output.Value output) {
    var text = text(output.value());
    return text.endsWith("." + Names.capitalize(output.name()))
        ? text
        : output.name() + " = " + text;
  }

  private String window(Window window) {
    return "%s = %s(%s) per %s by %s"
        .formatted(
            window.name(),
            word(window.kind()),
            text(window.value()),
            texts(window.per()),
            Objects.requireNonNullElse(order(window.order()), List.of()));
  }

  private List<String> named(List<Expr.Named> columns) {
    return columns.stream().map(column -> column.name() + " = " + text(column.value())).toList();
  }

  String text(Expr expr) {
    return switch (expr) {
      case Expr.Column(var source, var field) -> name(source, field);
      case Expr.Param param -> value(param);
      case Expr.Constant constant -> String.valueOf(constant.value());
      case Expr.Ref ref -> ref.name();
      case Expr.Apply apply -> apply(apply);
      case Expr.Present present -> "found(" + present.source() + ")";
      case Expr.Exists(var scan) -> "exists " + inline(scan);
      case Expr.Subquery(var scan, var aggregate) -> text(aggregate) + " over " + inline(scan);
      case Expr.Lookup(var joins, var value) ->
          text(value)
              + " with "
              + joins.stream().map(this::inline).collect(Collectors.joining(", "));
      case Expr.Link link -> text(link.condition());
      case Expr.Mention mention ->
          expanded || mention.member() instanceof Member.Measure
              ? text(mention.body())
              : name(mention.source(), mention.member());
      case Expr.Requested requested -> text(requested.body());
      case Expr.Chosen chosen -> chosen.source() + " == $candidate" + (chosen.pick() + 1);
      case Expr.Rule rule -> text(rule.body());
      case Expr.Masked masked -> "(" + text(masked.value()) + " when " + text(masked.rule()) + ")";
    };
  }

  private String inline(Scan scan) {
    var conditions = Logic.conjuncts(Logic.and(scan.link(), scan.constraint(), scan.filter()));
    return scan.source()
        + "("
        + String.join(" && ", conditions.stream().map(this::operand).toList())
        + ")"
        + scan.joins().stream().map(join -> " with " + inline(join)).collect(Collectors.joining());
  }

  private String apply(Expr.Apply apply) {
    var operands = apply.operator() == Operator.AND ? Logic.conjuncts(apply) : apply.operands();
    var symbol = SYMBOLS.get(apply.operator());
    if (symbol != null) {
      return operands.stream().map(this::operand).collect(Collectors.joining(" " + symbol + " "));
    }
    return switch (apply.operator()) {
      case NOT -> "!(" + text(operands.getFirst()) + ")";
      case IS_NULL -> operand(operands.getFirst()) + " == null";
      default -> word(apply.operator()) + "(" + String.join(", ", texts(operands)) + ")";
    };
  }

  private String operand(Expr expr) {
    boolean loose =
        expr instanceof Expr.Apply apply
            && SYMBOLS.containsKey(apply.operator())
            && (!apply.type().is(Type.Kind.BOOL) || apply.operator() == Operator.OR);
    return loose ? "(" + text(expr) + ")" : text(expr);
  }

  private String value(Expr.Param param) {
    if (param.input() instanceof Input.Picked picked && !arguments.isSettled(picked.pick())) {
      return "$candidate" + (picked.pick() + 1);
    }
    try {
      var value = arguments.valueOf(param);
      return value instanceof String text && param.type().is(Type.Kind.TEXT)
          ? Names.quote(text)
          : ValueWriter.display(param.type(), value);
    } catch (Refusal unfit) {
      return "(not a " + param.type() + ")";
    }
  }

  private List<String> texts(List<Expr> exprs) {
    return exprs.stream().map(this::text).toList();
  }

  private static String word(Enum<?> constant) {
    var words =
        Stream.of(constant.name().toLowerCase(Locale.ROOT).split("_", -1)).map(Names::capitalize);
    return Names.decapitalize(words.collect(Collectors.joining()));
  }

  private static <T> @Nullable List<T> unlessEmpty(List<T> items) {
    return items.isEmpty() ? null : items;
  }
}
