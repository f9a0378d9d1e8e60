package dev.foundgine.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells where in a request a node comes from, for a refusal's path. It knows only the shape. */
public final class Places {
  private final List<Level> reads = new ArrayList<>();
  private final List<Output> leftOut = new ArrayList<>();

  /** {@code read} is as it was resolved: later stages drop the mentions that hold the paths. */
  public void add(Level read) {
    reads.add(read);
  }

  /** What is never evaluated cannot be at fault. */
  public void leaveOut(Output output) {
    leftOut.add(output);
  }

  /** The paths of such nodes. Only a mention has a path, so each takes the nearest one's. */
  public List<String> of(Predicate<Expr> wanted) {
    var paths = new LinkedHashSet<String>();
    var finder =
        new Rewriter() {
          private final Deque<Expr> around = new ArrayDeque<>();

          @Override
          public Output output(Output output) {
            return leftOut.contains(output) ? output : super.output(output);
          }

          @Override
          public Expr expr(Expr expr) {
            around.push(expr);
            if (expr instanceof Expr.Mention mention && Rewriter.contains(mention, wanted)) {
              paths.add(mention.path());
            } else if (wanted.test(expr)) {
              firstMention(around.stream().takeWhile(Places::isWithinOneClause).toList())
                  .ifPresent(paths::add);
            } else {
              super.expr(expr);
            }
            return around.pop();
          }
        };
    reads.forEach(finder::level);
    return List.copyOf(paths);
  }

  private static boolean isWithinOneClause(Expr expr) {
    return !(expr instanceof Expr.Apply apply
        && (apply.operator() == Operator.AND || apply.operator() == Operator.OR));
  }

  private static Optional<String> firstMention(List<Expr> among) {
    return among.stream()
        .flatMap(
            expr ->
                switch (expr) {
                  case Expr.Mention mention -> Stream.of(mention.path());
                  case Expr.Apply apply -> firstMention(apply.operands()).stream();
                  default -> Stream.<String>empty();
                })
        .findFirst();
  }
}
