package dev.foundgine.write;

import dev.foundgine.answer.Refusal;
import dev.foundgine.authorization.WriteAuthorizer;
import dev.foundgine.execution.Layout;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Output;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** What the policy's tests said of a write's rows, of which there should be {@code expected}. */
record Verdicts(Layout layout, Table table, int expected) {

  boolean needApproval() {
    return rows().anyMatch(passes(WriteAuthorizer.NEEDS_APPROVAL, false));
  }

  boolean referWell() {
    return rows().allMatch(passes(WriteAuthorizer.REFERS_WELL, true));
  }

  IntStream readableRows() {
    return rows().filter(passes(WriteAuthorizer.READABLE, false));
  }

  /** {@code state} says whether the rows are from before the change or after it. */
  void requireAllowed(String state) {
    if (table.size() != expected || !rows().allMatch(passes(WriteAuthorizer.ALLOWED, true))) {
      throw Refusal.denied(
          "rule_violation",
          "",
          "A row of "
              + layout.level().scan().source().entity().name()
              + ", "
              + state
              + ", is outside what this caller may write. Nothing was written.",
          null);
    }
  }

  private IntStream rows() {
    return IntStream.range(0, table.size());
  }

  private IntPredicate passes(String test, boolean untested) {
    var outputs = layout.level().outputs();
    for (int i = 0; i < outputs.size(); i++) {
      if (outputs.get(i).name().equals(test)
          && ((Output.Value) outputs.get(i)).value() instanceof Expr.Rule) {
        int column = layout.valueColumn(i);
        return row -> Boolean.TRUE.equals(table.value(row, column));
      }
    }
    return row -> untested;
  }
}
