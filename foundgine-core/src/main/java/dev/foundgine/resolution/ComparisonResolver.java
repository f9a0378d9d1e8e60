package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Links;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.Syntax;
import dev.foundgine.value.ValueReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Resolves an expression's {@code == != < <= > >=} and {@code in}. */
record ComparisonResolver(
    Resolution resolution, ExpressionResolver expressions, Operands operands, Paths paths) {

  Expr comparison(Syntax.Call call, Context at) {
    var left = call.arguments().getFirst();
    var right = call.arguments().getLast();
    return switch (call.function()) {
      case "==" -> equality(left, right, at);
      case "!=" -> Logic.not(equality(left, right, at.negating()));
      case "<" -> ordering(Operator.LESS, call, at);
      case "<=" -> ordering(Operator.AT_MOST, call, at);
      case ">" -> ordering(Operator.GREATER, call, at);
      case ">=" -> ordering(Operator.AT_LEAST, call, at);
      default ->
          right instanceof Syntax.ListOf list
              ? membership(left, list.items(), at)
              : membership(left, right, at);
    };
  }

  static void requireOrdered(Type type, Context at) {
    if (type.kind() == Type.Kind.JSON) {
      throw at.invalid("wrong_type", "A json value has no order.", "Use another field.");
    }
  }

  private Expr ordering(Operator operator, Syntax.Call call, Context at) {
    var values = operands.alike(call.arguments(), true, at);
    requireOrdered(values.getFirst().type(), at);
    return new Expr.Apply(
        operator, values.stream().map(ComparisonResolver::ordered).toList(), Type.BOOL);
  }

  private static Expr ordered(Expr value) {
    return value instanceof Expr.Param(Input.OfCaller attribute, var type)
            && type.kind() == Type.Kind.TEXT
        ? new Expr.Param(new Input.OfCaller(attribute.name(), true), type)
        : value;
  }

  private Expr equality(Syntax left, Syntax right, Context at) {
    return special(left, right, at)
        .or(() -> special(right, left, at))
        .orElseGet(() -> equal(operands.alike(List.of(left, right), true, at)));
  }

  private static Expr equal(List<Expr> values) {
    if (Operands.isNull(values.getLast())) {
      return Expr.test(Operator.IS_NULL, values.getFirst());
    }
    return Operands.isNull(values.getFirst())
        ? Expr.test(Operator.IS_NULL, values.getLast())
        : new Expr.Apply(Operator.EQUALS, values, Type.BOOL);
  }

  /** A relationship compared with null, or a field with the name of one of its predicates. */
  private Optional<Expr> special(Syntax subject, Syntax other, Context at) {
    if (!(subject instanceof Syntax.Path path)
        || !(other instanceof Syntax.Literal literal)
        || ExpressionResolver.isCaller(path, at)
        || at.alias(path.toString()) != null
        || at.grouping() != null
        || !at.measures().isEmpty()
        || paths.last(path.names(), at) instanceof Member.Measure) {
      return Optional.empty();
    }
    var end = paths.toValue(path.names(), at);
    if (literal.value() == null
        && end.member() instanceof Member.Relationship relationship
        && !paths.isList(end)) {
      var joined = resolution.join(end.row(), relationship, at);
      joined.scope().noteNullTest(joined.source());
      return Optional.of(Logic.not(Links.present(joined.source())));
    }
    // In the model's own formulas a word is the stored value, so a predicate can be defined by it.
    return literal.value() instanceof String word && resolution.isCallers(at)
        ? expressions.members().predicateFor(end.row(), end.member(), word, at)
        : Optional.empty();
  }

  private Expr membership(Syntax subject, List<Syntax> items, Context at) {
    var limits = resolution.model.limits();
    if (items.size() > limits.get(Limit.LIST_VALUES)) {
      throw limits.exceeded(
          Limit.LIST_VALUES, at.path(), "The list has more values", "Split the request.");
    }
    var alternatives = new ArrayList<Expr>();
    var compared = new ArrayList<Syntax>(List.of(subject));
    for (var item : items) {
      var special = special(subject, item, at);
      if (special.isPresent()) {
        resolution.spend(at);
        alternatives.add(special.get());
      } else {
        compared.add(item);
      }
    }
    var values = operands.alike(compared, true, at);
    var value = values.getFirst();
    var type = Operands.commonType(values, at);
    var literals = new ArrayList<Object>();
    for (var item : values.subList(1, values.size())) {
      if (item instanceof Expr.Param(Input.Fixed fixed, var itemType)
          && (itemType.equals(type) || type.isNumber())) {
        literals.add(
            itemType.equals(type)
                ? fixed.value()
                : ValueReader.read(type, fixed.value(), resolution.model.timeZone()));
      } else {
        resolution.spend(at);
        alternatives.add(equal(List.of(resolution.repeat(value, at), item)));
      }
    }
    if (type.array()) {
      throw at.invalid("wrong_type", "An array is not an item of a list.", "Write 'x' in field.");
    }
    if (!literals.isEmpty() || items.isEmpty()) {
      alternatives.add(
          Expr.test(Operator.IN, value, new Expr.Param(new Input.Fixed(literals), type.asArray())));
    }
    return Logic.or(alternatives);
  }

  /** Membership of an array field, or of a caller's attribute that is a list. */
  private Expr membership(Syntax subject, Syntax collection, Context at) {
    Expr value;
    Expr array;
    if (Operands.takesItsType(collection, at)) {
      value = expressions.value(subject, at);
      array = expressions.value(collection, value.type().asArray(), at);
    } else {
      array = expressions.value(collection, at);
      value = expressions.value(subject, array.type().element(), at);
    }
    if (!array.type().array() || value.type().commonWith(array.type().element()).isEmpty()) {
      throw at.invalid(
          "wrong_type",
          Names.quote("in") + " cannot take " + value.type() + " and " + array.type() + ".",
          "It takes a value and a list of such values, as in x in [1, 2].");
    }
    return Expr.test(Operator.IN, value, array);
  }
}
