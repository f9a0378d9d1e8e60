package dev.foundgine.result;

import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Table;
import dev.foundgine.model.Caller;
import dev.foundgine.plan.Plan;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.SyntaxException;
import dev.foundgine.value.ValueWriter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * Writes and reads the cursors of one query of one caller. A cursor holds only values that the
 * caller may read and grants nothing; its check is against slips, not a secret.
 *
 * @param query identifies the query's shape, apart from its paging
 */
public record Cursors(String query, Caller caller, List<Object> values) {
  private static final Base64.Encoder ENCODER = Base64.getUrlEncoder().withoutPadding();

  /** The cursor that stands on {@code row}, the last of a page that starts at {@code offset}. */
  String after(ExecutionIR ir, Table table, int row, long offset) {
    var position = new ArrayList<Object>();
    if (ir.plan().paging() == Plan.Paging.OFFSET) {
      position.add(offset + row + 1);
    } else {
      var order = ir.plan().root().order();
      for (var value : ir.layout().orderOf(table, row)) {
        position.add(ValueWriter.raw(order.get(position.size()).value().type(), value));
      }
    }
    return at(Json.bytes(position));
  }

  /** The cursor for a position, which is a JSON array. */
  public String at(byte[] position) {
    var body = ENCODER.encodeToString(position);
    return body + "." + check(body);
  }

  /**
   * The page of {@code rows} that follows {@code cursor}.
   *
   * @throws Refusal if the cursor was changed, or is of another query or caller
   */
  public Arguments.Page page(ExecutionIR ir, String cursor, int rows) {
    int dot = cursor.lastIndexOf('.');
    try {
      if (dot > 0 && cursor.substring(dot + 1).equals(check(cursor.substring(0, dot)))) {
        var position =
            Json.asArray(Json.parse(Base64.getUrlDecoder().decode(cursor.substring(0, dot))));
        if (ir.plan().paging() == Plan.Paging.KEYSET && position.size() == ir.position().size()) {
          return new Arguments.Page(rows, 0, position);
        }
        if (ir.plan().paging() == Plan.Paging.OFFSET
            && position.size() == 1
            && position.getFirst() instanceof Integer offset
            && offset > 0) {
          return new Arguments.Page(rows, offset, List.of());
        }
      }
    } catch (IllegalArgumentException | SyntaxException e) {
      throw unfit();
    }
    throw unfit();
  }

  private static Refusal unfit() {
    return Refusal.invalid(
        "bad_cursor",
        "after",
        "The cursor does not belong to this query and caller.",
        "Send page.next unchanged with the same intent, or start again without 'after'.");
  }

  private String check(String body) {
    return Digests.fingerprint(
        query,
        caller.id(),
        caller.role(),
        String.valueOf(caller.tenant()),
        Json.text(values),
        body);
  }
}
