package dev.foundgine.resolution;

import dev.foundgine.answer.Refusal;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Fallibility;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Links;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Output;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Source;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Formula;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.ModelException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** Resolves the model's own expressions, apart from any request. */
public final class Formulas {
  private Formulas() {}

  /**
   * A role's rule about the row of {@code source}. It brings its own joins, and fails closed: it is
   * false where a path reaches no row or an attribute of the caller is unusable.
   */
  public static Expr rule(Model model, Formula rule, Source source) {
    var scope = Scope.over(source);
    var resolution = new Resolution(model, Visibility.EVERYTHING, Resolution.Mode.RULE);
    var body =
        new ExpressionResolver(resolution).condition(rule.syntax(), new Context(scope.root(), ""));
    var conditions = new LinkedHashSet<Expr>();
    Rewriter.visit(
        new Expr.Lookup(scope.scan(Logic.TRUE).joins(), body),
        node -> {
          if (node instanceof Expr.Param param && param.input() instanceof Input.OfCaller) {
            conditions.add(Logic.not(Expr.test(Operator.IS_NULL, param)));
          }
        });
    return Logic.and(Logic.and(List.copyOf(conditions)), withItsJoins(scope, body));
  }

  private static Expr withItsJoins(Scope scope, Expr body) {
    var joins = scope.scan(Logic.TRUE).joins();
    if (joins.isEmpty()) {
      return body;
    }
    var holds = Logic.and(scope.pathsReachRows(), body);
    var first = joins.getFirst();
    // Where the first join has to find a row, a database can run the rule as a semi-join.
    return Logic.conjuncts(scope.pathsReachRows()).contains(Links.present(first.source()))
        ? new Expr.Exists(
            first.withJoins(new ArrayList<>(joins.subList(1, joins.size()))).withFilter(holds))
        : new Expr.Lookup(joins, holds);
  }

  /**
   * Checks a rule about {@code entity}.
   *
   * @throws ModelException with its fault
   */
  public static void check(Model model, Entity entity, Formula rule) {
    var resolution = new Resolution(model, Visibility.EVERYTHING, Resolution.Mode.CHECK);
    var at = new Context(Scope.over(new Source(entity, null, "")).root(), "");
    MemberResolver.blaming(
        rule, () -> new ExpressionResolver(resolution).condition(rule.syntax(), at));
  }

  /**
   * What the server sets {@code field} to, on the row of {@code source}. It brings its own joins.
   */
  public static Expr value(Model model, Member.Stored field, Formula formula, Source source) {
    return value(
        new Resolution(model, Visibility.EVERYTHING, Resolution.Mode.RULE), field, formula, source);
  }

  /**
   * Checks what the server sets a field to.
   *
   * @param newRow whether there is no row yet for it to read
   * @throws ModelException with its fault
   */
  public static void checkValue(
      Model model, Entity entity, Member.Stored field, Formula formula, boolean newRow) {
    MemberResolver.blaming(
        formula,
        () -> {
          var value =
              value(
                  new Resolution(model, Visibility.EVERYTHING, Resolution.Mode.CHECK),
                  field,
                  formula,
                  new Source(entity, null, ""));
          if (newRow && Fallibility.dependsOnRows(value)) {
            throw Refusal.invalid(
                "no_row",
                "",
                "A new row has no fields yet for this expression to read.",
                "Use literals, caller.…, today() and now(), or a generated column.");
          }
          return value;
        });
  }

  private static Expr value(
      Resolution resolution, Member.Stored field, Formula formula, Source source) {
    var scope = Scope.over(source);
    var value =
        new ExpressionResolver(resolution)
            .members()
            .fitting(field, formula, new Context(scope.root(), ""));
    var joins = scope.scan(Logic.TRUE).joins();
    return joins.isEmpty() ? value : new Expr.Lookup(joins, value);
  }

  /**
   * An approval's {@code when}: true unless it is certainly false, so a null needs approval too.
   */
  public static Expr possibly(Model model, Formula when, Source source) {
    var scope = Scope.over(source);
    var resolution = new Resolution(model, Visibility.EVERYTHING, Resolution.Mode.CHECK);
    var holds =
        Doubt.possibly(
            new ExpressionResolver(resolution)
                .condition(when.syntax(), new Context(scope.root(), "")));
    var joins = scope.scan(Logic.TRUE).joins();
    return joins.isEmpty() ? holds : new Expr.Lookup(joins, holds);
  }

  /**
   * The smallest read that uses {@code member}.
   *
   * @throws ModelException if its formula, or one that it uses, has a fault
   */
  public static Level use(Model model, Entity entity, Member member) {
    var resolution = new Resolution(model, Visibility.EVERYTHING, Resolution.Mode.CHECK);
    var members = new ExpressionResolver(resolution).members();
    var scope = Scope.over(new Source(entity, null, ""));
    var at = new Context(scope.root(), "");
    if (member instanceof Member.Measure measure) {
      var grouping = new Grouping(scope);
      var total = members.measure(measure, List.of(), at.grouped(grouping));
      return Level.of(scope.scan(Logic.TRUE), only(total), List.of())
          .withRows(grouping.groups(Logic.TRUE, Logic.TRUE));
    }
    var value =
        switch (member) {
          case Member.Relationship relationship ->
              new Expr.Exists(resolution.open(scope.root(), relationship, at).scan(Logic.TRUE));
          case Member.Ranking ranking -> members.ranking(scope.root(), ranking, at);
          default -> members.value(scope.root(), member, at);
        };
    return Level.of(scope.scan(Logic.TRUE), only(value), List.of());
  }

  private static List<Output> only(Expr value) {
    return List.of(new Output.Value("value", value, false));
  }
}
