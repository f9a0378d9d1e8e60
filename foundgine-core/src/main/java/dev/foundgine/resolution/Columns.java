package dev.foundgine.resolution;

import dev.foundgine.answer.Refusal;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Output;
import dev.foundgine.syntax.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The outputs of one level, and the context in which its aliases have their meaning. */
final class Columns {
  /** PostgreSQL's own bound on a result is a little higher, and cursors need room too. */
  private static final int MOST = 1_600;

  private final Map<String, Output> outputs = new LinkedHashMap<>();
  private Context context;
  private Context rowContext;

  Columns(Context context) {
    this.context = context;
    this.rowContext = context;
  }

  /** Adds an output, unless it is a field that is already there. */
  void add(Output output, Context at) {
    var earlier = outputs.putIfAbsent(output.name(), output);
    if (earlier != null && !(isField(earlier) && isField(output))) {
      throw at.invalid(
          "repeated_name",
          "Two columns would be called " + Names.quote(output.name()) + ".",
          "Give one of them another name.");
    }
    if (outputs.size() > MOST) {
      throw Refusal.limit(
          "columns", at.path(), "A row can have at most " + MOST + " columns.", "Select fewer.");
    }
  }

  /** Adds a value under a name that later clauses can use. */
  void addAlias(String name, Expr value, Context at) {
    var earlier = context.alias(name);
    if (earlier != null && !earlier.equals(value)) {
      throw at.invalid(
          "repeated_name",
          "Two columns would be called " + Names.quote(name) + ".",
          "Give one of them another name.");
    }
    add(new Output.Value(name, value, false), at);
    alsoCall(name, value);
    rowContext = rowContext.namingIfFree(name, value);
  }

  void alsoCall(String name, Expr value) {
    context = context.naming(name, value);
  }

  /** The level's context, with every alias so far. */
  Context context() {
    return context;
  }

  /** For {@code select} and {@code where}, in which a field keeps its name against an alias. */
  Context rowContext() {
    return rowContext;
  }

  List<Output> outputs() {
    return List.copyOf(outputs.values());
  }

  private static boolean isField(Output output) {
    return output instanceof Output.Value value && value.optional();
  }
}
