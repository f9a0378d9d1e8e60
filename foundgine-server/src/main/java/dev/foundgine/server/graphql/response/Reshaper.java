package dev.foundgine.server.graphql.response;

import dev.foundgine.capacity.Budget;
import dev.foundgine.capacity.Overload;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives rows their {@link Form}, and holds all the root fields of one response to the limits. */
final class Reshaper {
  /** A value is in memory as it grows, as a field, and as a part of the response. */
  private static final int COPIES = 3;

  private final Budget.Lease memory;
  private final Limits limits;
  private final boolean countsRows;
  private final int mostBytes;
  private int bytes;
  private int rowsLeft;

  /** The engine has counted each answer's rows, so only {@code several} need a count here. */
  Reshaper(Limits limits, boolean several, Budget.Lease memory) {
    this.memory = memory;
    this.limits = limits;
    this.countsRows = several;
    this.mostBytes = limits.get(Limit.ANSWER_BYTES);
    this.rowsLeft = limits.get(Limit.TOTAL_ROWS);
  }

  /**
   * The value of one root field.
   *
   * @param form null for JSON that is taken as it is
   * @throws Refusal if the response grows too large
   */
  JsonSlice reshape(JsonSlice data, @Nullable Form form) {
    var value = data;
    if (form != null && !isCopied(form)) {
      var out = new JsonOutput(data.size() + data.size() / 2);
      rows(data, form, out);
      value = out.slice();
    }
    requireRoom(value.size());
    bytes += value.size();
    return value;
  }

  /** The size of all values so far. */
  int bytes() {
    return bytes;
  }

  private boolean isCopied(Form form) {
    return form.isVerbatim() && !countsRows;
  }

  private void rows(JsonSlice value, @Nullable Form form, JsonOutput out) {
    if (form == null || isCopied(form) || !(value.isArray() || value.isObject())) {
      out.value(value);
      requireRoom(out.size());
    } else if (value.isArray()) {
      out.open('[');
      value.children().forEach(row -> rows(row, form, out));
      out.close(']');
    } else if (--rowsLeft < 0) {
      throw limits.exceeded(
          Limit.TOTAL_ROWS, "", "The response has more rows", "Ask for fewer root fields at once.");
    } else {
      object(value.children(), form, out);
    }
  }

  private void object(List<JsonSlice> row, Form form, JsonOutput out) {
    out.open('{');
    for (var part : form.parts()) {
      switch (part) {
        case Form.Copy(var key, var source, var nested) -> {
          // A field that the role may not read is not in the row, and stays out.
          var value = JsonSlice.member(row, source);
          if (value != null) {
            rows(value, nested, out.name(key));
          }
        }
        case Form.Constant(var key, var value) -> out.name(key).value(value);
        case Form.Within(var key, var inner) -> object(row, inner, out.name(key));
        case Form.GroupKeys(var key) ->
            out.name(key).object(row, name -> !name.startsWith(Form.GENERATED));
      }
      requireRoom(out.size());
    }
    out.close('}');
  }

  private void requireRoom(int size) {
    if (size > mostBytes - bytes) {
      throw limits.exceeded(
          Limit.ANSWER_BYTES,
          "",
          "The response grows larger",
          "Select fewer fields and aliases, or lower 'limit'.");
    }
    if (!memory.hold((long) COPIES * (bytes + size))) {
      throw Overload.ofMemory("a response this large");
    }
  }
}
