package dev.foundgine.resolution;

import dev.foundgine.answer.Refusal;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Links;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Formula;
import dev.foundgine.model.Member;
import dev.foundgine.model.ModelException;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.Syntax;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Spells out a member, under a {@link Expr.Mention} for authorization to check. */
record MemberResolver(Resolution resolution, ExpressionResolver expressions) {
  private static final int LONGEST_CHAIN = 100;

  /** The value of {@code member} on {@code row}; on a missing row, null or false. */
  Expr value(Row row, Member member, Context at) {
    var body =
        switch (member) {
          case Member.Stored field -> new Expr.Column(row.source(), field);
          case Member.Computed field -> {
            var value =
                expand(
                    field,
                    field.formula(),
                    at,
                    () -> fitting(field, field.formula(), at.inside(field, row)));
            yield row.isOptional()
                ? new Expr.Apply(
                    Operator.IF,
                    List.of(
                        Links.present(row.source()), value, new Expr.Constant(null, value.type())),
                    value.type())
                : value;
          }
          case Member.Predicate predicate -> {
            var holds =
                expand(
                    predicate,
                    predicate.formula(),
                    at,
                    () ->
                        expressions.condition(
                            predicate.formula().syntax(), at.inside(predicate, row)));
            // An AND even of one operand, because that makes a nullable field two-valued.
            yield Expr.test(
                Operator.AND, row.isOptional() ? Links.present(row.source()) : Logic.TRUE, holds);
          }
          case Member.Relationship relationship ->
              throw at.invalid(
                  "not_a_value",
                  name(row, member) + " is a relationship, not a value.",
                  "Name one of its fields, as in "
                      + member.name()
                      + ".<field>, or use count("
                      + member.name()
                      + ").");
          case Member.Measure measure ->
              throw at.invalid(
                  "not_a_value",
                  name(row, member) + " is a measure over many rows.",
                  "Put it under 'aggregate'.");
          case Member.Ranking ranking ->
              throw at.invalid(
                  "not_a_value",
                  name(row, member) + " is a ranking.",
                  "Use it in a pick: {\"pick\": {\"rank\": \"" + member.name() + "\"}}.");
        };
    return new Expr.Mention(row.source(), member, at.path(), body);
  }

  /** The measure, taken over the rows at the end of {@code path}. */
  Expr measure(Member.Measure measure, List<String> path, Context at) {
    if (!at.measures().isEmpty() && !path.isEmpty()) {
      throw at.invalid(
          "not_aggregated",
          "A measure can use only the measures of its own entity.",
          "Write the aggregate out, as in sum(" + String.join(".", path) + ".<field>).");
    }
    resolution.spend(at);
    var pathToOwner = at.measures().isEmpty() ? path : at.measuredPath();
    return expand(
        measure,
        measure.formula(),
        at,
        () ->
            expressions.value(measure.formula().syntax(), at.insideMeasure(measure, pathToOwner)));
  }

  /** The value that {@code ranking} orders {@code row} by. */
  Expr ranking(Row row, Member.Ranking ranking, Context at) {
    var value =
        expand(
            ranking,
            ranking.by(),
            at,
            () -> {
              var by = expressions.value(ranking.by().syntax(), at.inside(ranking, row));
              ComparisonResolver.requireOrdered(by.type(), at);
              return by;
            });
    return new Expr.Mention(row.source(), ranking, at.path(), value);
  }

  /** The predicate that {@code field} takes {@code word} for, if there is one. */
  Optional<Expr> predicateFor(Row row, Member field, String word, Context at) {
    return row.entity().members().meanings(word).stream()
        .filter(
            member ->
                member instanceof Member.Predicate predicate
                    && field.name().equals(predicate.valueOf()))
        .findFirst()
        .map(predicate -> value(row, predicate, at));
  }

  /** The value of {@code formula} as one of {@code field}. */
  Expr fitting(Member.Field field, Formula formula, Context at) {
    var declared = field.type();
    var value =
        formula.syntax() instanceof Syntax.Literal literal
            ? new Operands(resolution, expressions)
                .literal(literal, declared, field.vocabulary(), at)
            : expressions.value(formula.syntax(), declared, at);
    var actual = value.type();
    if (actual.equals(declared)) {
      return value;
    }
    if (declared.commonWith(actual).isEmpty() || (declared.isInteger() && !actual.isInteger())) {
      throw at.invalid(
          "wrong_type",
          Names.quote(field.name())
              + " is declared "
              + declared
              + ", but its expression gives "
              + actual
              + ".",
          "Declare it as "
              + actual
              + (actual.is(Type.Kind.DECIMAL) ? ", or use round or floor." : "."));
    }
    return new Expr.Apply(Operator.CAST, List.of(value), declared);
  }

  private Expr expand(Member member, Formula formula, Context at, Supplier<Expr> body) {
    if (at.expanding().contains(member)) {
      throw at.invalid(
          "circular",
          Names.quote(member.name()) + " is defined in terms of itself.",
          "Break the circle.");
    }
    if (at.expanding().size() >= LONGEST_CHAIN) {
      throw at.invalid(
          "depth",
          "More than " + LONGEST_CHAIN + " members are each defined by the next.",
          "Write some of them out.");
    }
    return resolution.mode == Resolution.Mode.CHECK ? blaming(formula, body) : body.get();
  }

  /** Reports whatever {@code body} refuses as a fault of {@code formula}. */
  static Expr blaming(Formula formula, Supplier<Expr> body) {
    try {
      return body.get();
    } catch (Refusal refusal) {
      var problem = refusal.problem();
      throw new ModelException(
          List.of(
              Fault.error(
                  formula.at(),
                  problem.message(),
                  Objects.requireNonNullElse(problem.hint(), "Correct the expression."))));
    }
  }

  private static String name(Row row, Member member) {
    return row.entity().name() + "." + member.name();
  }
}
