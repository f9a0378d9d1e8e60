package dev.foundgine.write;

import dev.foundgine.capacity.Budget;
import dev.foundgine.capacity.Overload;
import dev.foundgine.execution.Table;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import dev.foundgine.result.PageWriter;
import dev.foundgine.result.RowShape;
import dev.foundgine.syntax.Json;
import java.util.List;

/** Holds the rows that all the steps of one transaction read back to the size of one answer. */
final class ReturnedRows implements AutoCloseable {
  /** As rows, as the answer, and as the receipt's copy on its way to the database. */
  private static final int COPIES = 5;

  private final Limits limits;
  private final Budget.Lease memory;
  private long characters;

  ReturnedRows(Limits limits, Caller caller) {
    this.limits = limits;
    this.memory = PageWriter.MEMORY.lease(caller.who());
  }

  List<Json.Raw> of(RowShape shape, Table table) {
    var rows = shape.each(table, limits, memory);
    for (var row : rows) {
      characters += row.text().length();
    }
    if (characters > limits.get(Limit.ANSWER_BYTES)) {
      throw limits.exceeded(
          Limit.ANSWER_BYTES,
          "select",
          "The rows that the write returns have more bytes",
          "Select fewer fields, or write fewer rows at once. Nothing was written.");
    }
    if (!memory.hold(COPIES * characters)) {
      throw Overload.ofMemory("the rows that this write returns");
    }
    return rows;
  }

  @Override
  public void close() {
    memory.close();
  }
}
