package dev.foundgine.resolution;

import dev.foundgine.answer.Refusal;
import dev.foundgine.graph.Expr;
import dev.foundgine.model.Member;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What names mean at one place in a request. Each change makes a copy. */
final class Context {
  private Row row;
  private String path;
  private Map<String, Row> variables = Map.of();
  private Map<String, Expr> aliases = Map.of();
  private List<Member> expanding = List.of();
  private List<Member.Measure> measures = List.of();
  private List<String> measuredPath = List.of();
  private @Nullable Aggregation aggregation;
  private @Nullable Grouping grouping;
  private @Nullable Narrowing narrowing;
  private boolean negated;

  Context(Row row, String path) {
    this.row = row;
    this.path = path;
  }

  Row row() {
    return row;
  }

  String path() {
    return path;
  }

  @Nullable Row variable(String name) {
    return variables.get(name);
  }

  @Nullable Expr alias(String name) {
    return aliases.isEmpty() ? null : aliases.get(Names.normalize(name));
  }

  /** The members whose formulas are being spelled out, outermost first. */
  List<Member> expanding() {
    return expanding;
  }

  /** The measures that an aggregate here is part of. */
  List<Member.Measure> measures() {
    return measures;
  }

  /** The relationships that lead to the rows which {@link #measures} are taken over. */
  List<String> measuredPath() {
    return measuredPath;
  }

  /** The aggregate whose argument this is. */
  @Nullable Aggregation aggregation() {
    return aggregation;
  }

  /** The groups, if this is an expression over groups rather than rows. */
  @Nullable Grouping grouping() {
    return grouping;
  }

  @Nullable Narrowing narrowing() {
    return narrowing;
  }

  boolean isNegated() {
    return negated;
  }

  Context at(String key) {
    return changed(copy -> copy.path = path.isEmpty() ? key : path + "." + key);
  }

  Context at(int index) {
    return changed(copy -> copy.path = path + "[" + index + "]");
  }

  /** The same place in the request, about another row. */
  Context on(Row other) {
    return new Context(other, path);
  }

  Context binding(String variable, Row other) {
    return changed(copy -> copy.variables = plus(variables, variable, other));
  }

  Context naming(String alias, Expr value) {
    return changed(copy -> copy.aliases = plus(aliases, Names.normalize(alias), value));
  }

  /**
   * The same, unless it could be a path, or the row's entity or a filter already has a meaning for
   * it.
   */
  Context namingIfFree(String alias, Expr value) {
    return !alias.contains(".")
            && row.entity().members().meanings(alias).isEmpty()
            && !FilterResolver.isKeyword(alias, this)
        ? naming(alias, value)
        : this;
  }

  /** The same names at another place in the request. */
  Context movedTo(String otherPath) {
    return changed(copy -> copy.path = otherPath);
  }

  Context negating() {
    return changed(copy -> copy.negated = !negated);
  }

  Context grouped(Grouping groups) {
    return changed(copy -> copy.grouping = groups);
  }

  Context narrowed(Narrowing by) {
    return changed(copy -> copy.narrowing = by);
  }

  /**
   * Inside the formula of {@code member} of {@code owner}, which sees none of the caller's names.
   */
  Context inside(Member member, Row owner) {
    var inner = on(owner);
    inner.expanding = plus(expanding, member);
    inner.narrowing = narrowing;
    inner.negated = negated;
    return inner;
  }

  Context insideMeasure(Member.Measure measure, List<String> pathToOwner) {
    return changed(
        copy -> {
          copy.aliases = Map.of();
          copy.expanding = plus(expanding, measure);
          copy.measures = plus(measures, measure);
          copy.measuredPath = pathToOwner;
        });
  }

  /** Inside the arguments of an aggregate over {@code over}. */
  Context aggregating(Aggregation inner, Row over) {
    return changed(
        copy -> {
          copy.row = over;
          copy.aggregation = inner;
          copy.grouping = null;
          copy.aliases = Map.of();
          copy.measures = List.of();
          copy.measuredPath = List.of();
          copy.variables = measures.isEmpty() ? variables : Map.of();
        });
  }

  Refusal invalid(String code, String message, @Nullable String hint) {
    return Refusal.invalid(code, path, message, hint);
  }

  private Context changed(Consumer<Context> change) {
    var copy = new Context(row, path);
    copy.variables = variables;
    copy.aliases = aliases;
    copy.expanding = expanding;
    copy.measures = measures;
    copy.measuredPath = measuredPath;
    copy.aggregation = aggregation;
    copy.grouping = grouping;
    copy.narrowing = narrowing;
    copy.negated = negated;
    change.accept(copy);
    return copy;
  }

  private static <V> Map<String, V> plus(Map<String, V> map, String key, V value) {
    var more = new HashMap<>(map);
    more.put(key, value);
    return more;
  }

  private static <T> List<T> plus(List<T> list, T item) {
    var more = new ArrayList<>(list);
    more.add(item);
    return more;
  }
}
