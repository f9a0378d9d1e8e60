package dev.foundgine.result;

import dev.foundgine.answer.Refusal;
import dev.foundgine.capacity.Budget;
import dev.foundgine.execution.Table;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.value.ValueWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Streams rows and their nested rows as JSON, and counts every copy against the limits. */
final class RowWriter {

  /** The rows on the way down one recursion. */
  private record Trail(String recursion, List<String> identity, @Nullable Trail above) {
    boolean holds(List<String> other) {
      return identity.equals(other) || (above != null && above.holds(other));
    }
  }

  private final Limits limits;
  private final int mostRows;
  private final int mostBytes;
  private final Buffer buffer;
  private final JsonGenerator json;
  private int rows;

  RowWriter(Limits limits) {
    this(limits, null);
  }

  RowWriter(Limits limits, Budget.@Nullable Lease memory) {
    this.buffer = new Buffer(limits, memory);
    this.json = Json.generator(buffer);
    this.limits = limits;
    this.mostRows = limits.get(Limit.TOTAL_ROWS);
    this.mostBytes = limits.get(Limit.ANSWER_BYTES);
  }

  JsonGenerator json() {
    return json;
  }

  /** Everything written so far. */
  Buffer flushed() {
    json.flush();
    return buffer;
  }

  int size() {
    return buffer.length() + json.streamWriteOutputBuffered();
  }

  void row(RowShape shape, Table table, int row) {
    row(shape, table, row, null);
  }

  /** The name of the part of a row that takes the most room. */
  static String largestPart(RowShape shape, Table table, int row, Limits limits) {
    return Collections.max(
            shape.parts,
            Comparator.comparingInt(
                part -> {
                  var alone = new RowWriter(limits);
                  alone.part(part, shape, table, row, null);
                  return alone.size();
                }))
        .name()
        .getValue();
  }

  private void row(RowShape shape, Table table, int row, @Nullable Trail trail) {
    if (++rows > mostRows) {
      throw limits.exceeded(
          Limit.TOTAL_ROWS,
          "select",
          "The answer has more rows, nested ones included,",
          "Lower 'limit', or give nested lists a 'where' or a 'limit' of their own.");
    }
    var cycle =
        trail != null && trail.holds(identity(shape, table, row)) ? trail.recursion() : null;
    json.writeStartObject();
    for (var part : shape.parts) {
      if (cycle == null
          || !(part instanceof RowShape.Nested nested && cycle.equals(nested.recursion()))) {
        json.writeName(part.name());
        part(part, shape, table, row, trail);
        if (size() > mostBytes) {
          throw limits.exceeded(
              Limit.ANSWER_BYTES,
              "select",
              "At " + Names.quote(part.name().getValue()) + " the answer grows larger",
              "Select fewer or smaller fields, or lower 'limit'.");
        }
      }
    }
    if (cycle != null) {
      json.writeBooleanProperty("cycle", true);
    }
    json.writeEndObject();
  }

  private void part(
      RowShape.Part part, RowShape shape, Table table, int row, @Nullable Trail trail) {
    switch (part) {
      case RowShape.Value value ->
          ValueWriter.write(json, value.type(), table.value(row, value.column()));
      case RowShape.Nested nested -> {
        var recursion = nested.recursion();
        var below =
            recursion == null
                ? null
                : new Trail(
                    recursion,
                    identity(shape, table, row),
                    trail != null && trail.recursion().equals(recursion) ? trail : null);
        nested(nested, table.nested(nested.index()), table.nestedRows(nested.index(), row), below);
      }
    }
  }

  private void nested(RowShape.Nested nested, Table table, int[] children, @Nullable Trail trail) {
    if (nested.many()) {
      json.writeStartArray();
      for (int child : children) {
        row(nested.shape(), table, child, trail);
      }
      json.writeEndArray();
    } else if (children.length == 0) {
      json.writeNull();
    } else if (children.length == 1) {
      row(nested.shape(), table, children[0], trail);
    } else {
      throw Refusal.unavailable(
          "model_mismatch",
          Names.quote(nested.name().getValue()) + " should reach one row, but reaches several.",
          "The model has to declare it as 'many'.");
    }
  }

  private static List<String> identity(RowShape shape, Table table, int row) {
    return shape.layout.identityOf(table, row).stream()
        .map(part -> part instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(part))
        .toList();
  }
}
