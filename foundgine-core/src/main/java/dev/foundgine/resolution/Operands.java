package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Logic;
import dev.foundgine.model.Member;
import dev.foundgine.model.Member.Vocabulary;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Syntax;
import dev.foundgine.syntax.SyntaxException;
import dev.foundgine.value.ValueReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives literals and a caller's attributes the type of what they stand beside. */
record Operands(Resolution resolution, ExpressionResolver expressions) {
  private static final int INT_DIGITS = 9;
  private static final int LONG_DIGITS = 18;

  /** Resolves values that are compared with, or stand in for, each other. */
  List<Expr> alike(List<Syntax> operands, boolean compared, Context at) {
    var resolved = new ArrayList<@Nullable Expr>(Collections.nCopies(operands.size(), null));
    Type expected = null;
    var vocabulary = Vocabulary.NONE;
    for (int i = 0; i < operands.size(); i++) {
      if (!takesItsType(operands.get(i), at)) {
        var value = expressions.value(operands.get(i), at);
        resolved.set(i, value);
        expected = expected == null ? value.type() : common(expected, value.type(), at);
        vocabulary = compared ? vocabularyOf(value) : vocabulary;
      }
    }
    for (var operand : operands) {
      if (expected == null
          && operand instanceof Syntax.Literal literal
          && literal.value() != null) {
        expected =
            literal.value() instanceof BigDecimal
                ? Type.DECIMAL
                : literal(literal, null, vocabulary, at).type();
      }
    }
    var all = new ArrayList<Expr>();
    for (int i = 0; i < operands.size(); i++) {
      var known = resolved.get(i);
      if (known != null) {
        all.add(known);
      } else if (operands.get(i) instanceof Syntax.Literal literal) {
        all.add(literal(literal, expected, vocabulary, at));
      } else {
        all.add(expressions.value(operands.get(i), expected, at));
      }
    }
    var type = commonType(all, at);
    all.replaceAll(value -> isNull(value) ? new Expr.Constant(null, type) : value);
    return all;
  }

  static boolean takesItsType(Syntax syntax, Context at) {
    return syntax instanceof Syntax.Literal
        || (syntax instanceof Syntax.Path path && ExpressionResolver.isCaller(path, at));
  }

  static boolean isNull(Expr value) {
    return value instanceof Expr.Constant constant && constant.value() == null;
  }

  static Type commonType(List<Expr> values, Context at) {
    return values.stream()
        .filter(value -> !isNull(value))
        .map(Expr::type)
        .reduce((a, b) -> common(a, b, at))
        .orElse(values.getFirst().type());
  }

  private static Type common(Type a, Type b, Context at) {
    return a.commonWith(b)
        .orElseThrow(
            () ->
                at.invalid(
                    "wrong_type",
                    "A value of type " + a + " does not go with one of type " + b + ".",
                    "Use values of one type; text goes in quotes."));
  }

  static Vocabulary vocabularyOf(Expr value) {
    return value instanceof Expr.Mention mention && mention.member() instanceof Member.Field field
        ? field.vocabulary()
        : Vocabulary.NONE;
  }

  Expr literal(Syntax.Literal literal, @Nullable Type expected, Vocabulary vocabulary, Context at) {
    var wanted = Objects.requireNonNullElse(expected, Type.TEXT);
    return switch (literal.value()) {
      case null -> new Expr.Constant(null, wanted);
      case Boolean flag -> flag ? Logic.TRUE : Logic.FALSE;
      case BigDecimal number -> fixed(typeOf(number), number, at);
      case Object text -> {
        try {
          yield fixed(
              wanted.array() ? Type.TEXT : wanted,
              ValueReader.canonical(vocabulary, text.toString()),
              at);
        } catch (SyntaxException e) {
          throw at.invalid("bad_value", e.getMessage(), "Write one of those values.");
        }
      }
    };
  }

  private Expr fixed(Type type, Object given, Context at) {
    try {
      return new Expr.Param(
          new Input.Fixed(ValueReader.read(type, given, resolution.model.timeZone())), type);
    } catch (SyntaxException e) {
      throw at.invalid("bad_value", e.getMessage(), "Write " + ValueReader.form(type) + ".");
    }
  }

  private static Type typeOf(BigDecimal number) {
    if (number.scale() != 0 || number.precision() > LONG_DIGITS) {
      return Type.DECIMAL;
    }
    return number.precision() > INT_DIGITS ? Type.LONG : Type.INT;
  }
}
