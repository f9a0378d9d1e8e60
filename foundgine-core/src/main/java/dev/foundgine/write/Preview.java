package dev.foundgine.write;

import dev.foundgine.execution.Call;
import dev.foundgine.graph.Effect.Operation;
import dev.foundgine.model.Model;
import dev.foundgine.syntax.Json;
import dev.foundgine.write.ChangePlans.ChangePlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one change, before and after it. A command writes under a role of its own, so its
 * rows are read twice: the caller is shown only what it could read itself.
 */
final class Preview {
  private final Finder finder;
  private final Call writer;
  private final Call sender;
  private final @Nullable Targets existing;
  private final List<Json.@Nullable Raw> before;
  private final List<Json.@Nullable Raw> sendersBefore;

  /** Call it before the change. {@code existing} is null for a create. */
  Preview(Model model, Finder finder, Call call, @Nullable Targets existing) {
    this.finder = finder;
    this.writer = call;
    this.sender = call.as(model.roles().declared(call.caller().role()).orElseThrow());
    this.existing = existing;
    this.before = images(writer, existing);
    this.sendersBefore = Finder.isCallers(call) ? before : images(sender, existing);
  }

  /** Call it after the change. {@code rows} has the values of each row, or one item for all. */
  void addTo(
      Journal journal,
      Operation operation,
      ChangePlan plan,
      Targets written,
      List<Step.Values> rows) {
    var remaining = operation == Operation.DELETE ? null : written;
    var after = images(writer, remaining);
    var sendersAfter = Finder.isCallers(writer) ? after : images(sender, remaining);
    for (int i = 0; i < written.size(); i++) {
      var values = rows.get(rows.size() == 1 ? 0 : i);
      var seen = at(after, i);
      // A row that its writer cannot read is shown by the values that were given.
      var images =
          new Journal.Images(
              at(before, i),
              seen == null && remaining != null ? new Json.Raw(Json.text(values.json())) : seen);
      journal.previewed(
          operation,
          (existing == null ? written : existing).only(i),
          values,
          plan,
          images,
          Finder.isCallers(writer)
              ? images
              : new Journal.Images(at(sendersBefore, i), at(sendersAfter, i)));
    }
  }

  private List<Json.@Nullable Raw> images(Call call, @Nullable Targets targets) {
    return targets == null ? List.of() : finder.images(call, targets, null);
  }

  private static Json.@Nullable Raw at(List<Json.@Nullable Raw> images, int row) {
    return images.isEmpty() ? null : images.get(row);
  }
}
