package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.intent.Node;
import dev.foundgine.model.Member;
import dev.foundgine.model.Member.Vocabulary;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Resolves what a filter says about one value.
 *
 * @param predicates the predicate that a word stands for as a value of this field
 */
record FieldFilter(
    Resolution resolution, Expr subject, Function<String, Optional<Expr>> predicates) {
  private static final List<String> OPERATORS =
      List.of(
          "eq",
          "ne",
          "lt",
          "lte",
          "gt",
          "gte",
          "in",
          "notIn",
          "between",
          "isNull",
          "contains",
          "startsWith",
          "endsWith");

  Expr condition(Node node, Context at) {
    if (!(node instanceof Node.Obj(var entries)) || isJsonValue(entries)) {
      resolution.spend(at);
      return isList(node) && !subject.type().array() ? oneOf(node, at) : equal(node, at);
    }
    if (entries.isEmpty()) {
      throw at.invalid(
          "empty_condition",
          "This condition has no operator.",
          "Use one of: " + Names.list(OPERATORS) + ".");
    }
    var conditions = new ArrayList<Expr>();
    for (var entry : entries) {
      var here = at.at(entry.key());
      var operator = Nodes.keyword(entry.key(), OPERATORS);
      if (operator == null) {
        throw here.invalid(
            "unknown_operator",
            "There is no operator " + Names.quote(entry.key()) + ".",
            Names.suggest(entry.key(), OPERATORS));
      }
      resolution.spend(here);
      conditions.add(operation(operator, entry.value(), here));
    }
    return Logic.and(conditions);
  }

  private boolean isJsonValue(List<Node.Entry> entries) {
    return subject.type().is(Type.Kind.JSON)
        && (entries.isEmpty()
            || entries.stream().anyMatch(entry -> Nodes.keyword(entry.key(), OPERATORS) == null));
  }

  private Expr operation(String operator, Node operand, Context at) {
    return switch (operator) {
      case "eq" -> equal(operand, at);
      case "ne" -> Logic.not(equal(operand, at));
      case "lt" -> ordered(Operator.LESS, operand, at);
      case "lte" -> ordered(Operator.AT_MOST, operand, at);
      case "gt" -> ordered(Operator.GREATER, operand, at);
      case "gte" -> ordered(Operator.AT_LEAST, operand, at);
      case "in" -> oneOf(operand, at);
      case "notIn" -> Logic.not(oneOf(operand, at));
      case "between" -> between(operand, at);
      case "isNull" -> Nodes.flag(operand, at) ? isNull() : Logic.not(isNull());
      case "contains" ->
          subject.type().array() || subject.type().is(Type.Kind.JSON)
              ? Expr.test(Operator.HAS_ALL, subject, given(operand, at))
              : text(Operator.CONTAINS, operand, at);
      case "startsWith" -> text(Operator.STARTS_WITH, operand, at);
      default -> text(Operator.ENDS_WITH, operand, at);
    };
  }

  private Expr isNull() {
    return Expr.test(Operator.IS_NULL, subject);
  }

  private Expr equal(Node operand, Context at) {
    if (operand.isNull()) {
      return isNull();
    }
    if (subject.type().array() && !isList(operand)) {
      throw at.invalid(
          "wrong_type",
          "This field is an array, which equals only a list.",
          "For one of its items, use {\"contains\": …}.");
    }
    if (operand instanceof Node.Literal literal) {
      if (literal.value() instanceof Boolean flag
          && subject instanceof Expr.Mention mention
          && mention.member() instanceof Member.Predicate) {
        return flag ? subject : Logic.not(subject);
      }
      var predicate =
          literal.value() instanceof String word ? predicates.apply(word) : Optional.<Expr>empty();
      if (predicate.isPresent()) {
        return predicate.get();
      }
    }
    return Expr.test(Operator.MATCHES, subject, given(operand, at));
  }

  private Expr oneOf(Node list, Context at) {
    if (!isList(list)) {
      return equal(list, at);
    }
    var alternatives = new ArrayList<Expr>();
    if (subject.type().array()) {
      if (!(list instanceof Node.Arr)) {
        throw at.invalid(
            "wrong_type",
            "This field is an array, so each value of the list has to be one too.",
            "For one of its items, use {\"contains\": …}.");
      }
      alternatives.add(Logic.and(isNull(), Logic.FALSE)); // Even an empty list mentions the field.
      Nodes.each(
          list,
          at,
          (item, here) -> {
            resolution.spend(here);
            alternatives.add(equal(item, here));
          });
      return Logic.or(alternatives);
    }
    var words = new ArrayList<String>();
    if (list instanceof Node.ListSlot slot) {
      for (var word : slot.words()) {
        predicates
            .apply(word)
            .ifPresent(
                predicate -> {
                  alternatives.add(predicate);
                  words.add(word);
                });
      }
    }
    if (hasNull(list)) {
      alternatives.add(isNull());
    }
    var values =
        new Input.GivenList(list, at.path(), Operands.vocabularyOf(subject), List.copyOf(words));
    alternatives.add(
        Expr.test(Operator.IN, subject, new Expr.Param(values, operandType().asArray())));
    return Logic.or(alternatives);
  }

  private Expr ordered(Operator operator, Node operand, Context at) {
    ComparisonResolver.requireOrdered(subject.type(), at);
    return Expr.test(operator, subject, given(operand, at));
  }

  private Expr between(Node range, Context at) {
    ComparisonResolver.requireOrdered(subject.type(), at);
    return Logic.and(
        Expr.test(
            Operator.AT_LEAST,
            subject,
            new Expr.Param(new Input.GivenEnd(range, at.path(), false), operandType())),
        Expr.test(
            Operator.AT_MOST,
            subject,
            new Expr.Param(new Input.GivenEnd(range, at.path(), true), operandType())));
  }

  private Expr text(Operator operator, Node operand, Context at) {
    if (!subject.type().is(Type.Kind.TEXT)) {
      throw at.invalid(
          "wrong_type",
          "This operator is for text, but the value is of type " + subject.type() + ".",
          "Use eq, in or between.");
    }
    return Expr.test(
        operator,
        subject,
        operand.isNull()
            ? given(operand, at)
            : new Expr.Param(new Input.Given(operand, at.path(), Vocabulary.NONE), Type.TEXT));
  }

  private Expr given(Node operand, Context at) {
    return operand.isNull()
        ? new Expr.Constant(null, subject.type())
        : new Expr.Param(
            new Input.Given(operand, at.path(), Operands.vocabularyOf(subject)), operandType());
  }

  /** A computed integer has no range to hold the operand to: {@code orders > 2.5} makes sense. */
  private Type operandType() {
    return subject.type().isInteger() && !(subject instanceof Expr.Mention)
        ? Type.DECIMAL
        : subject.type();
  }

  private static boolean isList(Node node) {
    return node instanceof Node.ListSlot || node instanceof Node.Arr;
  }

  private static boolean hasNull(Node list) {
    return list instanceof Node.ListSlot slot
        ? slot.hasNull()
        : ((Node.Arr) list).items().stream().anyMatch(Node::isNull);
  }
}
