package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Operator;
import dev.foundgine.model.Member;
import dev.foundgine.syntax.Syntax;
import java.util.List;

/**
 * Resolves a key of {@code groupBy}. Through a list, or as the items of an array, a row has several
 * values for it, and is in the group of each once.
 */
record GroupKeyResolver(Resolution resolution, ExpressionResolver expressions, Paths paths) {
  static final String UNNEST = "unnest";

  Expr key(Syntax syntax, Context at) {
    if (syntax instanceof Syntax.Call(var function, var arguments) && function.equals(UNNEST)) {
      var array = arguments.size() == 1 ? expressions.value(arguments.getFirst(), at) : null;
      if (array == null || !array.type().array()) {
        throw at.invalid(
            "wrong_arguments", "unnest takes one array.", "Group by any other value as it is.");
      }
      return eachOf(array);
    }
    if (!crossesAList(syntax, at)) {
      return expressions.value(syntax, at);
    }
    return eachOf(
        new AggregateResolver(resolution, expressions, paths)
            .aggregate(
                Operator.COLLECT, new Syntax.Call("A key through a list", List.of(syntax)), at));
  }

  private static Expr eachOf(Expr array) {
    return new Expr.Apply(Operator.EACH, List.of(array), array.type().element());
  }

  private boolean crossesAList(Syntax syntax, Context at) {
    if (syntax instanceof Syntax.Call call) {
      return !AggregateResolver.hasListsOfItsOwn(call)
          && call.arguments().stream().anyMatch(argument -> crossesAList(argument, at));
    }
    if (!(syntax instanceof Syntax.Path path) || ExpressionResolver.isCaller(path, at)) {
      return false;
    }
    var entity = at.row().entity();
    var members = paths.members(entity, path.names(), at);
    for (var member : members.subList(0, members.size() - 1)) {
      var relationship = (Member.Relationship) member;
      if (resolution.model.isMany(entity, relationship)) {
        return !(members.getLast() instanceof Member.Measure);
      }
      entity = resolution.model.target(entity, relationship);
    }
    return false;
  }
}
