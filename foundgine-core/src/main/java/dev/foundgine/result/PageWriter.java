package dev.foundgine.result;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.capacity.Budget;
import dev.foundgine.capacity.Heap;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Table;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.util.Map;

/**
 * Writes an {@code ok} answer.
 *
 * @param mostCharacters where the page ends early, with a cursor
 */
public record PageWriter(
    ExecutionIR ir, RowShape shape, Cursors cursors, Limits limits, int mostCharacters) {
  /** For answers while they are written, here or by a door that reshapes them. */
  public static final Budget MEMORY = new Budget(Heap.ANSWERS.bytes(), 128 << 10);

  /** Room for the page's cursor and the punctuation around the evidence. */
  private static final int CLOSING_CHARACTERS = 200;

  /** {@code evidence} gets its {@code rowCount} from here. */
  public Answer write(Table table, Arguments arguments, Map<String, Object> evidence) {
    var memory = MEMORY.lease(arguments.caller().who());
    var writer = new RowWriter(limits, memory);
    try (memory;
        var json = writer.json()) {
      json.writeStartObject();
      json.writeStringProperty("status", Status.OK.wireName());
      json.writeArrayPropertyStart("data");
      int rows = writeRows(writer, table, Math.min(table.size(), arguments.pageRows()), evidence);
      json.writeEndArray();
      json.writeObjectPropertyStart("page");
      json.writeName("next");
      Json.write(
          json,
          rows < table.size() ? cursors.after(ir, table, rows - 1, arguments.offset()) : null);
      json.writeEndObject();
      evidence.put("rowCount", rows);
      json.writeName("evidence");
      Json.write(json, evidence);
      json.writeEndObject();
      return new Answer(Status.OK, writer.flushed().toByteArray());
    }
  }

  private int writeRows(RowWriter writer, Table table, int wanted, Map<String, Object> evidence) {
    // The evidence is measured only once the page is large enough for that to matter.
    int room = mostCharacters / 2;
    boolean measured = false;
    for (int row = 0; row < wanted; row++) {
      int before = writer.size();
      writer.row(shape, table, row);
      if (writer.size() > room && !measured) {
        room = mostCharacters - Json.text(evidence).length() - CLOSING_CHARACTERS;
        measured = true;
      }
      if (writer.size() > room
          && writer.flushed().characters() > (row == 0 ? mostCharacters : room)) {
        if (row == 0) {
          throw limits.exceeded(
              Limit.MCP_CHARACTERS,
              "select",
              "One row alone, chiefly its "
                  + Names.quote(RowWriter.largestPart(shape, table, row, limits))
                  + ", has more characters",
              "Leave that out of 'select', take a part of it with substring(text, start, length), or give a nested list a 'limit'.");
        }
        writer.flushed().truncate(before);
        return row;
      }
    }
    return wanted;
  }
}
